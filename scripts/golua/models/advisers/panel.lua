-- A panel of advisers: finding them by name, and asking them about a position.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local source = require "golua.internal.source"
local text = require "golua.internal.text"

local panel = {}

---A value, of 0 or more, for any points. Those that are not legal moves are ignored.
---@alias golua.Advice table<string, number>

---One with genes gives a board for each, of which any may be nil.
---@alias golua.Adviser
---| fun(pos: golua.Position): golua.Advice
---| { genes: integer, advise: fun(pos: golua.Position): golua.Advice[] }

---An adviser as data, or for one given from Lua, as itself.
---@class golua.PanelMember
---@field name string
---@field code? golua.Source
---@field adviser? golua.Adviser
---@field users? boolean

local LIST = "random opener tiger capturer follower extender liberties ataris ladders lines distance shape"
local NAMES = {}
for name in LIST:gmatch "%S+" do
  NAMES[name] = true
end

local SETS = {
  thesis = "opener+tiger+capturer+follower+extender",
  randoms = "random+random+random+random+random",
  extended = "thesis+liberties+ataris+ladders+lines+distance+shape",
}

---The shipped advisers by name. Each is loaded when it is first wanted.
---@type table<string, golua.Adviser>
panel.shipped = setmetatable({}, {
  __index = function(_, name)
    return NAMES[name] and require("golua.models.advisers.shipped." .. name)
  end,
})

---@param word string
---@return boolean
local function is_file(word)
  return files.has_extension(word, "lua")
end

---The words and advisers in a setting, which may be a list of them. Commas and plus signs separate words, except in the
---name of a file that exists.
---@param given any
---@param items any[] to add to
---@return any[] items
local function split(given, items)
  if type(given) == "function" or (type(given) == "table" and given.advise) then
    items[#items + 1] = given
  elseif type(given) == "table" then
    for _, item in ipairs(given) do
      split(item, items)
    end
  else
    errors.expect(type(given) == "string", "advisers", "names, files or functions", given)
    for word in (given .. ","):gmatch "([^,]*)," do
      word = text.trim(word)
      for part in word:gmatch(is_file(word) and core.file_kind(word) and ".+" or "[^+]+") do
        items[#items + 1] = text.trim(part)
      end
    end
  end
  return items
end

---Whether a setting names a user's file.
---@param given any
---@return boolean
function panel.names_code(given)
  return type(given) == "string" and (given .. ","):lower():find "%.lua%s*[,+]" ~= nil
end

---Whether a setting has this set among its words.
---@param given any
---@param set string
---@return boolean
function panel.names_set(given, set)
  for _, item in ipairs(split(given, {})) do
    if tostring(item):lower() == set then
      return true
    end
  end
  return false
end

---@param given any a list in words, an adviser, or a list of both
---@param members? golua.PanelMember[] to add to
---@return golua.PanelMember[]
function panel.read(given, members)
  local list = members or {}
  for _, item in ipairs(split(given, {})) do
    local name = tostring(item):lower()
    if type(item) ~= "string" then
      list[#list + 1] = { name = "(a function)", adviser = item, users = true }
    elseif SETS[name] then
      panel.read(SETS[name], list)
    elseif is_file(item) then
      list[#list + 1] = { name = item, code = source.read(item), users = true }
    elseif NAMES[name] then
      list[#list + 1] = { name = name }
    else
      errors.unknown("adviser", item, repeatable.keys(options.merge(NAMES, SETS, { ["FILE.lua"] = true })))
    end
  end
  if not members and (#list == 0 or #list > 64) then
    errors.misuse("there must be from 1 to 64 advisers, not %d", #list)
  end
  return list
end

---@class golua.Panel
---@field members golua.PanelMember[]
---@field own_genes integer[]
---@field genes integer in a whole genome
---@field examples golua.Examples
---@field calls function[]
local Panel = {}
Panel.__index = Panel

---@param adviser any
---@return boolean
local function has_genes(adviser)
  if type(adviser) ~= "table" or type(adviser.advise) ~= "function" then
    return false
  end
  return math.type(adviser.genes) == "integer" and adviser.genes > 0
end

---Runs the users' files afresh.
---@param members golua.PanelMember[]
---@param nodes integer
---@return golua.Panel
function panel.new(members, nodes)
  local self = setmetatable({ members = members, own_genes = {}, calls = {} }, Panel)
  for i, member in ipairs(members) do
    local adviser = member.adviser or panel.shipped[member.name]
    if member.code then
      adviser = source.run(member.code)
    end
    if type(adviser) == "function" then
      self.own_genes[i], self.calls[i] = 0, adviser
    elseif has_genes(adviser) then
      self.own_genes[i], self.calls[i] = adviser.genes, adviser.advise
    else
      local wanted = "function(pos), or a table of genes, a whole number, and advise, a function"
      errors.fail("the adviser %s must be a %s; not %s", member.name, wanted, errors.show(adviser))
    end
  end
  self.examples, self.genes = core.examples(self.own_genes, nodes)
  return self
end

---@param member golua.PanelMember
---@param pos golua.Position
---@param problem string
local function blame(member, pos, problem, ...)
  errors.fail("the adviser %s %s\n%s", member.name, problem:format(...), pos)
end

---A user's adviser gets a position of its own, and a limit.
---@param member golua.PanelMember
---@param advise function
---@param pos golua.Position
---@param limit? integer
---@return boolean ok
---@return any advice
---@return golua.ErrorKind? kind
local function ask(member, advise, pos, limit)
  if not member.users then
    return errors.catch(advise, pos)
  elseif not limit then
    return errors.catch(advise, pos:copy())
  end
  return core.guard(limit, advise, pos:copy())
end

---Asks every adviser about a position, and adds it to the examples with their boards.
---@param pos golua.Position
---@param target string the move to be predicted
---@param limit? integer instructions for each call of a user's adviser; by default, the caller's limit holds
function Panel:add_example(pos, target, limit)
  local boards, first = {}, 0
  for i, member in ipairs(self.members) do
    local genes, ok, advice, kind = self.own_genes[i], ask(member, self.calls[i], pos, limit)
    if not ok then
      errors.explain(assert(kind), "the adviser %s failed: %s\n%s", member.name, advice, pos)
    elseif type(advice) ~= "table" then
      blame(member, pos, "must return a table, not %s", errors.show(advice))
    end
    for gene, board in next, genes > 0 and advice or { advice } do
      if math.type(gene) ~= "integer" or gene < 1 or gene > math.max(genes, 1) or type(board) ~= "table" then
        blame(member, pos, "has %s, so it must return a list of as many tables", text.count(genes, "gene"))
      end
      boards[first + gene] = board
    end
    first = first + math.max(genes, 1)
  end
  local culprit, point, value = self.examples:add(pos, boards, target)
  if culprit then
    local problem = "gives %s to %s; it must give points of the board finite numbers of 0 or more"
    blame(self.members[culprit], pos, problem, errors.show(value), errors.show(point))
  end
end

---Each legal point's share of the network's output. This replaces the panel's examples.
---@param pos golua.Position
---@param weights number[]
---@return table<string, number>
function Panel:shares(pos, weights)
  self.examples:clear()
  self:add_example(pos, "pass")
  local moves, shares = pos:moves(), {}
  for i, share in ipairs(self.examples:shares(weights)) do
    shares[moves[i]] = share
  end
  return shares
end

return panel
