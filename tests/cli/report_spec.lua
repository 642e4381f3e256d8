-- What pages say of runs and studies, and what golua export writes.
local csv = require "golua.internal.csv"
local golua = require "golua"
local history = require "golua.run.report.history"
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

-- Its `height` is about `gain`. Its `flat` is 0 for every seed, but in generation 3.
local TOY = [[return golua.experiment {
  settings = { generations = 5, gain = 1, way = "higher", label = "" },
  start = function() end,
  step = function(_, ctx)
    ctx:describe("height", { title = "How tall", better = ctx.settings.way })
    local noise = golua.rng(ctx.settings.seed, ctx.settings.label, ctx.generation):normal()
    local flat = ctx.generation == 3 and ctx.settings.seed or 0
    return { height = ctx.settings.gain + noise / 10, flat = flat, mean_score = 1, total_wins = 2, step = 3 }
  end,
}]]

local function rows_of(scratch, name)
  local rows, heading = {}, nil
  for line in csv.lines(scratch:path(name)) do
    local cells = csv.split(line)
    heading, rows[#rows + 1] = heading or cells, heading and {}
    for i, cell in ipairs(#rows > 0 and cells or {}) do
      rows[#rows][heading[i]] = tonumber(cell) or cell
    end
  end
  return rows
end

describe("a study's page", function()
  it("begins with the terminal's answer and tables, which golua export gives too", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    local study = "$G study toy.lua --vary gain=1,2,0 --vary label=a,b --seeds 4 --window 2-5 --out s"
    local out = scratch:ok(study).out
    for _, page in ipairs { scratch:read "s/report.html", scratch:ok "$G report s" and scratch:read "s/report.html" } do
      assert.matches("^gain=2,label=. is clearly better than gain=1,label=a%.$", page:match "<h2>(.-)</h2>")
      says(out, page:match "<h2>(.-)</h2>", "2 came out clearly better and 2")
      local intervals = 0
      for interval in out:gmatch "%S+ %(%S+ to %S+%)" do
        says(page, interval)
        intervals = intervals + 1
      end
      assert.is_true(intervals > 11)
    end
    scratch:ok "$G export s"
    local exported, number = rows_of(scratch, "s/export/comparison.csv"), 0
    for line in scratch:ok(study .. " --json").out:gmatch "[^\n]+" do
      local row, own = json.decode(line), exported[number + 1]
      local interval = row.difference and row.difference.interval or {}
      assert.same({ row.arm, row.mean, interval[2] }, { own.arm, own.mean, tonumber(own.difference_high) })
      number = number + 1
    end
    assert.equal(#exported, number)

    says(
      scratch:ok("$G study toy.lua --vary gain=1,2 --way lower --out low").out,
      "gain=1 is clearly better than gain=2"
    )
    says(scratch:ok("$G study toy.lua --vary label=a,b --out same").out, "Neither arm is clearly better")
    says(scratch:ok("$G study toy.lua --vary gain=1,2 --seeds 1 --out one").out, "One seed cannot show")
    says(
      support.read(golua.report({ scratch:path "low", scratch:path "one" }, { out = scratch:path "two.html" })),
      "one: gain=2"
    )
  end)

  it("says what it has compared, and keeps its answer when a command is refused", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    local study = "$G study toy.lua --generations 3 --out s --metric "
    says(scratch:ok(study .. "flat --since 1").out, "The mean change in flat of baseline is 3.0", "has clearly risen")
    says(scratch:shell(study .. "flta").err, "did you mean 'flat'")
    says(scratch:read "s/report.html", "The mean change in flat")
    local sparse = "$G study $JOB --size 4 --neurons 50 --blueprints 4 --pretrain 0 --monitors judge --generations 5 "
    says(scratch:ok(sparse .. "--seeds 1 --out t").out, "from as early as generation 1", "too short to judge")
  end)

  it("has bands of no width where the seeds agree, and clips those that leave the chart", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    scratch:ok "$G study toy.lua --seeds 2 --out s"
    local chart, heights = scratch:read("s/report.html"):match "<h3>flat</h3>(.-)</figure>", {}
    for y in chart:match('overflow="hidden".-points="(.-)"'):gmatch ",(%S+)" do
      heights[#heights + 1] = tonumber(y)
    end
    assert.same({ 168, 168, 168, 168 }, { heights[1], heights[2], heights[9], heights[10] })
    assert.is_true(#heights == 10 and heights[3] > 168 and heights[8] < 0)
  end)

  it("#long is live while the study runs or is extended, and says when it has stopped", function()
    local scratch <close> = support.scratch()
    scratch:write(
      "slow.lua",
      [[return golua.experiment { settings = { generations = 2 }, start = function() end,
      step = function(_, ctx)
        local at = ctx.settings.seed .. "-" .. ctx.generation
        os.execute(at == "2-1" and "sleep 1.1" or "cp s/report.html " .. at .. ".html 2>/dev/null")
        assert(at ~= "2-3")
        return { x = ctx.settings.seed }
      end }]]
    )
    local study = "$G study slow.lua --seeds 2 --side-by-side 1 --out s"
    scratch:ok(study)
    says(scratch:read "2-2.html", 'http-equiv="refresh"', "under way, with 1 of 2 runs done")
    says(scratch:read "s/report.html", "had finished, with 2 of 2")
    assert.equal(1, scratch:shell(study .. " --generations 3").status)
    says(scratch:read "1-3.html", "under way, with 0 of 2 runs done")
    says(scratch:read "s/report.html", "had stopped before its end, with 1 of 2", "seed 2</a>: unfinished")
  end)
end)

describe("a run's page", function()
  it("#long gives its true state, whether it runs, fails, is killed or is resumed", function()
    local scratch <close> = support.scratch()
    scratch:write(
      "slow.lua",
      [[return golua.experiment { settings = { generations = 2 }, start = function() end,
      step = function(_, ctx)
        local look = "cp run/report.html live.html; $G report run --out asked.html"
        os.execute(ctx.generation == 1 and "sleep 1.05" or look)
        assert(ctx.generation == 1 or io.open "mended")
        os.execute(ctx.generation == 3 and "kill -KILL $PPID" or "true")
        return { height = 1 }
      end }]]
    )
    assert.equal(1, scratch:shell("$G slow.lua --out run").status)
    says(scratch:read "live.html", 'http-equiv="refresh"', "under way, at generation 1", "height", os.date "!at %Y-")
    says(scratch:read "asked.html", "under way")
    says(scratch:read "run/report.html", 'http-equiv="refresh"', "stopped before its end")
    scratch:ok "touch mended; $G slow.lua --resume run"
    says(scratch:read "live.html", "under way")
    assert.is_nil(scratch:read("run/report.html"):find 'http%-equiv="refresh"')
    scratch:shell "$G slow.lua --resume run --generations 3; $G report run"
    says(scratch:read "run/report.html", "stopped before its end, at generation 2")
  end)

  it("has captions only for the metrics that have been described", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    scratch:ok "$G toy.lua --out run; $G report run"
    local page = scratch:read "run/report.html"
    assert.equal("How tall", page:match "<h3>(.-)</h3>")
    for _, name in ipairs { "mean_score", "total_wins", "step" } do
      assert.equal("", page:match("<h3>" .. name .. "</h3>.-<figcaption>(.-)</figcaption>"))
    end
    says(scratch:shell("$G toy.lua --way up --out other").err, "better must be")
  end)

  it("draws Othello from the top, and Hex in hexagons", function()
    local boards = require "golua.play.page.board"
    local function centres(spec, ...)
      local drawn, found = boards.draw(assert(boards.of(golua.game(spec))), "", tostring).source, {}
      for i, point in ipairs { ... } do
        found[i] = drawn:match('data%-point="' .. point .. '" transform="translate%((.-)%)')
      end
      return found
    end
    assert.same({ "0.5 8.5", "8.5 0.5" }, centres("go", "A1", "J9"))
    assert.same({ "0.5 0.5", "7.5 7.5" }, centres("othello", "A1", "H8"))
    assert.same({ "0.5 0.58", "1 1.446", "8.5 0.58" }, centres("hex", "A1", "A2", "I1"))
  end)
end)

describe("golua export", function()
  it("writes every value that a run recorded, and all else that its report draws", function()
    local scratch <close> = support.scratch()
    scratch:ok(support.small_job .. "--size 4 --generations 12 --seed 3 --out '=run' && $G export '=run' --out t")
    local run, left = history.read(scratch:path "=run"), 0
    for _, row in ipairs(rows_of(scratch, "t/metrics.csv")) do
      local columns = row.phase == "evolve" and run.columns or run.pretraining
      local column = columns[row.side == "" and row.metric or row.side .. "_" .. row.metric]
      assert.same({ "'=run", 3, column[row.generation] }, { row.run, row.seed, row.value })
      column[row.generation] = nil
    end
    for _, columns in ipairs { run.columns, run.pretraining } do
      for _, column in pairs(columns) do
        left = left + (next(column) and 1 or 0)
      end
    end
    assert.equal(0, left)
    local stages, exported = run.strength.stages, rows_of(scratch, "t/strength.csv")
    assert.same({ #stages, stages[#stages].elo }, { #exported, exported[#exported].elo })
    assert.same({ 144, 3 }, { #rows_of(scratch, "t/champions.csv"), #rows_of(scratch, "t/known_players.csv") })
    for _, name in ipairs { "lines", "openings", "games", "verdicts", "settings" } do
      assert.is_true(#rows_of(scratch, "t/" .. name .. ".csv") > 0, name)
    end
  end)

  it("replaces only its own files", function()
    local scratch <close> = support.scratch()
    scratch:write("toy.lua", TOY)
    scratch:ok "$G toy.lua --out run; $G export run; $G toy.lua --resume run --generations 6; $G export run"
    says(scratch:read "run/export/metrics.csv", "height,6,")
    says(scratch:shell("$G export run --out run").err, "run/metrics.csv is not as an export left it")
    scratch:write("run/export/lines.csv", "mine")
    says(scratch:shell("$G export run").err, "lines.csv is not as")
    assert.equal("mine", scratch:read "run/export/lines.csv")
  end)
end)
