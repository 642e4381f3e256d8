-- Counts the sequences of moves in Othello and Connect Four, and compares them with the published counts:
-- `golua tests/bench/perft.lua`.
local golua = require "golua"

-- Othello's published counts include the games that have already ended, and Connect Four's do not.
local GAMES = {
  { "othello", true, { 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800 } },
  { "connect4", false, { 7, 49, 343, 2401, 16807, 117649, 823536, 5673234 } },
}

-- How many games end after each number of moves, up to `depth`.
local function count_endings(pos, depth, endings)
  local moves = pos:moves()
  if not moves[1] then
    endings[pos:move_count()] = (endings[pos:move_count()] or 0) + 1
  elseif pos:move_count() < depth then
    for _, move in ipairs(moves) do
      pos:play(move)
      count_endings(pos, depth, endings)
      pos:undo()
    end
  end
  return endings
end

for _, entry in ipairs(GAMES) do
  local game, counts_ended, published = table.unpack(entry)
  local began = os.clock()
  local counts = golua.check(game, { games = 1, depth = #published }).sequences
  print(("%s, in %.2f s"):format(game, os.clock() - began))
  local endings, ended = counts_ended and count_endings(golua.game(game), #published - 1, {}) or {}, 0
  for depth, expected in ipairs(published) do
    ended = ended + (endings[depth - 1] or 0)
    print(("%4d %10d + %d ended"):format(depth, counts[depth], ended))
    assert(counts[depth] + ended == expected, "the published count is " .. expected)
  end
end
