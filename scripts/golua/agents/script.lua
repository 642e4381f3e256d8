-- Agents written in Lua: a file, a shipped module, or a table or function of the caller's.
local base = require "golua.agents.base"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"

local script = {}

---@param name string
---@param player any
---@return golua.Player
local function check_player(name, player)
  if type(player) ~= "table" or type(player.move) ~= "function" then
    errors.fail("%s must give a table with a function move(self, pos, rng), not %s", name, errors.show(player))
  end
  return player
end

---@param player table
---@return table
local function stand_in(player)
  return setmetatable({}, { __index = player })
end

---@class golua.ScriptRecipe
---@field kind "script"
---@field name string
---@field code golua.Source
---@field given table<string, any> the options that differ from the file's
---@field plays? string

---@param recipe golua.ScriptRecipe
---@return golua.Agent
function script.build(recipe)
  local run, name = source.compile(recipe.code), recipe.name
  return base.new {
    name = spec.format(name, recipe.given),
    recipe = recipe,
    trusted = recipe.code.path == nil,
    check = recipe.plays and base.only(name, recipe.plays),
    new_player = function()
      local player = check_player(name, run())
      local values = options.resolve(name, options.declare(player.options), recipe.given)
      -- A file may hand on a module's table, which other games share and which must stay as it is.
      player = source.is_module(player) and stand_in(player) or player
      player.options = values
      return player
    end,
  }
end

---Runs the code once now, so that a mistake in it or in the options shows before any game does.
---@param name string
---@param code golua.Source
---@param given table<string, any>
---@return golua.Agent
function script.load(name, code, given)
  local player = check_player(name, source.call(source.compile(code)))
  local agent = script.build { kind = "script", name = name, code = code, given = given, plays = player.plays }
  agent.about, agent.fields = player.about, options.declare(player.options)
  agent.options = options.resolve(name, agent.fields, given)
  return agent
end

---An agent that has no recipe, and so plays in the caller's state.
---@param value golua.Player|fun(pos: golua.Position, rng: golua.Rng): string
---@param given? table<string, any>
---@return golua.Agent
function script.adopt(value, given)
  local player = type(value) == "table" and check_player("the agent", value)
    or {
      move = function(_, pos, rng)
        return value(pos, rng)
      end,
    }
  local where = debug.getinfo(type(value) == "function" and value or player.move, "S")
  local name = rawget(player, "name")
  name = type(name) == "string" and name or ("%s:%d"):format(where.short_src, where.linedefined)
  local values = options.resolve(name, options.declare(player.options), given)
  if next(values) then
    player = stand_in(player)
    player.options = values
  end
  return base.new {
    name = name,
    check = player.plays and base.only(name, player.plays),
    new_player = function()
      return player
    end,
  }
end

return script
