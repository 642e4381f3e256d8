-- How often GNU Go's own count of saved games names the winner that golua did:
-- `golua tests/bench/scoring.lua GAME.sgf...`, from the root.
package.path = "./?.lua;" .. package.path
local gnugo = require "tests.support.gnugo"
local golua = require "golua"

local winners, scores = 0, 0
for _, path in ipairs(arg) do
  local ours = golua.sgf.read(path)[1].result
  local theirs = gnugo.ask("--chinese-rules", { "loadsgf " .. path, "final_score" })[2]
  if ours:sub(1, 1) == theirs:sub(1, 1) then
    winners = winners + 1
  end
  if ours == theirs then
    scores = scores + 1
  end
end
print(("of %d games, GNU Go names the same winner in %d and the same score in %d"):format(#arg, winners, scores))
