-- What each metric means, for its chart. The module that measures a metric declares it.
local metrics = {}

---Its name without a colour, its title, its unit and a caption. A %s in the name stands for any word, which the title
---may repeat.
---@class golua.Metric: { [integer]: string }
---@field even? number|"half the score"|"half the games" where the break-even line goes
---@field strength? boolean it measures a run against something outside it, so its chart comes first
---@field order? integer

---@type golua.Metric[]
local declared = {}

---Charts appear in the order of their declarations.
---@param list golua.Metric[]
function metrics.declare(list)
  table.move(list, 1, #list, #declared + 1, declared)
end

---@param name string a column's, without its colour
---@return { title: string, unit: string, caption: string, even?: number|string, order: integer }
function metrics.describe(name)
  local found = { title = name, unit = "value", caption = "A metric of the experiment's own.", order = #declared + 1 }
  for place, metric in ipairs(declared) do
    local word = name:match("^" .. metric[1]:format(metric[1]:find "^%%" and "(%l+)" or "(.+)") .. "$")
    if word then
      found = { title = metric[2]:format(word), unit = metric[3], caption = metric[4], even = metric.even }
      found.order = metric.strength and 0 or metric.order or place
      if name == metric[1] then
        break
      end
    end
  end
  return found
end

local SHARE, LAST = "share of games won", math.maxinteger

metrics.declare {
  { "wins", "Wins for each side", "games won", "This shows balance, and not strength.", even = "half the games" },
  { "rival_rate", "Strength: against the rival", "win rate", "A rise is real.", even = 0.5, strength = true },
  { "%s_score", "Score against %s", "mean points", "A rise is real.", even = "half the score", strength = true },
  { "%s_wins", "Wins against %s", SHARE, "Above the line, the champion is the stronger.", even = 0.5 },
  { "past_wins", "Against earlier champions", SHARE, "Near the line, it forgets as fast as it learns.", even = 0.5 },
  { "opening_line", "The first seven moves", "mean line from the edge", "Good openings are on lines 3 to 5." },
  { "draws", "Draws", "games drawn", "Among the games of training.", order = LAST - 1 },
  { "moves", "Work", "moves played", "In each generation's games.", order = LAST },
}

return metrics
