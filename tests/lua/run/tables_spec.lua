-- What resuming makes of a table of metrics that someone has changed.
local checkpoints = require "golua.run.checkpoint"
local golua = require "golua"
local history = require "golua.run.report.history"
local support = require "tests.support"

local function measure(_, ctx)
  return { noise = ctx.rng:normal(), small = 1e-5, zero = -0.0, zoo = 16 + ctx.generation }
end

local EXPERIMENT = golua.experiment {
  settings = { pretrain = 3, seed = 1 },
  start = function() end,
  pretrain = measure,
  step = measure,
}

-- A scratch folder with a run of three generations. An old run is as golua wrote it before it kept checksums.
local function with_run(old)
  local scratch = support.scratch()
  golua.run(EXPERIMENT, { out = scratch:path "run", generations = 3 })
  if old then
    local checkpoint = checkpoints.decode(scratch:read "run/checkpoint", "checkpoint")
    checkpoint.tables.evolve.checksum, checkpoint.tables.pretrain.checksum = nil, nil
    scratch:write("run/checkpoint", checkpoints.encode(checkpoint))
  end
  return scratch
end

local function resume(scratch, generations)
  golua.run(EXPERIMENT, { resume = scratch:path "run", generations = generations or 3 })
end

local function assert_refused(scratch, name, changed, ...)
  local sound = scratch:read(name)
  assert.not_equal(sound, changed)
  scratch:write(name, changed)
  support.raises(function()
    resume(scratch)
  end, name, ...)
  assert.equal(changed, scratch:read(name))
  scratch:write(name, sound)
end

local function rounded(contents)
  return (contents:gsub("(%.%d%d)%d+", "%1"))
end

for _, age in ipairs { "new", "old" } do
  for _, name in ipairs { "run/metrics.csv", "run/pretrain.csv" } do
    describe(("%s, in a run that is %s,"):format(name, age), function()
      it("keeps rows and cells of the user's", function()
        local scratch <close> = with_run(age == "old")
        local sound = scratch:read(name)
        for _, note in ipairs { "notes\n", "notes", "2026", "4\n", "4,ok,,,,,\n", ",0,0,1.5,,,54\n", "9,0,0,,,,\n" } do
          assert_refused(scratch, name, sound .. note, "a row of your own at line 5", "move it")
        end
        assert_refused(scratch, name, sound .. "4,0,0,1,1,0,20\nnotes\n", "a row of your own at line 6")
        assert_refused(scratch, name, sound:gsub("\n2,", "\nnotes%0"), "a row of your own at line 3")
        assert_refused(scratch, name, sound:gsub("\n2,0", "\n2,odd"), "'odd' for games, which is no number")
      end)

      it("is refused if it was cut short", function()
        local scratch <close> = with_run(age == "old")
        local cause = name == "run/metrics.csv" and "zoo should be 19, and is 1 in generation 3" or "cut short"
        assert_refused(scratch, name, scratch:read(name):sub(1, -3), cause, "restore the file", "-accepted.csv")
      end)

      it("loses a killed run's rows, and any other spelling", function()
        local scratch <close> = with_run(age == "old")
        local sound, ahead = scratch:read(name), "4,0,0,-1.5,1e-05,-0,20\n5,0,0,-1.5,1e-05"
        local versions = { sound .. "\0\0\0", (sound:gsub("1e%-05", "0.00001"):gsub(",19\n", ',"19.0"\r\n')) }
        for _, length in ipairs { 1, 2, 7, 9, 13, 14, 23, 24, #ahead } do
          versions[#versions + 1] = sound .. ahead:sub(1, length)
        end
        for _, version in ipairs(versions) do
          scratch:write(name, version)
          resume(scratch)
          assert.equal(sound, scratch:read(name))
        end
      end)
    end)
  end

  it(("a run that is %s goes on with rounded metrics only once they are accepted"):format(age), function()
    local scratch <close> = with_run(age == "old")
    local changed = rounded(scratch:read "run/metrics.csv")
    assert_refused(scratch, "run/metrics.csv", changed, "the last value of noise", "run/metrics-accepted.csv")
    scratch:write("run/metrics-accepted.csv", changed)
    os.remove(scratch:path "run/metrics.csv")
    resume(scratch)
    resume(scratch, 4)
    assert.equal(changed, scratch:read "run/metrics-accepted.csv")
    assert.matches("\n4,0,0,.*,20\n$", scratch:read "run/metrics.csv")
  end)
end

describe("a table", function()
  it("is refused if any one value has changed", function()
    local scratch <close> = with_run()
    for _, name in ipairs { "run/metrics.csv", "run/pretrain.csv" } do
      assert_refused(scratch, name, scratch:read(name):gsub(",17\n", ",18\n"), "edited, rounded or cut short")
      assert_refused(scratch, name, scratch:read(name):gsub(",17\n", ",\n"), "edited, rounded or cut short")
    end
  end)

  it("needs no last line end if its values are right", function()
    local scratch <close> = with_run()
    local sound = scratch:read "run/metrics.csv"
    scratch:write("run/metrics.csv", sound:sub(1, -2))
    resume(scratch)
    assert.equal(sound, scratch:read "run/metrics.csv")
  end)

  it("keeps notes that were added before the first generation", function()
    local scratch <close> = support.scratch()
    golua.run(EXPERIMENT, { out = scratch:path "run", generations = 0 })
    assert_refused(scratch, "run/metrics.csv", scratch:read "run/metrics.csv" .. "notes\n", "a row of your own")
  end)

  it("of later measures is refused if it may be cut short", function()
    local scratch <close> = with_run()
    scratch:write("run/monitors.csv", "generation,age\n1,1")
    support.raises(function()
      history.read(scratch:path "run")
    end, "monitors.csv may be cut short")
  end)
end)
