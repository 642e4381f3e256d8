-- The experiments of Zela (2013): golua.coevolve, whose method is in method.lua, and golua.evolve.
local base = require "golua.agents.base"
local blueprint_population = require "golua.models.blueprint.population"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local fields = require("golua.papers.zela.settings").coevolution
local fixed = require "golua.papers.zela.fixed"
local games = require "golua.games"
local islands = require "golua.learners.islands"
local measure = require "golua.run.measure"
local memory = require "golua.internal.memory"
local monitor_choice = require "golua.run.monitors.choice"
local monitors = require "golua.papers.zela.monitors"
local options = require "golua.internal.options"
local run_settings = require "golua.run.settings"
local samplings = require "golua.learners.sampling"
local start = require "golua.papers.zela.start"
local tables = require "golua.papers.zela.tables"
local zela = require "golua.papers.zela.method"

---A user's own sampling scheme may play any number of games, so it is taken to play `sample` for each blueprint.
---@param settings table
---@param pos golua.Position
---@param sizes { inputs: integer, outputs: integer }
---@return string?
local function memory_shortage(settings, pos, sizes)
  local shape, rows, sides = start.shape(settings), settings.blueprints, settings.sampling and 2 or 1
  local opponents = math.min(rows, settings.games or settings.sample or 0)
  if settings.sampling == samplings.all then
    opponents = rows
  end
  local test_players = monitor_choice.uses(settings, "generalization") and settings.test_players or 0
  return memory.shortage({
    links = 3.0 * sides * shape.neurons * shape.links, -- The checkpoint has two copies.
    bytes = 1.0 * sides * rows * (shape.min_size + shape.max_size) * (sizes.inputs + sizes.outputs), -- once compiled
    games = rows * opponents,
    cells = 3 * sides * rows * opponents,
  }, "blueprints, neurons or links", pos) or memory.shortage({ links = 6000 * test_players }, "test_players")
end

---@param settings table
---@param declared table<string, golua.Option>
---@return boolean
local function has_usual_rules(settings, declared)
  local function is_usual(name)
    return settings[name] == declared[name].default
  end
  return is_usual "size" and is_usual "komi" and is_usual "ko"
end

---A script's own choice of local neurons gives way to the flag for the global encoding, unless it names a file.
---@param settings table
---@param declared table<string, golua.Option>
---@return boolean
local function asks_for_local(settings, declared)
  local own_inputs = settings.inputs and settings.inputs ~= declared.inputs.default
  return own_inputs or (settings.activation == "linear" and declared.activation.default ~= "linear")
end

---@param settings table
---@param opponent? string the name of the setting with the agent that the run trains against
---@param declared table<string, golua.Option> the experiment's settings
---@return string? problem
local function check(settings, opponent, declared)
  if settings.min_size > settings.max_size then
    return ("min_size (%d) must not be above max_size (%d)"):format(settings.min_size, settings.max_size)
  elseif settings.blueprints > 30000 then
    return ("blueprints must be at most 30000, since all meet all; %d is too many"):format(settings.blueprints)
  elseif (settings.chi or 0) > 1 and not settings.alpha then
    return ("chi is %s, but must be at most 1 unless alpha is a number too"):format(settings.chi)
  elseif settings.game and not has_usual_rules(settings, declared) then
    return "size, komi and ko are for the run's own Go; with game, give them in its spec"
  end
  local pos = settings.game or games.new("go", { size = settings.size })
  if opponent then
    local able, why = errors.try(base.admit, fixed.opponent(settings, opponent, pos), pos)
    if not able then
      return ("%s: %s"):format(opponent, why)
    end
  end
  if pos:over() then
    return pos:spec() .. " is over before it begins"
  end
  local able, kind = errors.try(blueprint_population.kind_for, pos, settings)
  if not able then
    return kind
  elseif kind.sees == "board" and asks_for_local(settings, declared) then
    return "inputs and activation are for local neurons, and the encoding is global"
  elseif monitor_choice.uses(settings, "generalization") and not errors.try(blueprint_population.kind_for, pos, {}) then
    return ("the monitor generalization needs networks that see the board, which cannot play %s"):format(pos:game())
  elseif (settings.voters or 0) > 0 and not kind.linear then
    return "only local neurons with the linear activation can be voters"
  end
  return islands.problem_with(settings, "blueprints")
    or islands.problem_with(settings, "neurons")
    or memory_shortage(settings, pos, kind)
    or settings.monitor_every ~= 0 and monitor_choice.problem_with(settings, pos, monitors)
    or nil
