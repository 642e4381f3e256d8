-- Parses and writes SGF's syntax (FF[4]). The parser accepts the common mistakes of real programs.
-- Nothing here recurses, because some programs nest a new variation at every move.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"

local syntax = { MAX_DEPTH = 200000, MAX_NODES = 1000000 }

---A node maps each property's name to a list of values. Its list part holds its children, main line first.
---@alias golua.SgfNode table

---@class golua.SgfTree
---@field root golua.SgfNode
---@field offsets table<golua.SgfNode, integer> where each node began
---@field after integer the first byte after the game
---@field unclosed boolean the text ended before the game did

---@class golua.SgfFault
---@field at integer
---@field problem string
---@field final? boolean nothing after it can be read

---Where the next game begins. Anything else between games, such as a mail header, is skipped.
---@param text string
---@param from integer
---@return integer?
function syntax.find_game(text, from)
  for at, word, mark in text:gmatch("()%(%s*(%a*)%s*([;%[]?)", from) do
    if (word == "" and mark == ";") or (word:find "^%u" and mark == "[") then
      return at --[[@as integer]]
    end
  end
end

local ROOT_ONLY = { CA = true, FF = true, GM = true, SZ = true }

---Where a game begins, in text that is not parsed. A variation begins in the same way, so this looks for
---a first node with a property that only a root node has.
---@param text string
---@param from integer
---@return integer?
function syntax.find_root(text, from)
  for at, node in text:gmatch("()%(%s*;([^;(]*)", from) do
    for name in node:gmatch "%f[%a](%a%a)%[" do
      if ROOT_ONLY[name:upper()] then
        return at --[[@as integer]]
      end
    end
  end
end

---How values were written, by their list and their index, where escaping them again would give other bytes. The
---colon of `AP[a\:b:1]` is such a case, and so is a backslash that is half of a character in an unnamed set.
---@type table<string[], table<integer, string>>
local spellings = setmetatable({}, { __mode = "k" })

---@param value string
---@return string
local function escape(value)
  return (value:gsub("[%]\\]", "\\%0"))
end

---@param written string
---@return string
local function unescape(written)
  return (written:gsub("\\(.)", function(escaped)
    return escaped == "\n" and "" or escaped -- a soft line break is dropped
  end))
end

---A value as it goes between brackets: as it was read, unless it has changed since.
---@param values any[]
---@param i integer
---@return string
local function spell(values, i)
  local value, written = tostring(values[i] or ""), spellings[values] and spellings[values][i]
  return written and unescape(written) == value and written or escape(value)
end

