-- Agents written in Lua: a file, a shipped module, or a table or function of the caller's.
local base = require "golua.agents.base"
local errors = require "golua.internal.errors"
local genes = require "golua.agents.genes"
local options = require "golua.internal.options"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"

local script = {}

---@param name string
---@param player any
---@return golua.Player
local function check_player(name, player)
  local wanted = "must give a table with a function move(self, pos, rng)"
  if type(player) ~= "table" then
    local remedy = player == nil and "; its last line must return that table" or ""
    errors.fail("%s %s, not %s%s", name, wanted, errors.show(player), remedy)
  elseif type(player.move) ~= "function" then
    errors.fail("%s %s, and its move is %s", name, wanted, errors.show(player.move))
  end
  return player
end

---Names that show a parameter to be meant for the position.
local POSITION_NAMES = { p = true, pos = true, position = true, board = true, state = true, game = true }

---What to say if the agent fails, and its parameters look misplaced. That is no error, since it may not use them.
---@param move function
---@return string?
local function hint_for(move)
  local first, second = debug.getlocal(move, 1), debug.getlocal(move, 2)
  if POSITION_NAMES[first or ""] then
    return ("move is called as move(self, pos, rng), so %s is the agent's own table; put self before it."):format(first)
  elseif first == "self" and second == "self" then
    return "A function that is declared with a colon has self already; leave it out of move's parameters."
  end
end

---A table that reads as the player does, and takes the changes that the player itself must not have.
---@param player table
---@return table
function script.stand_in(player)
  return setmetatable({}, { __index = player })
end

---Checks what a file has returned, and gives it its genes if it declares any.
---@param name string
---@param player any
---@param values? number[] in place of its first ones
---@return golua.Player
function script.complete(name, player, values)
  if type(player) ~= "table" then
    return check_player(name, player)
  end
  -- A file may hand on a module's table, which other games share and which must stay as it is.
  if source.is_module(player) then
    player = script.stand_in(player)
  end
  values = values or genes.first(player.genes)
  if values then
    genes.equip(player, values)
    if player.move == nil then
      errors.fail("%s has genes, and needs move(self, pos, rng), rank(self, pos) or evaluate(self, pos)", name)
    end
  end
  return check_player(name, player)
end

---The members of a population share one file, which is compiled once.
---@type table<golua.Source, function>
local compiled = setmetatable({}, { __mode = "k" })

---@class golua.ScriptRecord: golua.AgentRecord
---@field kind "script"
---@field name string
---@field code golua.Source
---@field given table<string, any> the options that differ from the file's
---@field plays? string
---@field genes? number[] in place of the file's first values

---@param record golua.ScriptRecord
---@return golua.Agent
function script.build(record)
  compiled[record.code] = compiled[record.code] or source.compile(record.code)
  local run, name = compiled[record.code], record.name
  return base.new {
    name = spec.format(name, record.given),
    record = record,
    trusted = record.code.path == nil,
    check = record.plays and base.only(name, record.plays),
    new_player = function()
      local player = script.complete(name, run(), record.genes)
      player.options = options.resolve(name, options.declare(player.options), record.given)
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
  local player = script.complete(name, source.run(code))
  local agent = script.build { kind = "script", name = name, code = code, given = given, plays = player.plays }
  agent.about, agent.fields, agent.hint = player.about, options.declare(player.options), hint_for(player.move)
  agent.options = options.resolve(name, agent.fields, given)
  return agent
end

---An agent that has no record, and so plays in the caller's state.
---@param value golua.Player|fun(pos: golua.Position, rng: golua.Rng): string
---@param given? table<string, any>
---@return golua.Agent
function script.adopt(value, given)
  local player = value --[[@as golua.Player]]
  if type(value) == "function" then
    player = {
      move = function(_, pos, rng)
        return value(pos, rng)
      end,
    }
  end
  check_player("the agent", player)
  local where = debug.getinfo(type(value) == "function" and value or player.move, "S")
  local name = rawget(player, "name")
  name = type(name) == "string" and name or ("%s:%d"):format(where.short_src, where.linedefined)
  local values = options.resolve(name, options.declare(player.options), given)
  if next(values) then
    player = script.stand_in(player)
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
