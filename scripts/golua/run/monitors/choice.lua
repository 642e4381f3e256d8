-- The settings by which users choose a shipped experiment's monitors, and the one monitor that calls those chosen.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local books = require "golua.play.match.book"
local context = require "golua.run.context"
local errors = require "golua.internal.errors"
local general = require "golua.run.monitors"
local measure = require "golua.run.measure"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local choice = {}

---Games against the rival begin as those of a match do: from the book, or else with two random moves.
---@param settings table
---@return integer
local function rival_opening(settings)
  return settings.monitor_book and 0 or 2
end

---A run tracks its book as it does a Lua file.
---@param given string
---@return golua.Setting
local function prepare_book(given)
  local book = books.read(given)
  return { given = given, value = book, code = { path = book.path, hash = book.hash } }
end

---@param default string the monitors that run
---@param shipped? table<string, golua.Monitor> those that may; by default, the ones that suit any champion
---@return table<string, golua.Option>
function choice.settings(default, shipped)
  shipped = shipped or general
  return options.declare {
    monitor_every = { default = 10, type = "integer", min = 0, help = "generations between monitorings; 0 for none" },
    monitors = { default = default, help = "any of " .. table.concat(repeatable.keys(shipped), ", ") .. "; or none" },
    monitor = { type = "function", shipped = shipped, help = "one more monitor, shipped or your own" },
    monitor_games = { default = 20, type = "integer", min = 1, max = 100000, help = "games against the judge, a side" },
    monitor_epsilon = {
      default = 0,
      min = 0,
      max = 1,
      fixed = true,
      alias = "epsilon",
      placeholder = " P",
      help = "the chance that each move of the monitors' games is random",
    },
    monitor_book = {
      type = "string",
      prepare = prepare_book,
      alias = "book",
      placeholder = " FILE",
      help = "openings for the monitors' games, with the moves of one on a line",
    },
    judge = {
      type = "agent",
      help = "what champions are measured against; else the rival, or novice in Go, or average",
    },
    gnugo_level = { default = 10, type = "integer", min = 0, max = 10, changes_columns = "gnugo_", help = "GNU Go's" },
    gnugo_games = { default = 2, type = "integer", min = 1, max = 100000, help = "games against it, a side" },
  }
end

---The same for a run that has one champion, and follows its strength against a rival. Each gives those two defaults.
choice.with_rival = options.merge(
  choice.settings "none",
  options.declare {
    rival = { type = "agent", help = "the opponent that the champion is followed against" },
    rival_games = { type = "integer", min = 0, max = 100000, help = "games against it, whenever the run is monitored" },
  }
)

---The shipped monitors that the setting `monitors` lists, apart from any that is also the setting `monitor`.
---@param settings table
---@param shipped table<string, golua.Monitor>
---@return string[]
local function names_in(settings, shipped)
  local names, seen = {}, { none = true }
  for name in settings.monitors:lower():gmatch "[^%s,]+" do
    if not (seen[name] or shipped[name]) then
      errors.unknown("monitor", name, repeatable.keys(shipped))
    elseif not seen[name] and shipped[name] ~= settings.monitor then
      names[#names + 1] = name
    end
    seen[name] = true
  end
  return names
end

---Whether monitoring is on, and the setting `monitors` lists this name.
---@param settings table
---@param name string
---@return boolean
function choice.uses(settings, name)
  return settings.monitor_every ~= 0 and settings.monitors:lower():find("%f[%a]" .. name .. "%f[%A]") ~= nil
end

---Why the chosen monitors cannot measure a run of this game, if they cannot.
---@param settings table
---@param pos golua.Position
---@param shipped? table<string, golua.Monitor>
---@return string?
function choice.problem_with(settings, pos, shipped)
  local able, why = errors.try(function()
    if settings.monitor_book then
      settings.monitor_book:check(pos)
    end
    for _, name in ipairs(names_in(settings, shipped or general)) do
      if name == "judge" or name == "gnugo" then
        base.admit(name == "judge" and measure.judge(settings, pos) or agents.new "gnugo", pos)
      end
    end
  end)
  if not able then
    return "monitors: " .. why
  elseif settings.rival then
    able, why = errors.try(base.admit, settings.rival, pos)
    return not able and "rival: " .. why or nil
  end
end

---An experiment's `monitor`, which plays the rival if there is one, and calls the chosen monitors.
---@param shipped? table<string, golua.Monitor>
---@return golua.Monitor
function choice.monitor(shipped)
  shipped = shipped or general
  return function(ctx)
    local settings, row = ctx.settings, {}
    if settings.rival and settings.rival_games > 0 then
      local about = { title = "Against the rival, " .. settings.rival.name, unit = "win rate", better = "higher" }
      about.caption = ("The champion's, in %s."):format(text.count(settings.rival_games, "game"))
      context.declare(ctx, { rival_rate = options.merge(measure.WINS, about) })
      row.rival_rate = measure.against(ctx, settings.rival, settings.rival_games, rival_opening(settings))
    end
    for _, name in ipairs(names_in(settings, shipped)) do
      measure.monitor(shipped[name], row, ctx)
    end
    if settings.monitor then
      measure.monitor(function()
        return ctx:call "monitor"
      end, row, ctx)
    end
    return row
  end
end

---How the last champion does against the judge or the rival, if the run has one.
---@param ctx golua.Context
---@return string?
function choice.summary(_, ctx)
  local settings = ctx.settings
  if settings.rival then
    return measure.summary(ctx, settings.judge or settings.rival, 2 * settings.rival_games, rival_opening(settings))
  elseif choice.uses(settings, "judge") then
    return measure.summary(ctx, measure.judge(settings, measure.game(ctx)), 200)
  end
end

---One metric for each colour, such as "best score: B 41  W 38".
---@param latest table<string, number>
---@param label string
---@param column string
---@return string?
function choice.by_colour(latest, label, column)
  local parts = { label .. ":" }
  for _, colour in ipairs { "black", "white" } do
    local value = latest[colour .. "_" .. column]
    if value then
      parts[#parts + 1] = (" %s %s "):format(colour:sub(1, 1):upper(), text.number(value + 0.0, 3))
    end
  end
  return parts[2] and text.trim(table.concat(parts))
end

---For the progress bar: the latest win rate against the rival, or else the points against the judge.
---@param latest table<string, number>
---@return string?
function choice.headline(latest)
  if latest.rival_rate then
    return ("vs rival: %.0f%%"):format(100 * latest.rival_rate)
  end
  for column in repeatable.pairs(latest) do
    local judge = column:match "^black_(%l+)_score$"
    if judge and latest[("black_%s_wins"):format(judge)] then
      return choice.by_colour(latest, "vs " .. judge, judge .. "_score")
    end
  end
end

return choice
