-- What a released golua stored opens, whole, in every later one: agents play the same moves, and runs go on.
-- Never remake a fixture, or a line of moves.txt.
local core = require "golua.internal.core"
local golua = require "golua"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local serial = require "golua.internal.serial"
local stored_runs = require "tests.support.stored_runs"
local stores = require "golua.run.store"
local support = require "tests.support"

local FIXTURES, says = stored_runs.FOLDER, support.says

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
  if stored:find "/shared_sampling$" then
    before.settings.komi = 7.5 -- Its game has its own komi, so this unused one becomes the main job's default.
  end
  if stored:find "/resnet" then
    before.settings.rate = "rate of 0.1.0" -- It was the script's function, which the migration keeps by this name.
  end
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
    local quick = name:find "/blueprints$" or name:find "/resnet$"
    it(support.long_unless(quick) .. name .. " goes on, and keeps all that it had", function()
      local scratch <close> = stored_runs.copy(name)
      scratch:ok(("$G %s --resume run --generations 8 --threads 2"):format(stored_runs.COMMANDS[name]))
      assert.is_false(scratch:has "run/metrics-edited.csv" or scratch:has "run/pretrain-edited.csv")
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

-- Edits a stored checkpoint as plain data, and leaves it in its format. It makes the cases that no fixture has.
local function edit_checkpoint(scratch, path, edit)
  local format, contents = scratch:read(path):match "^golua checkpoint (%d+) %S+ %S+\n(.*)"
  local codecs = {}
  for _, class in ipairs { "golua.Agent", "golua.Genome", "golua.Population", "golua.Position", "golua.Rng" } do
    codecs[class] = {
      encode = function(object) return object[1] end,
      decode = function(value) return setmetatable({ value }, { __metatable = class }) end,
    }
  end
  local checkpoint = serial.decode(contents, codecs)
  edit(checkpoint)
  contents = serial.encode(checkpoint, "checkpoint", codecs)
  scratch:write(path, ("golua checkpoint %s %d %s\n%s"):format(format, #contents, core.checksum(contents), contents))
end

local function settings_of(scratch, run)
  return json.decode(scratch:read(run .. "/run.json")).settings
end

describe("the migration", function()
  it("opens genomes that are lists, populations without a game, and positions that name none", function()
    local classes = {}
    local function visit(value, seen)
      if type(value) == "userdata" then
        classes[getmetatable(value)] = value
      elseif type(value) == "table" and not getmetatable(value) and not seen[value] then
        seen[value] = true
        for _, inner in pairs(value) do
          visit(inner, seen)
        end
      end
    end
    visit(stores.peek(FIXTURES .. "format-1/runs/objects"), {})
    assert.is_true(#classes["golua.Position"]:moves() > 0 and classes["golua.Population"]:shape().neurons > 0)
    for name, kind in pairs { ga_bits = "bits", ga_reals = "reals" } do
      local scratch <close> = stored_runs.copy("format-1/runs/" .. name)
      local listed
      edit_checkpoint(scratch, "run/checkpoint", function(checkpoint)
        listed = checkpoint.experiment.champion[1][kind]
      end)
      assert.same(listed, stores.peek(scratch:path "run").experiment.champion:list())
    end
  end)

  it("#long gives a run the values that it had for the settings that it lacks, and holds it to them", function()
    for name, case in pairs {
      ["format-1/runs/es"] = { "--ranks", ranks = false },
      ["format-1/runs/ga_reals"] = { "--from champion" },
      ["format-1/annealed"] = { "--negative", negative = false },
      ["format-1/shared"] = { "--monitor-book centre.txt", ranks = false, monitor_epsilon = 0 },
      ["format-1/blueprints"] = { "--encoding local", encoding = "global", pretrain_limit = 1000 },
    } do
      local scratch <close> = stored_runs.copy(name)
      local resume = ("$G %s --resume run "):format(stored_runs.COMMANDS[name])
      says(scratch:shell(resume .. table.remove(case)).err, "in this run, and cannot become")
      scratch:ok(resume)
      for setting, value in pairs(case) do
        assert.equal(value, settings_of(scratch, "run")[setting])
      end
    end
  end)

  it("gives a study of coevo_cfsa.lua the thesis's settings that it began with, under either file", function()
    for _, script in ipairs { "coevo_cfsa", "coevo_thesis" } do
      local scratch <close> = stored_runs.copy "format-2/runs/blueprints"
      scratch:ok "mkdir -p s/baseline && mv run s/baseline/seed-1"
      local study = ("$G study experiments/%s.lua --out s --seeds 2 --generations "):format(script)
      assert.is_nil(scratch:ok(study .. "7 && " .. study .. 8).err:find "has changed")
      local old, new = settings_of(scratch, "s/baseline/seed-1"), settings_of(scratch, "s/baseline/seed-2")
      old.seed, new.seed = nil, nil
      assert.same(old, new)
      assert.same({ "global", "simple", 0 }, { new.encoding, new.ko, new.voters })
      says(scratch:shell(study .. "8 --noise 0.1").err, "has noise 0, where this study has 0.1")
    end
  end)

  it("gives a study of alphazero.lua the defaults and the schedules that it began with", function()
    local scratch <close> = stored_runs.copy "format-2/runs/resnet"
    scratch:ok "mkdir -p s/baseline && mv run s/baseline/seed-1"
    local flags = " --out s --seeds 2 --game go:size=5 --model resnet:blocks=1,channels=16 --games 2 --batch 8"
    flags = flags .. " --monitor-every 2 --monitor-games 2 --rival random --rival-games 2 --simulations 4"
    local study = "$G study experiments/alphazero.lua" .. flags .. " --generations "
    scratch:write("edited.lua", support.read "experiments/alphazero.lua" .. "-- edited")
    says(scratch:shell("$G study edited.lua" .. flags).err, "a script that has changed")
    assert.is_nil(scratch:ok(study .. "3 && " .. study .. 4).err:find "has changed")
    local old, new = settings_of(scratch, "s/baseline/seed-1"), settings_of(scratch, "s/baseline/seed-2")
    old.seed, new.seed = nil, nil
    assert.same(old, new)
    assert.same({ 0, 4, 0.25, "rate of 0.1.0" }, { new.doubt, new.reuse, new.replay_share, new.rate })
    scratch:ok "$G experiments/alphazero.lua --resume s/baseline/seed-2 --generations 5"

    scratch:ok(study:gsub("%-%-game %S+", "--vary game=connect4") .. 1)
    local other = settings_of(scratch, "s/game=connect4/seed-1")
    assert.same({ 4, 0.995, "rate of 0.1.0" }, { other.considered, other.averaging, other.rate })
  end)

  it("makes the blueprints of golua.self_play its population", function()
    local scratch <close> = stored_runs.copy "format-2/runs/shared"
    edit_checkpoint(scratch, "run/checkpoint", function(checkpoint)
      checkpoint.settings.blueprints.given = 6
    end)
    scratch:ok "$G experiments/coevo_shared.lua --resume run --generations 8"
    local run = history.read(scratch:path "run")
    assert.same({ 6, 6 }, { run.settings.population, run.columns.games[8] // run.settings.openings })
    assert.is_nil(run.settings.blueprints)
  end)

  it("drops the idle monitors of blueprints from a run of shared weights, which a new run may not name", function()
    local scratch <close> = stored_runs.copy "format-2/runs/shared"
    edit_checkpoint(scratch, "run/checkpoint", function(checkpoint)
      checkpoint.settings.monitors.given, checkpoint.settings.monitor_every.given = "judge,strangers", 0
    end)
    scratch:ok "$G experiments/coevo_shared.lua --resume run --generations 8"
    assert.equal("judge,none", settings_of(scratch, "run").monitors)
    local refused = scratch:shell "$G experiments/coevo_shared.lua --monitors strangers --monitor-every 0"
    says(refused.err, "unknown monitor 'strangers'")
  end)

  for _, name in ipairs { "minutes", "islands", "migration" } do
    it(("gives a script's own %s a name that it may have"):format(name), function()
      local scratch <close> = stored_runs.copy "format-2/runs/cma"
      edit_checkpoint(scratch, "run/checkpoint", function(checkpoint)
        checkpoint.settings[name] = { given = 7 }
      end)
      local script = 'local e = dofile "bowl.lua" e.settings.own_%s = { type = "number" } return e'
      scratch:write("own.lua", script:format(name))
      scratch:ok "$G own.lua --resume run"
      assert.same({ 7, 1 }, { settings_of(scratch, "run")["own_" .. name], settings_of(scratch, "run").islands })
    end)
  end

  it("takes today's coevo_model.lua for the one that began a run", function()
    local scratch <close> = stored_runs.copy "format-2/runs/model_ga"
    assert.is_nil(scratch:ok("$G experiments/coevo_model.lua --resume run").err:find "has changed")
    assert.equal("ga", settings_of(scratch, "run").optimizer)
  end)

  it("plays a .player without `white` by negation", function()
    local scratch <close> = support.scratch()
    scratch:write("e.lua", [[return golua.experiment { settings = { foe = { type = "agent" } }, start = function() end,
      step = function(_, ctx) return { negation = ctx.settings.foe.record.shape.white == "negation" and 1 } end }]])
    scratch:write("x.player", "1 1 1 0 -1 0.5 1")
    local study = "$G study e.lua --foe x.player --out s --generations 2 --seeds "
    says(scratch:shell(study .. 1).err, "does not say how White")
    scratch:ok "$G e.lua --foe x.player:white=negation --seed 1 --generations 1 --out s/baseline/seed-1"
    edit_checkpoint(scratch, "s/baseline/seed-1/checkpoint", function(checkpoint)
      checkpoint.first_format, checkpoint.settings.foe.given = 2, "x.player"
    end)
    scratch:ok("cp -r s/baseline/seed-1 run && $G e.lua --resume run --generations 2 && " .. study .. 2)
    for _, run in ipairs { "run", "s/baseline/seed-1", "s/baseline/seed-2" } do
      assert.same({ 1, 1 }, history.read(scratch:path(run)).columns.negation)
    end
  end)

  it("keeps the note of a module that changed, and takes no input that a run never noted for a change", function()
    local scratch <close> = stored_runs.copy "format-2/runs/cma"
    edit_checkpoint(scratch, "run/checkpoint", function(checkpoint)
      checkpoint.files["edited.lua"], checkpoint.script = false, nil
    end)
    scratch:write("reads.lua", 'io.open("centre.txt"):close() return dofile "bowl.lua"')
    scratch:ok "$G reads.lua --resume run --generations 8"
    assert.same({ { input = "edited.lua" } }, history.read(scratch:path "run").changes)
  end)

  it("finds the games of a run, whose records are now read differently", function()
    local corpora, sgf = require "golua.games.go.sgf.corpus", require "golua.games.go.sgf"
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", "(;SZ[5];B[aa];W[aa])(;SZ[5]KM[six];B[bb])(;SZ[5]HA[2 stones];W[cc])")
    scratch:write("b.sgf", "(;SZ[5]C[\x83\x5c];B[dd];W[ee])")
    scratch:write("c.sgf", "(;CA[GBK]SZ[5]C[\xff];B[ab])(;CA[SJIS]SZ[5]C[\x83\x5c];B[ac])")
    local stored = corpora.read({ scratch.folder }, 5, require("golua.migrate").read_records)
    assert.equal("a59c90b75a6ccd2a", corpora.combine(stored.keys))
    assert.same({ 5, 3 }, { #stored.keys, #corpora.read({ scratch.folder }, 5, sgf.games).keys })
  end)

  it("#long knows a study's records by a fingerprint of their very bytes", function()
    local scratch <close> = support.scratch()
    local study = "$G study experiments/multiagent_ga.lua --size 5 --generations 1 --records a.sgf --out s"
    local games = "(;SZ[5];B[aa])\r\n(;SZ[5];B[bb])\r\n"
    scratch:write("a.sgf", games)
    scratch:ok(study .. " --seeds 1")
    edit_checkpoint(scratch, "s/baseline/seed-1/checkpoint", function(checkpoint)
      checkpoint.first_format, checkpoint.settings.records.hash = 1, core.checksum(core.checksum(games))
    end)
    scratch:write("a.sgf", games .. "(;SZ[5];B[cc])")
    says(scratch:shell(study .. " --seeds 2").err, "another records")
    scratch:write("a.sgf", games)
    scratch:ok(study .. " --seeds 2")
  end)

  for _, name in ipairs { "format-1/runs/cfs", "format-2/runs/blueprints" } do
    it("#long takes the rows of " .. name .. " from its CSV files, unless their values have changed", function()
      local scratch <close> = stored_runs.copy(name)
      local resume, sound = ("$G %s --resume run"):format(stored_runs.COMMANDS[name]), scratch:read "run/metrics.csv"
      local rounded = sound:gsub("(%.%d%d)%d+", "%1")
      for _, case in ipairs {
        { "metrics.csv", rounded, "the last value of", "metrics-accepted.csv" },
        { "metrics.csv", sound:gsub("\n1,[^\n]*", ""), "the row of generation 1 is missing" },
        { "metrics.csv", sound .. "notes\n", "move any row of your own" },
        { "pretrain.csv", scratch:read("run/pretrain.csv"):sub(1, -3) .. "x", "no number" },
        { "pretrain.csv", scratch:read("run/pretrain.csv"):sub(1, -2) .. "1", "cut short" },
      } do
        local path = "run/" .. case[1]
        local before = scratch:read(path)
        scratch:write(path, case[2])
        says(scratch:shell(resume).err, table.unpack(case, 3))
        assert.equal(case[2], scratch:read(path))
        scratch:write(path, before)
      end
      scratch:ok "cp -r run accepted && rm accepted/metrics.csv"
      scratch:write("accepted/metrics-accepted.csv", rounded)
      scratch:ok((resume:gsub("run$", "accepted")))
      assert.is_nil(scratch:read("accepted/metrics.csv"):find "%.%d%d%d")
      scratch:write("run/metrics.csv", "\xef\xbb\xbf" .. sound:gsub("generation", '"%0"'):gsub("\n", "\r\n"))
      scratch:ok(resume)
      assert.equal(sound, scratch:read "run/metrics.csv")
    end)
  end
end)

describe("a stored study", function()
  it("keeps the defaults that it began with, in its new runs too", function()
    local scratch <close> = stored_runs.copy "format-2/runs/es"
    local seed = json.decode(scratch:read "run/run.json").seed
    scratch:ok(("mkdir -p s/baseline && mv run s/baseline/seed-%d"):format(seed))
    local study = ("$G study es.lua --seed %d --seeds 2 --generations 3 --out "):format(seed)
    scratch:ok(study .. "s && " .. study .. "s && " .. study .. "new")
    for folder, ranks in pairs { s = false, new = true } do
      for _, run in ipairs { seed, seed + 1 } do
        assert.equal(ranks, history.read(scratch:path(("%s/baseline/seed-%d"):format(folder, run))).settings.ranks)
      end
    end
  end)

  it("goes on with an arm whose setting has a new name", function()
    local scratch <close> = stored_runs.copy "format-2/runs/shared"
    edit_checkpoint(scratch, "run/checkpoint", function(checkpoint)
      checkpoint.settings.blueprints.given = 6
    end)
    local stored, flags = json.decode(scratch:read "run/run.json"), ""
    for _, name in ipairs { "size", "neurons", "shape_neurons", "senses", "monitor_games" } do
      flags = ("%s --%s %s"):format(flags, name:gsub("_", "-"), stored.settings[name])
    end
    scratch:ok(("mkdir -p s/blueprints=6 && mv run s/blueprints=6/seed-%d"):format(stored.seed))
    local arms = { { name = "blueprints=6", folder = "blueprints=6" } }
    scratch:write("s/study.json", json.encode { format = 2, arms = arms, seeds = { stored.seed } })
    local study = "$G study experiments/coevo_shared.lua --vary population=6 --seeds 2 --generations 8 --out s"
    study = ("%s --seed %d%s"):format(study, stored.seed, flags)
    scratch:ok(study .. " && " .. study)
    assert.same({ { name = "population=6", folder = "blueprints=6" } }, json.decode(scratch:read "s/study.json").arms)
    says(scratch:read "s/values.csv", "arm,seed,population,", ("\npopulation=6,%d,6,"):format(stored.seed))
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
