-- How many evaluations NEAT takes to solve XOR, as in Stanley and Miikkulainen (2002, 4.2).
--
--   golua tests/bench/xor.lua FOLDER [RUNS]
local golua = require "golua"

local folder, runs = assert(arg[1], "give a folder for the runs"), tonumber(arg[2] or 100)
local CASES = { { 0, 0, 0 }, { 0, 1, 1 }, { 1, 0, 1 }, { 1, 1, 0 } }

local xor = golua.neat {
  inputs = 2,
  outputs = 1,
  fitness = function(network, ctx)
    local off, all_right = 0, true
    for _, case in ipairs(CASES) do
      local output = network:activate({ case[1], case[2] })[1]
      off, all_right = off + math.abs(output - case[3]), all_right and (output >= 0.5) == (case[3] == 1)
    end
    ctx.state.solved = ctx.state.solved or all_right
    return (4 - off) ^ 2
  end,
  stop = function(_, ctx)
    return ctx.state.solved
  end,
}

local evaluations, solved, most = {}, 0, 0
for seed = 1, runs do
  local result = golua.run(xor, { seed = seed, generations = 300, out = ("%s/%d"):format(folder, seed) })
  evaluations[seed], solved = result.metrics.evaluations, solved + (result.stopped and 1 or 0)
  most = math.max(most, evaluations[seed])
end
local estimate = golua.statistics.estimate(evaluations)
print(
  ("%d of %d runs solved it, in a mean of %.0f evaluations, and at most %d"):format(solved, runs, estimate.mean, most)
)
if estimate.interval then
  print(("The mean's 95%% interval is %.0f to %.0f."):format(table.unpack(estimate.interval)))
end
