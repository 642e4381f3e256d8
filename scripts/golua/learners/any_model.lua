-- For experiments that train any model on any game: the settings that name the two, defaults that suit them, and the
-- agent that a run starts from.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local designs = require "golua.agents.design"
local errors = require "golua.internal.errors"
local games = require "golua.games"
local inheritance = require "golua.learners.inheritance"
local model_of = require("golua.agents.genome").model_of
local monitor_choice = require "golua.run.monitors.choice"
local options = require "golua.internal.options"
local script_model = require "golua.agents.script_model"

local any_model = {}

---@alias golua.SettingReader fun(name: string): any

---@param settings table
---@return golua.Design
function any_model.design(settings)
  return designs.new(settings.model, settings.game)
end

---The game and the design that other settings' defaults follow from. If either is wrong there is no design, and the
---checks then say why.
---@param setting golua.SettingReader
---@return golua.Design?
---@return golua.Position
function any_model.design_by(setting)
  local valid, pos = errors.try(games.new, setting "game")
  if valid then
    local fits, design = errors.try(designs.new, setting "model", pos)
    return fits and design or nil, pos
  end
  return nil, pos
end

---A default for `model`: that of the agent in `from`, or else the first of some specs that can play the game.
---@param candidates fun(pos: golua.Position): string[]
---@return fun(setting: golua.SettingReader): string
function any_model.first_model(candidates)
  return function(setting)
    local loaded, agent = errors.try(agents.new, setting "from")
    local inherited = loaded and model_of(agent)
    if inherited then
      return inherited
    end
    local valid, pos = errors.try(games.new, setting "game")
    for _, candidate in ipairs(valid and candidates(pos) or {}) do
      if errors.try(designs.new, candidate, pos) then
        return candidate
      end
    end
    return "mlp"
  end
end

---Rough costs in microseconds. They are constants, since a default that depended on a clock would not repeat.
local COSTS = { native_move = 0.1, lua_move = 5, lua_input = 0.2, convolved_gene = 0.001, lua_model = 10 }

---The game that is sampled for an estimate is cut short after this many moves.
local LONGEST_SAMPLE = 1000

---About how many games of the model against itself take a second on one core, to one significant figure.
---@param setting golua.SettingReader
---@return integer
function any_model.games_per_second(setting)
  local design, pos = any_model.design_by(setting)
  if not design then
    return 1
  end
  local inputs, cost = core.game_info(pos).inputs, COSTS.native_move
  if games.kind_of(pos).in_lua then
    cost = COSTS.lua_move + COSTS.lua_input * inputs
  elseif design.shape.features then -- All the moves are scored at once.
    cost = COSTS.native_move / 2
  elseif inputs > 64 then -- The board does not fit a word, so models read it cell by cell.
    cost = COSTS.native_move * inputs / 4
  end
  if design.kind.in_lua then
    cost = cost + COSTS.lua_model
  elseif design.kind.has_logits and design.kind.has_value then
    cost = cost + COSTS.convolved_gene * design.genes
  end
  local rng, choices = core.rng(0), 1
  for _ = 1, LONGEST_SAMPLE do
    local moves = pos:moves()
    if #moves == 0 then
      break
    end
    choices = choices + #moves
    pos:play(rng:choice(moves))
  end
  local count, unit = math.floor(1e6 / (cost * (choices + 200))), 1
  while count >= 10 * unit do
    unit = 10 * unit
  end
  return math.max(1, count // unit * unit)
end

---A default for the most random moves that begin a game: more on a larger board.
---@param setting golua.SettingReader
---@return integer
function any_model.opening(setting)
  local design, pos = any_model.design_by(setting)
  local info = design and core.game_info(pos) or { inputs = 0 }
  return math.max(2, math.min(info.inputs // 6, 10))
end

any_model.settings = options.merge(monitor_choice.with_rival, {
  game = { type = "game", default = "othello", help = "any game that the model can play" },
  from = { type = "agent", help = "a saved model, whose weights the run starts from" },
  rival = options.merge(monitor_choice.with_rival.rival, { default = "mcts:playouts=100" }),
  rival_games = options.merge(monitor_choice.with_rival.rival_games, {
    help = monitor_choice.with_rival.rival_games.help .. "; by default 10 to 50",
    default_by = function(setting)
      return math.max(10, math.min(any_model.games_per_second(setting) // 400 * 2, 50))
    end,
  }),
})

---The genes of the agent that a run starts from.
---@param agent golua.Agent
---@param settings table
---@return golua.Genome
function any_model.inherit(agent, settings)
  local design = any_model.design(settings)
  if design.new_agent and agent.record and agent.record.kind == script_model.KIND then
    return inheritance.genes_of(agent) -- An agent file has no shape, and may have been edited since.
  end
  return inheritance.genes_for(agent, design, "leave out model")
end

---Why the model cannot be trained on the game and watched, if it cannot.
---@param settings table
---@param inherit? fun(agent: golua.Agent, settings: table) raises if `from` does not suit; by default any_model.inherit
---@return string?
function any_model.problem_with(settings, inherit)
  if settings.game:over() then
    return settings.game:spec() .. " is over before it begins"
  end
  local valid, problem = errors.try(any_model.design, settings)
  if not valid then
    return "model: " .. problem
  elseif settings.from then
    valid, problem = errors.try(base.admit, settings.from, settings.game)
    if not valid then
      return "from: " .. problem
    end
    valid, problem = errors.try(inherit or any_model.inherit, settings.from, settings)
    if not valid then
      return tostring(problem)
    end
  end
  return monitor_choice.problem_with(settings, settings.game)
end

return any_model
