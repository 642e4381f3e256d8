-- A run's champions against each other: the matrix that shows cycling and forgetting.
local arena = require "golua.play.arena"
local axes = require "golua.run.report.axes"
local core = require "golua.internal.core"
local html = require "golua.internal.html"
local saving = require "golua.run.report.saving"
local text = require "golua.internal.text"

local tag = html.tag
local champions = {}

local FRAME = { left = 62, top = 10, width = 330, height = 330 }

---A run's champions, and the game that they play.
---@class golua.ReportedRun
---@field start golua.Position
---@field board? golua.Board
---@field last integer the last generation that has a champion
---@field find fun(generation: integer, colour: golua.Colour): golua.Agent?
---@field quick boolean whether the champions and the game are in C, so that many games are cheap
---@field opponents golua.Agent[] the run's training opponent, if that is safe to play, and the judge
---@field large? boolean whether they are deep networks, whose games cost far more
---@field judge golua.Agent the fixed opponent that measures them
---@field threads? integer

---Evenly spaced generations, and each side's champions in them. A generation in which only one side has a
---champion is left out, unless there is a stand-in for the other side.
---@param run golua.ReportedRun
---@param first integer
---@param last integer
---@param most integer
---@param stand_in? golua.Agent
---@return { generations: integer[], black: golua.Agent[], white: golua.Agent[] }
function champions.sample(run, first, last, most, stand_in)
  local count, found = math.min(most, last - first + 1), { generations = {}, black = {}, white = {} }
  for k = 1, count do
    local generation = count == 1 and last or first + (k - 1) * (last - first) // (count - 1)
    local black, white = run.find(generation, "black"), run.find(generation, "white")
    if black or white then
      black, white = black or stand_in, white or stand_in
    end
    if black and white then
      local at = #found.generations + 1
      found.generations[at], found.black[at], found.white[at] = generation, black, white
    end
  end
  return found
end

---@param run golua.ReportedRun
---@return golua.Markup?
function champions.matrix(run)
  local sample = champions.sample(run, 1, run.last, run.quick and 33 or 8)
  local generations, count, cells = sample.generations, #sample.generations, {}
  if count == 0 then
    return nil
  end
  local games = arena { game = run.start, black = sample.black, white = sample.white, threads = run.threads }
  local results, scores, opposing = games:results "black", games:scores "black", games:opponent_scores "black"
  local side, wide_margin = FRAME.width / count, core.game_info(run.start).full_score / 4
  local later_points, later_games = 0, 0 -- of the later champion, in games between two generations
  local rows = { { "black_generation", "white_generation", "winner", "margin" } }
  for i = 1, count do
    for j = 1, count do
      local result, margin = results[i][j], math.abs(scores[i][j] - opposing[i][j])
      local winner, outcome = "drawn", "a draw"
      if result ~= 0 then
        winner = result == 1 and "black" or "white"
        outcome = ("%s wins by %g"):format(text.capitalise(winner), margin)
      end
      rows[#rows + 1] = { generations[i], generations[j], winner, margin }
      if i ~= j then
        local later_result = i > j and result or -result
        later_points, later_games = later_points + (1 + later_result) / 2, later_games + 1
      end
      cells[#cells + 1] = tag("rect", {
        class = winner .. (margin < wide_margin and " narrow" or ""),
        x = FRAME.left + (i - 1) * side,
        y = FRAME.top + (count - j) * side,
        width = side,
        height = side,
        tag("title", { ("Black %d, White %d: %s"):format(generations[i], generations[j], outcome) }),
      })
    end
  end
  local half = count > 1 and (generations[count] - generations[1]) / (count - 1) / 2 or 0.5
  local low, high = generations[1] - half, generations[count] + half
  local frame =
    axes.draw(FRAME, axes.fit("Black's generation", low, high, true), axes.fit("White's generation", low, high, true))
  return tag("figure", {
    class = "matrix",
    tag("h3", { "Champion against champion" }),
    tag("svg", { viewBox = "0 0 410 380", role = "img", aria_label = "Champion against champion", frame, cells }),
    saving("champions", rows),
    tag("figcaption", {
      tag("span", { class = "key black", "Black wins" }),
      tag("span", { class = "key white", "White wins" }),
      tag("span", { class = "key drawn", "drawn" }),
      " Faint is a narrow win. Steady progress would be Black's colour below the diagonal and White's above;",
      " bands mean cycling or forgetting.",
      later_games > 0 and (" The later champion scores %.0f%%."):format(100 * later_points / later_games),
    }),
  })
end

return champions
