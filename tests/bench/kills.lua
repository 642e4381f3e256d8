-- Kills a run at random moments, resumes it each time, and compares it with an uninterrupted run:
-- `golua tests/bench/kills.lua KILLS [LAUNCHER...]`, from the root.
local golua = require "golua"
local support = require "tests.support"

local kills, rng = math.tointeger(tonumber(arg[1])) or 100, golua.rng(1)
local launcher = table.concat(arg, " ", 2)
local scratch <close> = support.scratch()

local function rows()
  return select(2, scratch:read("hit/metrics.csv"):gsub("\n", "")) - 1
end

-- Each process of the run notes its number as it starts, and the newest is killed if it is still at work in this
-- folder. Under a launcher, that is one rank. The status is 9 if the kill ended the run.
local RUN_AND_KILL = [[: >pids
  %s sh -c 'echo $$ >>pids; exec "$@"' sh $G $JOB --resume hit --generations %d & job=$!
  sleep %.3f
  pid=$(tail -n 1 pids)
  if [ -n "$pid" ] && [ /proc/$pid/cwd -ef . ] && kill -KILL $pid; then wait $job || exit 9; else wait $job; fi]]

scratch:ok(support.small_job .. "--seed 1 --generations 1 --out hit")
local start, landed, tries, window = os.time(), 0, 0, 1
while landed < kills do
  -- Each try runs a few generations, and is killed at a random time within a window. The window adapts until
  -- a fifth of the tries finish, so that kills also fall in the final checkpoint and report.
  local result = scratch:shell(RUN_AND_KILL:format(launcher, rows() + rng:int(1, 40), rng:float() * window))
  assert(result.status == 0 or result.status == 9, result.err)
  assert(not result.err:find "golua: ", result.err)
  tries = tries + 1
  if result.status == 9 then
    landed, window = landed + 1, window * 1.03
  else
    window = window * 0.89
  end
end
assert(tries > landed, "no try got as far as its end")
local last = rows() + 40
scratch:ok(("$G $JOB --resume hit --generations %d"):format(last))
scratch:ok(("%s --seed 1 --generations %d --out calm"):format(support.small_job, last))
scratch:assert_same_run("calm", "hit")
print(("%d kills in %d tries and %d s: all %d generations are the same"):format(landed, tries, os.time() - start, last))
