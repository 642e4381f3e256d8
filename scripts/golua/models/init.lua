-- The kinds of model. The core describes those that are written in C well enough for all that golua does with them.
local Kind = require "golua.models.kind"
local core = require "golua.internal.core"
local options = require "golua.internal.options"

local models = {}

---What is not of the usual form in the records or the options of a few kinds in C.
local SPECIAL = {
  blueprint = require "golua.models.blueprint",
  neat = require "golua.models.neat",
  shared = require "golua.models.shared",
}

---@type table<string, golua.ModelKind>
models.kinds = { advised = require "golua.models.advisers" }
for name, description in pairs(core.models) do
  models.kinds[name] = options.merge(Kind, description, SPECIAL[name])
end

---Models of one design, as a side of the arena. The record is what other ranks are sent.
---@class golua.Players
---@field record golua.AgentRecord
---@field family golua.Family

local PLAYERS = { __metatable = "golua.Players" }

---@param record golua.AgentRecord
---@param family? golua.Family the record's, if it is open already
---@return golua.Players
function models.players(record, family)
  return setmetatable({ record = record, family = family or models.kinds[record.kind]:open(record).family }, PLAYERS)
end

return models
