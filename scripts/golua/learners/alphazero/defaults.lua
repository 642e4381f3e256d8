-- The defaults that depend on the game. They follow from its board, its length and the cost of its rules, unless its
-- slot `self_play` knows better.
local agents = require "golua.agents"
local core = require "golua.internal.core"
local games = require "golua.games"
local options = require "golua.internal.options"
local spec = require "golua.internal.spec"

local defaults = {}

---@type table<string, fun(game: golua.Position, kind: golua.GameKind): any>
local RULES = {}

---A deep and narrow network learns the most in a given time, if there is a board for its depth to reach across and
---each cell has little to say.
function RULES.model(game)
  local info = core.game_info(game)
  local cells = info.columns * info.rows
  if cells <= 1 then
    return "resnet:blocks=2,channels=64"
  end
  local blocks = math.min(6, math.max(info.columns, info.rows))
  local kinds_of_move = 1
  for _, place in pairs(core.move_places(game)) do
    if place.cell >= 0 then
      kinds_of_move = math.max(kinds_of_move, place.index + 1)
    end
  end
  local crowded = info.inputs > 8 * cells or kinds_of_move > 8
  return spec.format("resnet", { blocks = blocks, channels = crowded and 32 or 16 })
end

---A third of the length of a random game, up to 16 moves.
function RULES.opening(game)
  local TRIALS, LONGEST = 8, 48
  local rng, moves = core.rng(0), 0
  for _ = 1, TRIALS do
    local pos = game:copy()
    while not pos:over() and pos:move_count() < LONGEST do
      pos:play(rng:choice(pos:moves()))
    end
    moves = moves + pos:move_count()
  end
  return moves // (3 * TRIALS)
end

---A game with few moves needs little search, and gains more from the games that this leaves time for.
---@param game golua.Position
---@return boolean
local function has_few_moves(game)
  return core.game_info(game).moves <= 8
end

function RULES.simulations(game)
  return has_few_moves(game) and 8 or 16
end

function RULES.considered(game)
  return has_few_moves(game) and 4 or 6
end

---Trying every move costs next to nothing in C. In Lua it would cost more than the network does.
function RULES.look_ahead(_, kind)
  return not kind.in_lua
end

---Playouts in Lua would take far longer than the learning that they measure.
function RULES.rival(_, kind)
  return kind.rival or (kind.in_lua and "alphabeta:depth=2,random_ties=true" or "mcts:playouts=200")
end

function RULES.rival_games(_, kind)
  return kind.in_lua and 20 or 40
end

local CONSTANTS = {
  proofs = true,
  epsilon = 0.03,
  decided = 1,
  replay = 200000,
  batch = 128,
  averaging = 0.995,
  ownership_weight = 3,
  monitors = "none",
}

---@param name string a setting's
---@return boolean
function defaults.has(name)
  return RULES[name] ~= nil or CONSTANTS[name] ~= nil
end

---@param name string
---@param game golua.Position
---@return any
local function default_of(name, game)
  local kind = games.kind_of(game)
  local known = options.merge(CONSTANTS, kind.self_play)
  if known[name] == nil then
    return RULES[name](game, kind)
  end
  return known[name]
end

---The `default_by` of a setting.
---@param name string
---@return fun(setting: fun(name: string): any): any
function defaults.by_game(name)
  return function(setting)
    return default_of(name, games.new(setting "game"))
  end
end

---A run that goes on from a residual network keeps its size.
---@param setting fun(name: string): any
---@return string
function defaults.model(setting)
  local from = setting "from" and agents.new(setting "from")
  if from and from.model and from.model.name == "resnet" and tonumber(setting "imitate") == 0 then
    local shape = (from.record --[[@as golua.ModelRecord]]).shape
    return spec.format("resnet", { blocks = shape.blocks, channels = shape.channels })
  end
  return default_of("model", games.new(setting "game"))
end

return defaults
