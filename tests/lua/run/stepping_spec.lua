local golua = require "golua"
local support = require "tests.support"

local JOB = golua.coevolve { size = 5, neurons = 40, blueprints = 4, pretrain = 2, generations = 4, monitor_every = 0 }

describe("golua.start", function()
  it("steps to the bytes of golua.run, beside another run, and through a close and a resumption", function()
    local scratch <close> = support.scratch()
    local whole = golua.run(JOB, { seed = 1, out = scratch:path "whole" })
    local run = golua.start(JOB, { seed = 1, out = scratch:path "a" })
    local other = golua.start(JOB, { out = scratch:path "b" })
    for generation = 1, 3 do
      assert.same({ generation, generation }, { run:step().generation, other:step().generation })
    end
    run:close()
    other:close()
    assert.is_nil(run:step())
    run = golua.start(JOB, { resume = run.folder })
    assert.same(whole.metrics, run:step())
    assert.same({ 4, whole.verdict }, { run.result.generation, run.result.verdict, run:step() })
    scratch:assert_same_run("whole", "a")
  end)

  it("frees the folder of a run that fails", function()
    local scratch <close> = support.scratch()
    local broken = true
    local job = golua.experiment {
      start = function() end,
      step = function(_, ctx)
        assert(not (broken and ctx.generation == 2), "broken")
      end,
    }
    local run = golua.start(job, { out = scratch:path "a", generations = 3 })
    run:step()
    support.raises(function()
      run:step()
    end, "broken")
    broken = false
    assert.equal(3, golua.run(job, { resume = run.folder }).generation)
  end)
end)
