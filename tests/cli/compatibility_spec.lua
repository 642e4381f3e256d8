-- What a released golua stored opens, whole, in every later one: agents play the same moves, and runs go on.
-- Never remake a fixture, or a line of moves.txt.
local golua = require "golua"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local stored_runs = require "tests.support.stored_runs"
local stores = require "golua.run.store"
local support = require "tests.support"

local FIXTURES = stored_runs.FOLDER

local function sorted_keys(t)
  return require("golua.internal.repeatable").keys(t)
end

describe("a stored agent", function()
  -- A line has an agent, a game, two opening moves, and the agent's moves for both sides. @ is the fixtures' folder.
  local listed = {}
  for line in io.lines(FIXTURES .. "moves.txt") do
    local spec, game, opening, moves = line:match "^(%S+) (%S+) (%S+ %S+) (.+)$"
    listed[spec:match "[^:]*"] = true
    it(("%s plays %s as it did"):format(spec, game), function()
      local agent, rng, played = golua.agent((spec:gsub("@", { ["@"] = FIXTURES }))), golua.rng(1), {}
      local pos = support.after(game:gsub("@", { ["@"] = FIXTURES }), opening)
      for _ in moves:gmatch "%S+" do
        played[#played + 1] = agent:move(pos, rng)
        assert(pos:play(played[#played]))
      end
      assert.equal(moves, table.concat(played, " "))
    end)
  end

  it("has its moves listed", function()
    local found <close> = assert(io.popen(("cd %s && find * -name '*.agent'"):format(support.word(FIXTURES))))
    for path in found:lines() do
      assert(listed["@" .. path], path .. " is not in moves.txt")
    end
  end)
end)

-- Asserts that the run in `now` has `generations`, and begins with all that the stored one had.
local function assert_went_on(scratch, stored, now, generations)
  local before, after = history.read(stored), history.read(scratch:path(now))
  assert.equal(generations, after.generations)
  before.settings.generations, before.settings.threads = nil, nil
  for name, value in pairs(before.settings) do
    assert.same(value, after.settings[name], name)
  end
  local checkpoint = stores.peek(stored)
  for part, phase in pairs { columns = "evolve", pretraining = "pretrain" } do
    for name, column in pairs(before[part]) do
      for generation = 1, checkpoint.tables[phase].rows do
        assert.equal(column[generation], after[part][name][generation], name)
      end
    end
  end
  local length = checkpoint.archive_bytes
  if length > 0 then
    local had = support.read(stored .. "/champions"):sub(1, length)
    assert(scratch:read(now .. "/champions"):sub(1, length) == had, "the champions have changed")
  end
end

describe("a stored run", function()
  for _, name in ipairs(sorted_keys(stored_runs.COMMANDS)) do
    it(name .. " goes on, and keeps all that it had", function()
      local scratch <close> = stored_runs.copy(name)
      scratch:ok(("$G %s --resume run --generations 8 --threads 2"):format(stored_runs.COMMANDS[name]))
      assert_went_on(scratch, FIXTURES .. name, "run", 8)
      assert.is_true(scratch:has "run/report.html")
    end)
  end

  it("has a report, without being resumed", function()
    for _, name in ipairs { "format-1/blueprints", "format-1/shared", "format-2/runs/local", "format-2/runs/resnet" } do
      local scratch <close> = stored_runs.copy(name)
      scratch:ok "$G report run"
      support.says(scratch:read "run/report.html", "<svg")
    end
  end)
end)

describe("a stored study", function()
  it("keeps the defaults that it began with, in its new runs too", function()
    local scratch <close> = stored_runs.copy "format-2/runs/es"
    local seed = json.decode(scratch:read "run/run.json").seed
    scratch:ok(("mkdir -p s/baseline && mv run s/baseline/seed-%d"):format(seed))
    local study = ("$G study es.lua --seed %d --seeds 2 --generations 3 --out "):format(seed)
    scratch:ok(study .. "s && " .. study .. "new")
    for folder, ranks in pairs { s = false, new = true } do
      for _, run in ipairs { seed, seed + 1 } do
        assert.equal(ranks, history.read(scratch:path(("%s/baseline/seed-%d"):format(folder, run))).settings.ranks)
      end
    end
  end)

  for _, name in ipairs(sorted_keys(stored_runs.STUDIES)) do
    it(name .. " takes another seed and more generations", function()
      local scratch <close> = stored_runs.copy(name)
      scratch:ok(("$G study %s --seeds 3 --generations 4 --out run"):format(stored_runs.STUDIES[name]))
      for _, arm in ipairs(json.decode(scratch:read "run/study.json").arms) do
        local run = "/" .. arm.folder .. "/seed-2"
        assert_went_on(scratch, FIXTURES .. name .. run, "run" .. run, 4)
      end
      assert.equal(1 + 2 * 3, select(2, scratch:read("run/values.csv"):gsub("\n", "")))
    end)
  end
end)
