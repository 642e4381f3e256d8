-- The list of games. It leads from a spec to a starting position, and from a position back to its kind of game.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local script = require "golua.games.script"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"
local weights = require "golua.games.weights"

local game = {}

---@class golua.GameKind: golua.GameSlots
---@field name string a shipped game's name, or a file's path
---@field about string
---@field options table<string, golua.Option>
---@field new fun(rules: table): golua.Position
---@field rules fun(pos: golua.Position): table
---@field usual_max_moves fun(pos: golua.Position): integer for its other rules

---What Lua adds to the core's list of games: slots for a game that is written in C, or the whole of a game's rules.
local SLOTS = { go = require "golua.games.go.slots", othello = { layout = "downward" } }
local IN_LUA = { hex = "golua.games.hex" }

---The names of all the shipped games.
---@type string[]
game.shipped = {}

---The games that are written in C. The core describes each, so none needs any Lua of its own.
---@type table<string, golua.GameKind>
local in_c = {}
for i, description in ipairs(core.games) do
  local kind = options.merge(description, SLOTS[description.name])
  kind.rules, kind.usual_max_moves = core.game_rules, core.usual_max_moves
  function kind.new(rules)
    return core.start_game(kind.name, rules)
  end
  game.shipped[i], in_c[kind.name] = kind.name, kind
end
for name in repeatable.pairs(IN_LUA) do
  table.insert(game.shipped, name)
end

---The game that is played when none is named.
game.default = game.shipped[1]

---@param name string
---@param extension? string
---@return golua.GameKind
function game.kind(name, extension)
  if extension == "lua" then
    return script.kind(name, source.read(name))
  elseif IN_LUA[name] then
    return script.kind(name, source.shipped(IN_LUA[name]))
  end
  return in_c[name] or errors.unknown("game", name, game.shipped)
end

---@param pos golua.Position
---@return golua.GameKind
function game.kind_of(pos)
  return in_c[core.game_kind(pos)] or script.kind_of(core.game_definition(pos))
end

---@param value any
---@return boolean
function game.is_position(value)
  return getmetatable(value) == "golua.Position"
end

---@param colour golua.Colour
---@return golua.Colour
function game.opponent(colour)
  errors.expect(colour == "black" or colour == "white", "colour", "'black' or 'white'", colour)
  return colour == "black" and "white" or "black"
end

---The file that a spec names, if it does. That is a user's code, which stored data must never start.
---@param text string
---@return string?
function game.file_in(text)
  local name, _, extension = spec.parse(text)
  return extension and name
end

---The starting position of a game.
---@param text string a spec, such as "go:size=13"
---@param overrides? table options that win over the spec's
---@return golua.Position
function game.new(text, overrides)
  errors.expect(type(text) == "string", "spec", "a string such as 'go:size=9'", text)
  local name, given, extension = spec.parse(text, overrides)
  local kind = game.kind(name, extension)
  return kind.new(options.resolve(name, kind.options, given))
end

---@param value string|golua.Position a spec, or a position to start from
---@return golua.Position
function game.position(value)
  errors.expect(type(value) == "string" or game.is_position(value), "game", "a spec or a position", value)
  return type(value) == "string" and game.new(value) or value --[[@as golua.Position]]
end

---@param pos golua.Position
---@param moves string[]
---@return golua.Position
local function after(pos, moves)
  for _, move in ipairs(moves) do
    assert(pos:play(move))
  end
  return pos
end

---A position and its history, as plain data. That of a user's game has the game's code, in `definition`.
---@param pos golua.Position
---@return table
function game.describe(pos)
  local kind = game.kind_of(pos)
  if kind.describe then
    return kind.describe(pos)
  elseif game.file_in(kind.name) then
    return { definition = core.game_definition(pos), moves = (pos:history()) }
  end
  return { game = pos:spec(), moves = (pos:history()) }
end

---@param description table from game.describe
---@return golua.Position
function game.restore(description)
  if description.definition then
    return after(script.restart(description.definition), description.moves)
  end
  local name, _, extension = spec.parse(description.game)
  local restore = game.kind(name, extension).restore
  if restore then
    return restore(description)
  end
  return after(game.new(description.game), description.moves)
end

---The same play under other rules, which must allow it.
---@param pos golua.Position
---@param changes table
---@return golua.Position
function game.with_rules(pos, changes)
  local kind, rules = game.kind_of(pos), options.merge(pos:rules(), changes)
  if kind.restore then
    return kind.restore(options.merge(kind.describe(pos), { rules = rules }))
  end
  return after(kind.new(rules), (pos:history()))
end

---A position's spec as a saved agent records it: without the folder, which may differ between two runs
---that are otherwise the same.
---@param pos golua.Position
---@return string
function game.label(pos)
  return pos:spec():sub(#(pos:game():match "^.*/" or "") + 1)
end

---@class golua.Position
local Position = core.methods["golua.Position"]

---The name of its game, or the path of the game's file.
---@return string
function Position:game()
  return game.kind_of(self).name
end

---@return table
function Position:rules()
  return game.kind_of(self).rules(self)
end

---The spec of this position's game, with only the options that differ from the defaults.
---@return string
function Position:spec()
  local kind = game.kind_of(self)
  local rules = kind.rules(self)
  if rules.max_moves == kind.usual_max_moves(self) then
    rules.max_moves = nil
  end
  for name, field in pairs(kind.options) do
    if rules[name] == field.default then
      rules[name] = nil
    end
  end
  return spec.format(kind.name, rules)
end

---The weighted sum of the game's features, for the side to play.
---@param given? string|table by default, the game's own weights
---@return number
function Position:evaluate(given)
  if given == nil then
    return core.evaluate(self)
  end
  return core.evaluate(self, weights.resolve(given, self))
end

local PLAYOUT = options.declare { policy = { default = "light", choices = { "light", "informed" } } }

---Plays a copy to the end.
---@param rng? golua.Rng by default, a stream that follows math.random
---@param given? { policy?: "light"|"informed" }
---@return golua.Colour? winner
---@return integer count of the moves
---@return string[] moves
---@overload fun(self: golua.Position, given: table): golua.Colour?, integer, string[]
function Position:playout(rng, given)
  if type(rng) == "table" and not given then
    rng, given = nil, rng
  end
  errors.expect(rng == nil or getmetatable(rng) == "golua.Rng", "rng", "a stream from golua.rng", rng)
  local informed = given ~= nil and options.resolve("playout", PLAYOUT, given).policy == "informed"
  if informed and not game.kind_of(self).informed_playouts then
    errors.misuse("%s has no informed playouts", self:game())
  end
  local winner, moves = core.play_out(self, rng or core.rng(math.random(0)), informed)
  return winner, #moves, moves
end

---A copy with every move taken back.
---@return golua.Position
function Position:beginning()
  local start = Position.copy(self)
  start:undo(start:move_count())
  return start
end

return game
