-- A review's notes in an SGF tree: comments, marks and variations, beside the record's own.
local go = require "golua.games.go"
local options = require "golua.internal.options"
local replay = require "golua.games.go.sgf.replay"
local review = require "golua.play.review"
local syntax = require "golua.games.go.sgf.syntax"
local words = require "golua.play.review.words"

local notes = {}

local REPLIES = { B = "W", W = "B" }

---@param line string of a comment
---@return any
local function is_note(line)
  return line:find "^golua: .*Black's chance of winning is"
    or line:find "^golua: better than %w+ by %d"
    or line:find "^golua: Judged by"
end

---Whether a file's text has a review's notes.
---@param contents string
---@return boolean
function notes.are_in(contents)
  for line in contents:gmatch "golua: [^\n]*" do
    if is_note(line) then
      return true
    end
  end
  return false
end

---Whether a variation is nothing but a short line of moves, and so has nothing of the user's.
---@param node golua.SgfNode
---@return boolean
local function is_bare(node)
  for _ = 1, review.LONGEST_LINE do
    for key in pairs(node) do
      if key ~= 1 and not REPLIES[key] then
        return false
      end
    end
    node = node[1]
    if not node then
      return true
    end
  end
  return false
end

---Takes an earlier review's notes out of a record. A variation that someone has added to stays.
---@param record golua.Record
function notes.remove(record)
  local node = record.root
  while node do
    node.C = node.C and syntax.remove_lines(node.C, is_note)
    for i = #node, 2, -1 do
      local other, comment = node[i], node[i].C
      other.C = comment and syntax.remove_lines(comment, is_note)
      if other.C ~= comment then
        if node[1].BM and node[1].BM[1] == "1" then
          node[1].BM = nil
        end
        if is_bare(other) then
          table.remove(node, i)
        end
      end
    end
    node = node[1]
  end
end

---@param one golua.ReviewedMove
---@param board golua.Position of the record's size
---@return golua.SgfNode
local function variation_for(one, board)
  local first, letter = {}, replay.LETTERS[one.colour]
  local node = first
  for _, move in ipairs(one.line) do
    node[1] = { [letter] = { replay.letters(board, move) } }
    node, letter = node[1], REPLIES[letter]
  end
  first[1].C = { ("golua: better than %s by %s."):format(one.played, words.loss(one)) }
  return first[1]
end

---The record's text, with a review's notes added.
---@param reviewed golua.Review
---@return string
function notes.format(reviewed)
  local copies, parents, root = {}, {}, reviewed.record.root
  local node, above = root, {} -- only the main line changes, so only it is copied
  while node do
    copies[node], parents[node] = options.merge(node), above
    above[1], above, node = copies[node], copies[node], node[1]
  end
  copies[root].C = syntax.add_paragraph(root.C, "golua: " .. words.judge(reviewed))
  for _, one in ipairs(reviewed.moves) do
    local copy = copies[one.node]
    copy.C = syntax.add_paragraph(copy.C, "golua: " .. words.remark(one))
  end
  local board = go.start { size = reviewed.record.size }
  for _, one in ipairs(reviewed.worst) do
    local copy, previous = copies[one.node], reviewed.moves[one.move - 1]
    -- A variation would lack any stones that the move's own node puts down first.
    if one.node ~= root and not (copy.AB or copy.AW or copy.AE or previous and previous.node == one.node) then
      table.insert(parents[one.node], variation_for(one, board))
      if not (copy.BM or copy.TE or copy.DO or copy.IT) then -- a move may have only one of these marks
        copy.BM = { "1" }
      end
    end
  end
  return syntax.format(copies[root])
end

return notes
