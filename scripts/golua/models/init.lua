-- The kinds of model. The core lists them, and describes each well enough for all that golua does with it.
local Kind = require "golua.models.kind"
local core = require "golua.internal.core"
local options = require "golua.internal.options"

local models = {}

---Methods of their own, for the few kinds whose records or options are not of the usual form.
local SPECIAL = {
  advised = require "golua.models.advisers",
  blueprint = require "golua.models.blueprint",
  shared = require "golua.models.shared",
}

---@type table<string, golua.ModelKind>
models.kinds = {}
for _, description in ipairs(core.models) do
  local own = options.merge(description, SPECIAL[description.name])
  models.kinds[description.name] = setmetatable(own, { __index = Kind })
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