end

---@param latest table<string, number>
---@return string?
local function best_scores(latest)
  return monitor_choice.by_colour(latest, "best score", "best_score")
end

---@param state golua.Coevolution
---@return table<golua.Colour, golua.Population>
local function by_colour(state)
  return { black = state.black, white = state.white }
end

local paper = {}

---Two populations, each evolving against the other.
---@param defaults? table<string, any> new defaults for any of its settings
---@return golua.Experiment
function paper.coevolve(defaults)
  local declared = run_settings.with_defaults(fields, defaults)
  return experiments.new {
    about = "Co-evolves two populations of game-playing networks (Zela 2013).",
    settings = declared,
    check = function(settings)
      return check(settings, settings.pretrain ~= 0 and "pretrain_opponent" or nil, declared)
    end,
    start = function(ctx)
      return start.populations(ctx, { "black", "white" })
    end,
    pretrain = fixed.pretrain,
    pretrained = fixed.is_pretrained,
    step = zela.step,
    monitor = monitor_choice.monitor(monitors),
    populations = by_colour,
    tables = tables,
    headline = function(latest)
      return monitor_choice.headline(latest) or best_scores(latest)
    end,
    summary = function(state, ctx)
      local summary = monitor_choice.summary(state, ctx)
      if summary and ctx.settings.encoding == "global" and not ctx.settings.game then
        return summary .. "\nThese networks learn each point separately; those of coevo_cfsa.lua get much further."
      end
      return summary
    end,
  }
end

local FIXED_FIELDS = options.merge(fields, {
  opponent = { type = "agent", help = "by default novice:seed=1 in Go, otherwise average" },
  colour = { default = "both", choices = { "both", "black", "white" }, help = "the side to evolve" },
  games = { default = 1, type = "integer", min = 1, max = 100000, help = "for each blueprint, if the opponent varies" },
})
for name in pairs(fields) do
  if name:find "^pretrain" or name:find "^sampl" then
    FIXED_FIELDS[name] = nil
  end
end
FIXED_FIELDS.opening, FIXED_FIELDS.exchange, FIXED_FIELDS.voters, FIXED_FIELDS.averaging = nil, nil, nil, nil

local FIXED_DEFAULTS =
  { fitness = "score", carry_over = false, crossover = 0.5, immigration = 2, monitors = "judge,diversity,opening" }

---Evolution against a fixed opponent (5.13.1 and 6.3).
---@param defaults? table<string, any> new defaults for any of its settings
---@return golua.Experiment
function paper.evolve(defaults)
  local declared = run_settings.with_defaults(FIXED_FIELDS, defaults, FIXED_DEFAULTS)
  return experiments.new {
    about = "Evolves game-playing networks against a fixed opponent (Zela 2013).",
    settings = declared,
    check = function(settings)
      return check(settings, "opponent", declared)
    end,
    start = function(ctx)
      return start.populations(ctx, fixed.colours(ctx.settings))
    end,
    step = fixed.step,
    monitor = monitor_choice.monitor(monitors),
    populations = by_colour,
    tables = tables,
    headline = best_scores,
    summary = function(state, ctx)
      local judged = monitor_choice.summary(state, ctx)
      local opponent = fixed.opponent(ctx.settings, "opponent", zela.game(ctx.settings))
      return judged and measure.summary(ctx, opponent, 200) .. "\n" .. judged
    end,
  }
end

return paper
