-- A review as SGF: the record with its own variations and comments, and the review's added to them.
local go = require "golua.games.go"
local options = require "golua.internal.options"
local replay = require "golua.games.go.sgf.replay"
local review = require "golua.play.review"
local syntax = require "golua.games.go.sgf.syntax"

local REPLIES = { B = "W", W = "B" }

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
  first[1].C = { ("golua: better than %s by %.1f points."):format(one.played, one.loss) }
  return first[1]
end

---@param reviewed golua.Review
---@return string
return function(reviewed)
  local copies, parents, node = {}, {}, reviewed.record.root
  local above = {} -- only the main line changes, so only it is copied
  local top = above
  while node do
    copies[node], parents[node] = options.merge(node), above
    above[1], above, node = copies[node], copies[node], node[1]
  end
  for _, one in ipairs(reviewed.moves) do
    local copy = copies[one.node]
    copy.C = syntax.add_paragraph(copy.C, "golua: " .. review.remark(one))
  end
  local board = go.start { size = reviewed.record.size }
  for _, one in ipairs(reviewed.worst) do
    local copy = copies[one.node]
    if not (copy.TE or copy.DO or copy.IT) then -- a move may have only one of these marks
      copy.BM = copy.BM or { "1" }
    end
    -- A variation would lack any stones that the move's own node sets up.
    if one.node ~= reviewed.record.root and not (copy.AB or copy.AW or copy.AE) then
      table.insert(parents[one.node], variation_for(one, board))
    end
  end
  return syntax.format(top[1])
end
