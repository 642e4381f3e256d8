-- What a run does with a table of metrics that someone has changed.
local runs = require "golua.run"
local golua = require "golua"
local history = require "golua.run.report.history"
local support = require "tests.support"

local function measure(_, ctx)
  local row = { noise = ctx.rng:normal(), small = 1e-5, zero = -0.0, zoo = 16 + ctx.generation }
  if ctx.generation == 5 then
    row["a, late"] = 1
  end
  return row
end

local EXPERIMENT = golua.experiment {
  settings = { pretrain = 3, seed = 1 },
  start = function() end,
  pretrain = measure,
  step = measure,
}

local function with_run(generations)
  local scratch = support.scratch()
  golua.run(EXPERIMENT, { out = scratch:path "run", generations = generations or 3 })
  return scratch
end

-- Gives the warnings.
local function resume(scratch, generations)
  local warnings = {}
  runs.drive(EXPERIMENT, { resume = scratch:path "run", generations = generations }, {
    warn = function(message)
      warnings[#warnings + 1] = message
    end,
  })
  return table.concat(warnings, "\n")
end

for _, stem in ipairs { "run/metrics", "run/pretrain" } do
  describe(stem .. ".csv", function()
    it("is written again from the run's own rows, and each edit of the user's is kept", function()
      local scratch <close> = with_run()
      local sound = scratch:read(stem .. ".csv")
      local edits = {
        sound .. "notes",
        sound .. "4,0,0,1,1,0,20\n",
        sound:sub(1, -3),
        sound:gsub("\n2,", "\nnotes%0"),
        sound:gsub(",17\n", ",18\n"),
        sound:gsub(",17\n", ",\n"),
        sound:gsub("zoo", "%0,mine"),
        sound:gsub("zoo", "Zoo"),
        sound:gsub(",", ";"),
        (sound:gsub("(%.%d%d)%d+", "%1")),
      }
      for number, edited in ipairs(edits) do
        scratch:write(stem .. ".csv", edited)
        support.says(resume(scratch), number == 1 and stem .. "-edited.csv" or ("-edited-%d.csv"):format(number))
        assert.equal(sound, scratch:read(stem .. ".csv"))
      end
      for number, edited in ipairs(edits) do
        assert.equal(edited, scratch:read(stem .. (number == 1 and "-edited.csv" or ("-edited-%d.csv"):format(number))))
      end
    end)

    it("is written again without a word if it only lacks rows, or has other line ends", function()
      local scratch <close> = with_run()
      local sound = scratch:read(stem .. ".csv")
      local converted = "\xef\xbb\xbf" .. sound:gsub("\n", "\r\n\r\n")
      for _, version in ipairs { "", sound:match "^.-\n.-\n", sound:sub(1, -2), sound .. "\0\0\0", converted } do
        scratch:write(stem .. ".csv", version)
        scratch:write(stem .. ".rows", converted)
        assert.same({ "", sound }, { resume(scratch), scratch:read(stem .. ".csv") })
      end
      os.remove(scratch:path(stem .. ".csv"))
      assert.same({ "", sound }, { resume(scratch), scratch:read(stem .. ".csv") })
    end)

    it("is left alone if the run's own rows are damaged, and can stand in for them", function()
      local scratch <close> = with_run()
      local sound = scratch:read(stem .. ".csv")
      for _, damaged in ipairs { "", sound:sub(1, -3), (sound:gsub(",17\n", ",18\n")) } do
        scratch:write(stem .. ".rows", damaged)
        support.raises(function()
          resume(scratch)
        end, stem .. ".rows is damaged", "copy an unedited")
        assert.equal(sound, scratch:read(stem .. ".csv"))
      end
      scratch:write(stem .. ".rows", sound)
      assert.equal("", resume(scratch))
      assert.is_false(scratch:has(stem .. "-edited.csv"))
    end)
  end)
end

describe("a table", function()
  it("loses the rows and columns that a killed run wrote after its checkpoint, wherever it was killed", function()
    local scratch <close> = with_run()
    local checkpoint, sound = scratch:read "run/checkpoint", scratch:read "run/metrics.csv"
    local tables = { sound }
    for generation = 4, 6 do
      golua.run(EXPERIMENT, { out = scratch:path(tostring(generation)), generations = generation })
      tables[#tables + 1] = scratch:read(generation .. "/metrics.csv")
    end
    for _, version in ipairs(tables) do
      scratch:write("run/checkpoint", checkpoint)
      scratch:write("run/metrics.rows", scratch:read "6/metrics.rows" .. "7,0,")
      scratch:write("run/metrics.csv", version)
      assert.same({ "", sound }, { resume(scratch), scratch:read "run/metrics.csv" })
      assert.same({ "", tables[4] }, { resume(scratch, 6), scratch:read "run/metrics.csv" })
    end
  end)

  it("keeps notes that were added before the first generation", function()
    local scratch <close> = with_run(0)
    local edited = scratch:read "run/metrics.csv" .. "notes\n"
    scratch:write("run/metrics.csv", edited)
    resume(scratch, 1)
    assert.equal(edited, scratch:read "run/metrics-edited.csv")
  end)

  it("keeps an edit that is saved while the run goes on, and lacks no row for it", function()
    local scratch <close> = with_run(4)
    local quiet = { warn = function() end }
    local run <close> = runs.open(EXPERIMENT, { out = scratch:path "live", generations = 4 }, quiet)
    run:step()
    local edited = scratch:read "live/metrics.csv" .. "notes\n"
    run:step()
    scratch:write("live/metrics.csv", edited)
    run:finish()
    assert.equal(edited, scratch:read "live/metrics-edited.csv")
    assert.equal(scratch:read "run/metrics.csv", scratch:read "live/metrics.csv")
  end)

  it("of later measures is refused if it may be cut short", function()
    local scratch <close> = with_run()
    scratch:write("run/monitors.csv", "generation,age\n1,1")
    support.raises(function()
      history.read(scratch:path "run")
    end, "monitors.csv may be cut short")
  end)
end)
