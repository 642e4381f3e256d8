local browse = require "tests.support.browser"
local golua = require "golua"
local history = require "golua.run.report.history"
local support = require "tests.support"
local says = support.says

local SMALL = "$G $JOB --size 5 --neurons 100 --blueprints 6 --pretrain 0 --generations 4 --monitor-every 1 "
local HOSTILE = [[<img src=x><b>"'&</script>]]

local function operate(scratch, report)
  return browse(scratch, report, "tests/browser/controls.js")
end

-- Relative luminance, as WCAG defines it.
local function luminance(colour)
  local sum, weights = 0, { 0.2126, 0.7152, 0.0722 }
  for level in colour:gmatch "%d+" do
    sum = sum + table.remove(weights, 1) * ((level / 255 + 0.055) / 1.055) ^ 2.4
  end
  return sum + 0.05
end

describe("a report in a browser", function()
  it("steps through games, reads out charts, hides lines and changes theme", function()
    local scratch <close> = support.scratch()
    scratch:ok(SMALL .. "--seed 1 --out run")
    local seen = operate(scratch, "run/report.html")

    local black, white =
      golua.agent(scratch:path "run/best-black.agent"), golua.agent(scratch:path "run/best-white.agent")
    local moves, pos =
      golua.arena({ game = black.game, black = black, white = white }):get(1).moves, golua.game(black.game)
    local stones = 0
    for _, move in ipairs(moves) do
      pos:play(move)
    end
    for _, chain in ipairs(pos:chains()) do
      stones = stones + #chain.stones
    end
    assert.same({ stones, 0, 2, 1 }, { seen.opened[2], seen.first[2], seen.second[2], seen.slid[2] })
    says(seen.second[1], "2. White " .. moves[2])
    assert.same(seen.opened, seen.last)
    assert.are_not.same(seen.opened, seen.other)
    assert.same({ seen.other[1]:match "^%d+" - 1, 1 }, { tonumber(seen.left[1]:match "^%d+"), seen.left[2] })

    local score = history.read(scratch:path "run").columns.black_novice_score[4]
    assert.equal("Score against novice", seen.readout[1])
    assert.near(score, tonumber(seen.readout[2]:match "Black: (%S+) at 4"), 0.02)
    assert.equal("rgb(0, 114, 178)", seen.saved[1])
    says(seen.saved[2], "run,seed,phase,side,metric,generation,value\n", ("black,novice_score,4,%g\n"):format(score))
    says(seen.saved[3], "Score against novice", "Black", "White", "even, at 12.5")
    says(seen.matrix, "Black wins", "White, narrowly", "drawn")
    says(seen.kept, '"off":["White"]', '"theme":"dark"')
    assert.is_true(seen.alike)
    assert.is_true(seen.lines[1] > 8 and seen.fewer[1] == 0)
    assert.is_true(luminance(seen.light[2]) / luminance(seen.light[1]) > 7)
    assert.is_true(luminance(seen.dark[1]) / luminance(seen.dark[2]) > 7)
    assert.equal(0, seen.requests)
  end)

  it("sets runs side by side, and keeps users' text as text", function()
    local scratch <close> = support.scratch()
    scratch:write("watch.lua", ("return function() return { [%q] = 1 } end"):format(HOSTILE))
    local game = support.read("tests/support/nim.lua"):gsub('%("o"%):rep%(state.heap%)', ("%q"):format(HOSTILE))
    scratch:write(
      "game.lua",
      (game:gsub("return game\n$", "function game.inputs(_, s) return { s.heap } end return game"))
    )
    local job = SMALL:gsub("%-%-size 5", "--game game.lua --monitor watch.lua --test-players 2")
    scratch:ok(job .. "--seed 1 --out one && " .. job .. "--seed 2 --out '<b>two'")
    scratch:ok "$G report one '<b>two' --game game.lua"
    local seen = operate(scratch, "report.html")
    assert.same({ 0, 2, 1 }, { seen.intruders, seen.lines[2], seen.fewer[2] })
    says(seen.text, HOSTILE, "<b>two")
    says(seen.picture, HOSTILE)
  end)

  it("saves every row of a long run, as golua export writes them", function()
    local scratch <close> = support.scratch()
    scratch:write(
      "long.lua",
      [[return golua.experiment { start = function() end, step = function(_, ctx)
      return { ["λ"] = ctx.rng:float() } end }]]
    )
    scratch:ok "$G long.lua --generations 1000 --out run && $G export run"
    local seen = browse(scratch, "run/report.html", "tests/browser/reading.js")
    assert.equal("λ.csv", seen.file)
    assert.equal(1001, select(2, seen.saved:gsub("\n", "")))
    says(scratch:read "run/export/metrics.csv", seen.saved)
  end)

  it("stops saying that a killed run is under way", function()
    local scratch <close> = support.scratch()
    scratch:write(
      "killed.lua",
      [[return golua.experiment { start = function() end, step = function(_, ctx)
      os.execute(ctx.generation == 1 and "sleep 1.05" or "kill -KILL $PPID") end }]]
    )
    scratch:shell "$G killed.lua --generations 3 --out run"
    says(browse(scratch, "run/report.html", "tests/browser/reading.js").status, "under way")
    scratch:write("later.html", (scratch:read("run/report.html"):gsub('data%-due="%d+"', 'data-due="1"')))
    says(browse(scratch, "later.html", "tests/browser/reading.js").status, "no news since", "killed")
  end)

  it("fits a phone, with sixteen arms or thirty entrants", function()
    local scratch <close> = support.scratch()
    local vary = "--vary mutation=0.01,0.02,0.03,0.04 --vary fitness=cfs,cfsa,cfs_score,cfsa_score "
    scratch:ok(SMALL:gsub("^$G", "$G study") .. vary .. "--monitors opening --seeds 2 --out study")
    local seen = browse(scratch, "study/report.html", "tests/browser/reading.js")
    assert.same({ 0, 16 }, { seen.overflow, seen.colours })
    assert.is_true(seen.lettering >= 11 and seen.legend < 0.35)

    scratch:ok "mkdir class"
    for i = 1, 30 do
      local agent = ("return { move = function(_, pos, rng) print(%q) return rng:choice(pos:moves()) end }"):format(
        HOSTILE
      )
      scratch:write(("class/<b>a student with a long name %d.lua"):format(i), agent)
    end
    scratch:ok "$G tournament class --game hex:size=3 --games 2 --out class.out"
    seen = browse(scratch, "class.out/report.html", "tests/browser/reading.js")
    assert.same({ 0, 0 }, { seen.overflow, seen.intruders })
    assert.is_true(seen.lettering >= 11)
    says(seen.text, HOSTILE, "<b>a student with a long name 30.lua")
    assert.equal(seen.row:match "%. (.*)" .. " (Black)", seen.game:match "^.-%(Black%)")
  end)
end)
