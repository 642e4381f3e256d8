-- Games written in Lua; doc/games.md has the contract. This checks what a game's file gives, and puts
-- it in the form that the C side calls.
local board = require "golua.games.board"
local check_purity = require "golua.games.purity"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local serial = require "golua.internal.serial"
local source = require "golua.internal.source"

local script = {}

---What a game's file returns. A state is plain data.
---@class golua.GameScript
---@field about? string
---@field options? table<string, any>
---@field max_moves? integer
---@field start fun(self: golua.GameScript): any
---@field all_moves fun(self: golua.GameScript): string[]
---@field moves fun(self: golua.GameScript, state: any): string[]
---@field play fun(self: golua.GameScript, state: any, move: string): any
---@field to_play fun(self: golua.GameScript, state: any): golua.Colour
---@field winner fun(self: golua.GameScript, state: any): (golua.Colour|"draw")?
---@field draw fun(self: golua.GameScript, state: any): string
---@field score? fun(self: golua.GameScript, state: any): number, number
---@field full_score? number
---@field at? fun(self: golua.GameScript, state: any, point: string): golua.Colour?
---@field layout? golua.Layout
---@field evaluate? fun(self: golua.GameScript, state: any): number|number[]
---@field features? string[]
---@field weights? number[]
---@field inputs? fun(self: golua.GameScript, state: any): integer[]
---@field grid? fun(self: golua.GameScript): integer, integer
---@field symmetries? string[]|fun(self: golua.GameScript): string[]
---@field place? fun(self: golua.GameScript, move: string, colour: golua.Colour): integer?, integer?, integer?

---All that any Lua state needs to run the game. A position keeps it, serialised.
---@class golua.GameDefinition
---@field name string
---@field code golua.Source
---@field rules table<string, any>
---@field second? true it differs only so that a state builds the rules a second time

local REQUIRED = { "start", "all_moves", "moves", "play", "to_play", "winner", "draw" }
local OPTIONAL = { "score", "at", "evaluate", "inputs", "grid" }
local DEFAULT_MAX_MOVES, MOST_MOVES, MOST_FEATURES, MOST_INPUTS = 1000, 65535, 64, 1024

---@param name string
---@param part string
---@param wanted string
---@param value any
---@return any never
local function refuse(name, part, wanted, value)
  return errors.fail("%s: %s must be %s, not %s", name, part, wanted, errors.show(value))
end

---@param name string
---@param code golua.Source
---@return golua.GameScript
local function run_file(name, code)
  local game = source.run(code, true)
  if type(game) ~= "table" then
    refuse(name, "what a game's file returns", "a table", game)
  end
  for _, part in ipairs(REQUIRED) do
    if type(game[part]) ~= "function" then
      refuse(name, part, "a function", game[part])
    end
  end
  for _, part in ipairs(OPTIONAL) do
    if game[part] ~= nil and type(game[part]) ~= "function" then
      refuse(name, part, "a function", game[part])
    end
  end
  return setmetatable({}, { __index = game }) -- it may be a module's table, which must stay as it is
end

---What C calls. The list part is the game and the functions that every move needs, in the order that lua_calls.c has.
---The others each get a copy of the state, which they may change.
---@alias golua.ScriptedRules table<string|integer, any>

---@param definition golua.GameDefinition
---@return golua.ScriptedRules
---@return golua.GameScript
local function build(definition)
  local name, game = definition.name, run_file(definition.name, definition.code)
  local rules = { game, game.play, game.winner, game.to_play, game.moves, game.score }
  game.options = definition.rules

  function rules.refuse(part, wanted, value)
    refuse(name, part, wanted, value)
  end

  function rules.start()
    local state = game:start()
    if state == nil then
      refuse(name, "what start returns", "a state", state)
    end
    return state
  end

  function rules.draw(state)
    local picture = game:draw(state)
    if type(picture) ~= "string" then
      refuse(name, "the picture", "a string", picture)
    end
    return (picture:gsub("\n$", ""))
  end

  function rules.evaluate(state)
    local amounts = game:evaluate(state)
    return type(amounts) == "number" and { amounts } or amounts
  end

  function rules.inputs(state)
    return game:inputs(state)
  end

  function rules.at(state, point)
    if not game.at then
      errors.fail("%s has no function at", name)
    end
    local piece = game:at(state, point) or nil
    if piece and piece ~= "black" and piece ~= "white" then
      refuse(name, "what at returns", "'black', 'white' or nil", piece)
    end
    return piece
  end

  return rules, game
end

---By definition, the games of users' that this state has run and not yet checked.
---@type table<string, golua.GameScript>
local unchecked = {}

---C calls this once in each state.
---@param bytes string a definition
---@return golua.ScriptedRules
function script.rebuild(bytes)
  local _ <close> = source.play_as(nil)
  local definition = serial.decode(bytes)
  local rules, game = build(definition)
  if definition.code.path and not definition.second then
    unchecked[bytes] = game
  end
  return rules
