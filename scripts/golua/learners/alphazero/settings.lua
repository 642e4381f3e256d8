-- The settings of golua.alphazero. doc/alphazero.md explains them.
local agents = require "golua.agents"
local core = require "golua.internal.core"
local games = require "golua.games"
local monitor_choice = require "golua.run.monitors.choice"
local options = require "golua.internal.options"
local spec = require "golua.internal.spec"

---The defaults that depend on the game. Each is a value, or follows from the game's board, its length and the cost of
---its rules. A game's slot `self_play` may know better.
local USUAL = {
  proofs = true,
  doubt = 0,
  epsilon = 0.03,
  decided = 1,
  replay = 200000,
  batch = 128,
  replay_share = 0.25,
  reuse = 4,
  value_weight = 1,
  averaging = 0.995,
  ownership_weight = 3,
  monitors = "none",
}

---A deep and narrow network learns the most in a given time, if there is a board for its depth to reach across and
---each cell has little to say.
function USUAL.model(game)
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
function USUAL.opening(game)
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

function USUAL.simulations(game)
  return has_few_moves(game) and 8 or 16
end

function USUAL.considered(game)
  return has_few_moves(game) and 4 or 6
end

---Trying every move costs next to nothing in C. In Lua it would cost more than the network does.
function USUAL.look_ahead(_, kind)
  return not kind.in_lua
end

---Playouts in Lua would take far longer than the learning that they measure.
function USUAL.rival(_, kind)
  return kind.rival or (kind.in_lua and "alphabeta:depth=2,random_ties=true" or "mcts:playouts=200")
end

function USUAL.rival_games(_, kind)
  return kind.in_lua and 20 or 40
end

---@param default? integer
---@param min integer
---@param max integer
---@param help string
---@return golua.Option
local function count(default, min, max, help)
  return { default = default, type = "integer", min = min, max = max, help = help }
end

---@param default? number
---@param max number
---@param help string
---@return golua.Option
local function number(default, max, help)
  return { default = default, type = "number", min = 0, max = max, help = help }
end

---The lambda-return (Sutton 1988): a mean of the later values and the result, whose weights fall by lambda a move.
---It is less noisy than the result alone. All these numbers are for Black, from -1 to 1.
---@param values (number|false)[] what the search expected before each move, if there was a search
---@param result number
---@param ctx golua.Context
---@return number[] targets for the value head, one for each move
local function lambda_returns(values, result, ctx)
  local lambda, returns, later = ctx.settings.lambda, {}, result
  for move = #values, 1, -1 do
    if values[move] then
      later = (1 - lambda) * values[move] + lambda * later
    end
    returns[move] = later
  end
  return returns
end

local fields = options.declare(options.merge(monitor_choice.with_rival, core.self_play_options, core.training_options, {
  generations = 200,
  game = { type = "game", default = games.default, help = "any game that has inputs" },
  model = { type = "string", placeholder = " MODEL", help = "the network, such as resnet:blocks=6,channels=16" },
  from = { type = "agent", help = "a network whose weights the run starts from, or which it imitates" },
  imitate = options.merge(count(0, 0, 1000000000, "first generations whose games `from` plays"), { fixed = true }),

  games = count(128, 1, 1000000, "games of self-play in a generation"),
  variety = number(0.2, 1, "the share of games with other rules; in Go, another komi, handicap or size"),

  targets = {
    type = "function",
    default = lambda_returns,
    shipped = { lambda = lambda_returns },
    help = "what the value head learns",
  },
  lambda = number(0.9, 1, "the weight of later values in a value's target; 1 is the result alone"),
  replay = count(nil, 1, 100000000, "the most positions that are kept to learn from"),
  replay_share = number(nil, 1, "the replay keeps at most this share of all positions so far"),

  reuse = number(nil, 1000, "how many times, on average, a position is learned from"),
  contest = number(1, 1000, "games that test which network is best, for each of self-play; 0 takes the last"),
}))

for name, usual in pairs(USUAL) do
  local field = fields[name]
  field.default, field.help = nil, field.help .. " (default: to suit the game)"
  function field.default_by(setting)
    local game = games.new(setting "game")
    local kind = games.kind_of(game)
    if kind.self_play and kind.self_play[name] ~= nil then
      return kind.self_play[name]
    elseif type(usual) == "function" then
      return usual(game, kind)
    end
    return usual
  end
end

-- A run that goes on from a residual network keeps its size.
local model_for_game = assert(fields.model.default_by)
function fields.model.default_by(setting)
  local from = setting "from" and agents.new(setting "from")
  if from and from.model and from.model.name == "resnet" and tonumber(setting "imitate") == 0 then
    local shape = (from.record --[[@as golua.ModelRecord]]).shape
    return spec.format("resnet", { blocks = shape.blocks, channels = shape.channels })
  end
  return model_for_game(setting)
end

return fields