---@param values string[]
---@param written string what was between the brackets
local function add_value(values, written)
  values[#values + 1] = written:find("\\", 1, true) and unescape(written) or written
  if values[#values] ~= written and escape(values[#values]) ~= written then
    spellings[values] = spellings[values] or {}
    spellings[values][#values] = written
  end
end

---A text property's lines, as they were written.
---@param values? string[]
---@return string
local function spell_lines(values)
  local lines = {}
  for i in ipairs(values or {}) do
    lines[i] = spell(values --[[@as string[] ]], i)
  end
  return table.concat(lines, "\n")
end

---A list of one value: the lines of a text property, and then a new paragraph.
---@param values? string[]
---@param paragraph string
---@return string[]
function syntax.add_paragraph(values, paragraph)
  local joined = {}
  add_value(joined, spell_lines(values) .. (values and values[1] and "\n\n" or "") .. escape(paragraph))
  return joined
end

---A text property without some of its lines, and the blank line before each; nil if nothing is left.
---@param values string[]
---@param unwanted fun(line: string): any
---@return string[]?
function syntax.remove_lines(values, unwanted)
  local written, removed, joined = "\n" .. spell_lines(values), false, {}
  written = written:gsub("\n\n?([^\n]+)", function(line)
    if unwanted(line) then
      removed = true
      return ""
    end
  end)
  if not removed then
    return values
  end
  add_value(joined, (written:gsub("^\n+", "")))
  return joined[1] ~= "" and joined or nil
end

---@param text string
---@param at integer just inside an opening bracket
---@return integer? at of the closing one
local function find_close(text, at)
  local stop = text:find("[%]\\]", at)
  while stop and text:sub(stop, stop) == "\\" do
    stop = text:find("[%]\\]", stop + 2)
  end
  return stop
end

---FF[3] wrote names such as SiZe, of which only the capitals count.
---@param word string
---@return string
function syntax.property_name(word)
  return word:find "%u" and (word:gsub("%l", "")) or word:upper()
end

---@param text string
---@param start integer
---@param node golua.SgfNode
---@return integer? after
---@return golua.SgfFault?
local function read_property(text, start, node)
  local word, at = text:match("^(%a+)%s*()", start)
  if not word then
    local found = text:sub(start, start)
    found = found:find "%g" and "'" .. found .. "'" or ("byte %d"):format(found:byte())
    return nil, { at = start, problem = "expected a property, ';', '(' or ')', not " .. found }
  elseif text:sub(at, at) ~= "[" then
    return nil, { at = start, problem = ("the property %s has no value"):format(word:sub(1, 20)) }
  end
  local name = syntax.property_name(word)
  local values = node[name] or {}
  node[name] = values
  if name == "B" or name == "W" then
    node.PL = nil -- the move overrules a turn that was given before it, so a node's PL applies after its move
  end
  repeat
    local close = find_close(text, at + 1)
    if not close then
      return nil, { at = at, final = true, problem = ("a value of %s has no closing ']'"):format(name:sub(1, 20)) }
    end
    add_value(values, text:sub(at + 1, close - 1))
    at = text:match("^%s*()", close + 1)
  until text:sub(at, at) ~= "["
  return at
end

---Reads the game whose opening parenthesis is at `at`.
---@param text string
---@param at integer
---@return golua.SgfTree?
---@return golua.SgfFault?
function syntax.parse(text, at)
  local top, forks, offsets, count = {}, {}, {}, 0
  local node, open = top, false -- `open` says that properties may still be added to `node`
  repeat
    local mark = text:sub(at, at)
    if mark == "(" then
      forks[#forks + 1], open, at = node, false, at + 1
    elseif mark == ")" then
      node, open, at = table.remove(forks), false, at + 1
    elseif mark == ";" or not open then
      local child = {}
      node[#node + 1], offsets[child], count = child, at, count + 1
      node, open = child, true
      if mark == ";" then -- some programs leave out the semicolon after a parenthesis
        at = at + 1
      end
    else
      local after, fault = read_property(text, at, node)
      if not after then
        return nil, fault
      end
      at = after
    end
    if #forks > syntax.MAX_DEPTH then
      return nil, { at = at, final = true, problem = ("variations nest more than %d deep"):format(syntax.MAX_DEPTH) }
    elseif count > syntax.MAX_NODES then
      return nil, { at = at, final = true, problem = ("the game has more than %d nodes"):format(syntax.MAX_NODES) }
    end
    at = text:match("^%s*()", at)
  until #forks == 0 or at > #text
  return { root = top[1], offsets = offsets, after = at, unclosed = #forks > 0 }
end

---These properties are written first, in this order. The others follow in alphabetical order.
local FIRST = { "FF", "GM", "CA", "SZ", "B", "W" }

---@param node golua.SgfNode
---@return string
local function format_node(node)
  local parts, done, keys = { ";" }, {}, repeatable.keys(node)
  for _, name in ipairs(table.move(keys, 1, #keys, #FIRST + 1, { table.unpack(FIRST) })) do
    local values = type(name) == "string" and not done[name] and node[name]
    if values then
      errors.expect(name:find "^%u+$", "a property's name", "in capitals", name)
      local list = type(values) == "table" and values or { values }
      parts[#parts + 1], done[name] = name, true
      for i = 1, math.max(1, #list) do
        parts[#parts + 1] = "[" .. spell(list, i) .. "]"
      end
    end
  end
  return table.concat(parts)
end

---@param root golua.SgfNode
---@return string
local function format_tree(root)
  -- `pending` is a stack of the nodes and parentheses that are still to be written.
  local out, pending, column, count = { "(" }, { ")", root }, 0, 0
  while pending[1] do
    local item = table.remove(pending)
    if type(item) == "table" then
      count = count + 1
      errors.expect(count <= syntax.MAX_NODES, "record", "a tree within the limits", item)
      for i = #item, 1, -1 do
        errors.expect(type(item[i]) == "table", "a node's child", "a node", item[i])
        if #item > 1 then
          table.move({ ")", item[i], "(" }, 1, 3, #pending + 1, pending)
        else
          pending[#pending + 1] = item[i]
        end
      end
      item = format_node(item)
    end
    if column > 0 and column + #item > 78 and item ~= ")" then
      out[#out + 1], column = "\n", 0
    end
    out[#out + 1], column = item, column + #item
  end
  return table.concat(out) .. "\n"
end

---The text of a game. Its CA says UTF-8 if the text is that, and otherwise there is no CA.
---@param root golua.SgfNode
---@return string
function syntax.format(root)
  local top = options.merge(root, { CA = { "UTF-8" } })
  local text = format_tree(top)
  if utf8.len(text) then
    return text
  end
  top.CA = nil
  return format_tree(top)
end

return syntax