end

---@param name string
---@param part string
---@param names any
---@param most integer
---@param longest integer
---@return string[]
local function check_names(name, part, names, most, longest)
  if type(names) ~= "table" or #names == 0 or #names > most then
    refuse(name, part, ("a list of 1 to %d names"):format(most), names)
  end
  local seen = { resign = true }
  for _, item in ipairs(names) do
    if type(item) ~= "string" or #item > longest or not item:find "^[^%s%c#]+$" then
      refuse(name, "each of " .. part, ("a string of 1 to %d bytes, without spaces or #"):format(longest), item)
    elseif seen[item:lower()] then
      errors.fail("%s: %s may not have '%s' twice, in any letter case, nor 'resign'", name, part, item)
    end
    seen[item:lower()] = true
  end
  return names
end

---@param name string
---@param game golua.GameScript
---@return golua.RulesDescription
local function describe(name, game)
  if (game.features or game.weights) and not game.evaluate then
    refuse(name, "evaluate, since it has features or weights,", "a function", nil)
  end
  local features, weights = { "points" }, {}
  if game.evaluate then
    features = game.features or { "evaluation" }
  end
  for i, feature in ipairs(check_names(name, "features", features, MOST_FEATURES, 31)) do
    if not game.weights then
      weights[i] = 1
    elseif type(game.weights) == "table" then
      weights[i] = game.weights[i]
    end
    if not errors.is_finite(weights[i]) then
      refuse(name, "the weight of " .. feature, "a number", weights[i])
    end
  end
  local inputs, full_score = game.inputs and game:inputs(game:start()), game.full_score or 1
  if game.inputs and (type(inputs) ~= "table" or #inputs == 0 or #inputs > MOST_INPUTS) then
    refuse(name, "what inputs returns", ("a list of 1 to %d numbers"):format(MOST_INPUTS), inputs)
  elseif not errors.is_finite(full_score) or full_score <= 0 then
    refuse(name, "full_score", "a number above 0", full_score)
  end
  local all_moves = check_names(name, "all_moves", game:all_moves(), MOST_MOVES, 15)
  return {
    name = name,
    all_moves = all_moves,
    board = board.describe(name, game, all_moves, inputs and #inputs or 0),
    evaluates = game.evaluate ~= nil,
    features = features,
    weights = weights,
    inputs = inputs and #inputs or 0,
    full_score = full_score,
  }
end

---@param name string
---@param code golua.Source
---@return golua.GameKind
function script.kind(name, code)
  local declared = run_file(name, code)
  local kind = { name = name, about = declared.about or "", options = options.declare(declared.options), in_lua = true }
  if declared.layout == "downward" or declared.layout == "hexagons" then -- A game may have its own use for the name.
    kind.layout = declared.layout
  end
  for option, field in pairs(kind.options) do
    if type(field.default) == "table" or type(field.default) == "function" then
      refuse(name, "the option " .. option, "a number, a string or a boolean, as a spec can give", field.default)
    end
  end
  kind.options.max_moves = { type = "integer", min = 1, max = 1000000, help = "the game is drawn after this many" }
  local max_moves = options.read(name .. ": max_moves", kind.options.max_moves, declared.max_moves or DEFAULT_MAX_MOVES)

  function kind.usual_max_moves()
    return max_moves
  end

  function kind.new(given)
    local definition = { name = name, code = code, rules = options.merge({ max_moves = max_moves }, given) }
    local bytes = serial.encode(definition, "the game's options")
    ---@type golua.RulesDescription
    local description = source.call(describe, name, select(2, build(definition)))
    description.definition, description.max_moves = bytes, definition.rules.max_moves
    local pos = core.start_lua_game(description)
    if pos:to_play() ~= "black" then
      refuse(name, "the first to play", "'black'", pos:to_play())
    elseif unchecked[bytes] then
      check_purity(name, pos, unchecked[bytes], function(second)
        local copy = serial.encode(options.merge(definition, { second = second }), "the game's options")
        return core.start_lua_game(options.merge(description, { definition = copy }))
      end)
      unchecked[bytes] = nil
    end
    return pos
  end

  function kind.rules(pos)
    return serial.decode(core.game_definition(pos)).rules
  end

  return kind
end

---@type table<string, golua.GameKind>
local kinds = {}

---The kind that made a position, without reading its file again.
---@param bytes string its definition
---@return golua.GameKind
function script.kind_of(bytes)
  if not kinds[bytes] then
    local definition = serial.decode(bytes)
    kinds[bytes] = script.kind(definition.name, definition.code)
  end
  return kinds[bytes]
end

---@type table<string, golua.Position>
local starts = setmetatable({}, { __mode = "v" })

---@param bytes string a definition
---@return golua.Position
function script.restart(bytes)
  local start = starts[bytes] or script.kind_of(bytes).new(serial.decode(bytes).rules)
  starts[bytes] = start
  return start:copy()
end

return script
