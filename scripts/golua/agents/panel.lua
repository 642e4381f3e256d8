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
---@class golua.Seat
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
    return NAMES[name] and require("golua.advisers." .. name)
  end,
})

---@param word string
---@return boolean
local function is_file(word)
  return files.has_extension(word, "lua")
end

---Commas and plus signs separate advisers, except in the name of a file that exists.
---@param list string
---@return string[]
local function split(list)
  local words = {}
  for word in (list .. ","):gmatch "([^,]*)," do
    word = text.trim(word)
    for part in word:gmatch(is_file(word) and core.file_kind(word) and ".+" or "[^+]+") do
      words[#words + 1] = text.trim(part)
    end
  end
  return words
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
  for _, item in ipairs(type(given) == "string" and split(given) or type(given) == "table" and given or {}) do
    if type(given) == "string" and item:lower() == set or type(given) == "table" and panel.names_set(item, set) then
      return true
    end
  end
  return false
end

---@param given any a list in words, an adviser, or a list of both
---@param seats? golua.Seat[] to add to
---@return golua.Seat[]
function panel.read(given, seats)
  local list = seats or {}
  if type(given) == "function" or (type(given) == "table" and given.advise) then
    list[#list + 1] = { name = "(a function)", adviser = given, users = true }
  elseif type(given) == "table" then
    for _, item in ipairs(given) do
      panel.read(item, list)
    end
  else
    errors.expect(type(given) == "string", "advisers", "names, files or functions", given)
    for _, word in ipairs(split(given)) do
      local name = word:lower()
      if SETS[name] then
        panel.read(SETS[name], list)
      elseif is_file(word) then
        list[#list + 1] = { name = word, code = source.read(word), users = true }
      else
        local known = repeatable.keys(options.merge(NAMES, SETS, { ["FILE.lua"] = true }))
        list[#list + 1] = NAMES[name] and { name = name } or errors.unknown("adviser", word, known)
      end
    end
  end
  if not seats and (#list == 0 or #list > 64) then
    errors.misuse("there must be from 1 to 64 advisers, not %d", #list)
  end
  return list
end

---@class golua.Advisers
---@field seats golua.Seat[]
---@field own_genes integer[]
---@field genes integer in a whole genome
---@field lessons golua.Lessons
---@field calls function[]
local Panel = {}
Panel.__index = Panel

---Runs the users' files afresh.
---@param seats golua.Seat[]
---@param nodes integer
---@return golua.Advisers
function panel.convene(seats, nodes)
  local self = setmetatable({ seats = seats, own_genes = {}, calls = {} }, Panel)
  for i, seat in ipairs(seats) do
    local adviser = seat.adviser or seat.code and source.call(source.compile(seat.code)) or panel.shipped[seat.name]
    local genes = type(adviser) == "table" and type(adviser.advise) == "function" and adviser.genes
    if type(adviser) ~= "function" and not (math.type(genes) == "integer" and genes > 0) then
      local wanted = "function(pos), or a table of genes, a whole number, and advise, a function"
      errors.fail("the adviser %s must be a %s; not %s", seat.name, wanted, errors.show(adviser))
    end
    self.own_genes[i], self.calls[i] = genes or 0, genes and adviser.advise or adviser
  end
  self.lessons, self.genes = core.lessons(self.own_genes, nodes)
  return self
end

---@param seat golua.Seat
---@param pos golua.Position
---@param problem string
local function blame(seat, pos, problem, ...)
  errors.fail("the adviser %s %s\n%s", seat.name, problem:format(...), pos)
end

---@param advise function
---@param pos golua.Position
---@param limit? integer|false
---@return boolean ok
---@return any advice
local function ask(advise, pos, limit)
  if limit then
    return core.guard(limit, advise, pos)
  end
  return pcall(advise, pos)
end

---Asks every adviser about a position, and adds their boards to the lessons.
---@param pos golua.Position
---@param answer string the move to be predicted
---@param limit? integer instructions for each call of a user's adviser; by default, the caller's limit holds
function Panel:consult(pos, answer, limit)
  local boards, first = {}, 0
  for i, seat in ipairs(self.seats) do
    local genes, ok, advice =
      self.own_genes[i], ask(self.calls[i], seat.users and pos:copy() or pos, seat.users and limit)
    if not ok or type(advice) ~= "table" then
      blame(seat, pos, ok and "must return a table, not %s" or "failed: %s", ok and errors.show(advice) or advice)
    end
    for gene, board in next, genes > 0 and advice or { advice } do
      if math.type(gene) ~= "integer" or gene < 1 or gene > math.max(genes, 1) or type(board) ~= "table" then
        blame(seat, pos, "has %s, so it must return a list of as many tables", text.count(genes, "gene"))
      end
      boards[first + gene] = board
    end
    first = first + math.max(genes, 1)
  end
  local culprit, point, value = self.lessons:add(pos, boards, answer)
  if culprit then
    local problem = "gives %s to %s; it must give points of the board numbers from 0 to 1e9"
    blame(self.seats[culprit], pos, problem, errors.show(value), errors.show(point))
  end
end

return panel
