-- A cursor in a record's tree of variations. Each step returns the cursor, so the REPL shows where it has arrived.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local replay = require "golua.games.go.sgf.replay"
local text = require "golua.internal.text"

---@class golua.Cursor
---@field record golua.Record
---@field node golua.SgfNode
---@field package line golua.SgfNode[] from the root to `node`
---@field package played? golua.Replay of the first `depth` nodes of the line, so that a step costs one move
---@field package depth integer
local Cursor = {}
core.methods["golua.Cursor"] = Cursor

---@param cursor any
---@param count any
---@return integer
local function check(cursor, count)
  errors.expect(getmetatable(cursor) == "golua.Cursor", "self", "a cursor", cursor)
  errors.expect(count == nil or (math.type(count) == "integer" and count >= 0), "count", "a whole number", count)
  return count or 1
end

---Plays the nodes that have been stepped into since the last call.
---@param self golua.Cursor
---@return golua.Replay
local function catch_up(self)
  local played, depth = self.played, self.depth
  if not played then
    played, depth = replay.start(self.record), 0
  end
  self.played = nil -- a faulty node may leave it half played
  for i = depth + 1, #self.line do
    replay.apply(played, self.line[i], {})
  end
  self.played, self.depth = played, #self.line
  return played
end

---@return golua.Position
function Cursor:position()
  check(self)
  return catch_up(self).pos:copy()
end

---@return string?
function Cursor:comment()
  check(self)
  return self.node.C and self.node.C[1]
end

---The move that begins each way on from here, with the main line first. A node that has no move gives "setup".
---@return string[]
function Cursor:variations()
  check(self)
  local firsts = {}
  for i, child in ipairs(self.node) do
    local letter = child.B and "B" or "W"
    firsts[i] = child[letter] and replay.read_move(catch_up(self), child, letter, child[letter][1]) or "setup"
  end
  return firsts
end

---Steps into a variation, by default the first.
---@param choice? integer|string its number, or its first move
---@return golua.Cursor? nil at the end of a line
function Cursor:next(choice)
  check(self)
  local child = self.node[math.type(choice) and choice or 1]
  if type(choice) == "string" then
    child = nil
    for i, move in ipairs(self:variations()) do
      if not child and move:lower() == choice:lower() then
        child = self.node[i]
      end
    end
  end
  if child then
    self.line[#self.line + 1], self.node = child, child
    return self
  elseif choice then
    errors.fail("there is no variation %s here, but %s", errors.show(choice), text.count(#self.node, "other"))
  end
end

---Plays moves from here, and steps to their end. Those that the record lacks are added to it, as a variation. If one is
---illegal, nothing changes.
---@param moves string|string[] such as "D4 E5"
---@param ... string more of them
---@return golua.Cursor
function Cursor:play(moves, ...)
  check(self)
  errors.expect(type(moves) == "string" or errors.is_list(moves), "moves", "a move or a list of moves", moves)
  local pos, main = self:position(), self.node[1]
  if pos:move_count() == 0 and main and (main.B or main.W) then -- A problem may say only so who begins.
    pos:set_turn(main.B and "black" or "white")
  end
  local count = 0
  for _, item in ipairs(type(moves) == "table" and moves or { moves, ... }) do
    errors.expect(type(item) == "string", "moves", "a move or a list of moves", item)
    for move in tostring(item):gmatch "[^%s,]+" do
      local played, why = pos:play(move)
      if not played then
        errors.raise("illegal_move", ("cannot play move %d: %s"):format(count + 1, why))
      end
      count = count + 1
    end
  end
  local played, colours = pos:history(count)
  for i, move in ipairs(played) do
    local letter, choice = replay.LETTERS[colours[i]], nil
    for number, first in ipairs(self:variations()) do
      choice = choice or first == move and self.node[number][letter] and number
    end
    if not choice then
      table.insert(self.node, { [letter] = { replay.letters(pos, move) } })
    end
    self:next(choice or #self.node)
  end
  return self
end

---Follows the first variation for `count` nodes, or to its end.
---@param count? integer
---@return golua.Cursor
function Cursor:forward(count)
  check(self, count)
  for _ = 1, count or math.maxinteger do
    if not self:next() then
      break
    end
  end
  return self
end

---Goes back by `count` nodes, by default one, but no further than the root.
---@param count? integer
---@return golua.Cursor
function Cursor:back(count)
  for _ = 1, math.min(check(self, count), #self.line - 1) do
    local node = table.remove(self.line)
    if self.played and self.depth > #self.line then
      self.depth = #self.line
      if not replay.take_back(self.played, node) then
        self.played = nil
      end
    end
  end
  self.node = self.line[#self.line]
  return self
end

local class = {
  __index = Cursor,
  __metatable = "golua.Cursor",
  ---@param cursor golua.Cursor
  ---@return string
  __tostring = function(cursor)
    local lines, ways = { tostring(cursor:position()) }, {}
    for line in (cursor:comment() or ""):gmatch "[^\n]+" do
      lines[#lines + 1] = "  " .. text.printable(line)
    end
    for i, move in ipairs(cursor:variations()) do
      ways[i] = ("%d: %s"):format(i, move)
    end
    lines[#lines + 1] = ways[1] and "Next: " .. table.concat(ways, ", ") or "The line ends here."
    return table.concat(lines, "\n")
  end,
}

---@param record golua.Record
---@return golua.Cursor
return function(record)
  return setmetatable({ record = record, node = record.root, line = { record.root }, depth = 0 }, class)
end
