-- Solves Connect Four positions, and compares the results with a file's: `golua tests/bench/connect4_endings.lua FILE`.
-- Each line has the columns played, from 1, and a score whose sign is the result for the side to play.
local golua = require "golua"

local path = assert(arg[1], "usage: golua tests/bench/connect4_endings.lua FILE")
local search, count, wrong = golua.agent "alphabeta:depth=42", 0, 0

local function sign(number)
  return number > 0 and 1 or number < 0 and -1 or 0
end

for line in io.lines(path) do
  local columns, score = line:match "^(%d+)%s+(%-?%d+)"
  local pos = golua.game "connect4"
  for column in columns:gmatch "." do
    assert(pos:play(string.char(64 + column)))
  end
  local found = search:search(pos)
  count = count + 1
  if not found.solved or sign(found.value) ~= sign(tonumber(score)) then
    wrong = wrong + 1
    print(("%s: the search gives %s"):format(line, found.value))
  end
end
print(("%d of %d positions agree, in %.1f s"):format(count - wrong, count, os.clock()))
os.exit(wrong == 0)
