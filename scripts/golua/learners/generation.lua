-- A generation's members are a cloud or a list. These treat the two alike.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"

local generation = {}

---@alias golua.Member golua.Genome|golua.Network
---@alias golua.Members golua.Member[]|golua.Cloud

---@param members golua.Members
---@param number integer
---@return golua.Member
function generation.member(members, number)
  return type(members) == "table" and members[number] or members:get(number)
end

---@param members golua.Member[]
---@param number integer
---@return golua.Member
local function get(members, number)
  errors.expect(rawget(members, number), "member", ("a whole number from 1 to %d"):format(#members), number)
  return members[number]:copy()
end

---Gives a list a cloud's `get`, so that a `judge` which was written for golua.es can take it.
---@param members golua.Member[]
---@param fields table for whoever is later told the members' fitness; they are no part of the list
---@return table members
function generation.list(members, fields)
  return setmetatable(members, { __index = options.merge(fields, { get = get }) })
end

return generation
