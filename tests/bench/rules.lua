-- Compares many random games with GNU Go: `golua tests/bench/rules.lua [GAMES]`, from the root.
package.path = "./?.lua;" .. package.path
local gnugo = require "tests.support.gnugo"
local golua = require "golua"

local wanted, BATCH = tonumber(arg[1] or 10000), 100
local positions, batches = 0, (wanted + BATCH - 1) // BATCH
for batch = 1, batches do
  local ko = ({ "simple", "positional", "situational" })[batch % 3 + 1]
  positions = positions + gnugo.compare(ko, batch % 2 == 0, BATCH, golua.rng(batch))
end
print(("%d games, %d positions: all agree with GNU Go"):format(batches * BATCH, positions))
