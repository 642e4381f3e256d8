-- Kills a run at random moments, resumes it each time, and compares it with one left in peace:
-- `golua tests/bench/kills.lua KILLS [LAUNCHER...]`, from the root.
local golua = require "golua"
local support = require "tests.support"

local kills, rng = math.tointeger(tonumber(arg[1])) or 100, golua.rng(1)
local launcher = table.concat(arg, " ", 2)
local scratch <close> = support.scratch()

local function rows()
  return select(2, scratch:read("hit/metrics.csv"):gsub("\n", "")) - 1
end

-- The victim is the newest process with this argument, and so one rank if there are several.
local VICTIM = [[%s $G $JOB --resume $PWD/hit --generations %d & job=$!
  sleep %.3f; pkill -KILL -n -f "^$G .*$PWD/hit" || exit 0; wait $job && exit 0; exit 9]]

scratch:ok(support.small_job .. "--seed 1 --generations 1 --out hit")
local start, landed, tries, window = os.time(), 0, 0, 1
while landed < kills do
  -- Short legs end in a checkpoint and a report, and the window settles where a fifth of them
  -- finish, so that kills fall in those as well as in games.
  local result = scratch:shell(VICTIM:format(launcher, rows() + rng:int(1, 40), rng:float() * window))
  assert(result.status == 0 or result.status == 9, result.err)
  assert(not result.err:find "golua: ", result.err)
  landed, tries = landed + (result.status == 9 and 1 or 0), tries + 1
  window = window * (result.status == 9 and 1.03 or 0.89)
end
assert(tries > landed, "no leg got as far as its end")
local last = rows() + 40
scratch:ok(("$G $JOB --resume hit --generations %d"):format(last))
scratch:ok(("%s --seed 1 --generations %d --out calm"):format(support.small_job, last))
scratch:assert_same_run("calm", "hit")
print(("%d kills in %d tries and %d s: all %d generations are the same"):format(landed, tries, os.time() - start, last))
