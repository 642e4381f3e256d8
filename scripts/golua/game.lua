-- From a game's spec to its starting position.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local spec = require "golua.internal.spec"

local game = {}

---@class golua.GameKind
---@field about string
---@field options table<string, golua.Option>
---@field new fun(options: table): golua.Position

---@type table<string, golua.GameKind>
game.shipped = { go = require "golua.go.position" }

---@param value any
---@return boolean
function game.is_position(value)
  return getmetatable(value) == "golua.Position"
end

---The starting position of a game.
---@param text string a spec, such as "go:size=13"
---@param overrides? table options that win over the spec's
---@return golua.Position
function game.new(text, overrides)
  errors.expect(type(text) == "string", "spec", "a string such as 'go:size=9'", text)
  local name, given = spec.parse(text, overrides)
  local kind = game.shipped[name] or errors.unknown("game", name, repeatable.keys(game.shipped))
  return kind.new(options.resolve(name, kind.options, given))
end

---@param value string|golua.Position a spec, or a position to start from
---@return golua.Position
function game.position(value)
  errors.expect(type(value) == "string" or game.is_position(value), "game", "a spec or a position", value)
  return type(value) == "string" and game.new(value) or value --[[@as golua.Position]]
end

return game
