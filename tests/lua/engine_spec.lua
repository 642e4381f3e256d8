local golua = require "golua"
local support = require "tests.support"
local says = support.says

local function mock(arguments)
  return ("gtp:'%s' '%s/tests/support/engine.lua' %s"):format(support.program, support.root, arguments)
end

local function passer()
  return "pass"
end

describe("an outside engine", function()
  for fault, cause in pairs {
    silent = "did not answer in time (1.5 s) on 'genmove",
    exits = "exited on 'genmove black'; it last said: out of cheese",
    rubbish = "with 'hello there', which is not GTP",
    floods = "wrote a line that is too long",
    refuses_play = "refused 'play ",
    illegal = "chose an illegal move, B2: the point is occupied",
    off_board = "chose an illegal move, Z99",
    no_final_score = "refused 'final_score'",
  } do
    it("forfeits, by name, for the fault: " .. fault, function()
      local settings = { game = "go:size=3", games = 2, opening = 0, threads = 2 }
      settings.move_time = fault == "silent" and 0.1 or nil
      local result = golua.match(mock(fault), "novice", settings)
      assert.same({ 2, { 2, 0 } }, { result.forfeits, result.forfeits_by })
      says(result.forfeit_notes[1], "engine.lua' " .. fault, cause)
    end)
  end

  it("may resign, and is refused at once if there is no such program", function()
    assert.equal(2, golua.match("random", mock "resigns", { games = 2 }).wins)
    support.raises(function()
      golua.agent "gtp:no-such-engine --gtp"
    end, "there is no program 'no-such-engine'")
  end)

  it("has one process for each worker, and gets its arguments without a shell", function()
    local scratch <close> = support.scratch()
    local log = scratch:path "a b;$(c)*"
    assert.equal(0, golua.match(mock('logs "' .. log .. '"'), "random", { games = 12, threads = 2 }).forfeits)
    local processes, games = {}, 0
    for line in io.lines(log) do
      processes[#processes + 1], processes[line], games = not processes[line] and line or nil, true, games + 1
    end
    assert.is_true(games == 12 and #processes <= 2)
  end)

  it("does not outlive golua, and nor do its children", function()
    local scratch <close> = support.scratch()
    -- timeout puts itself in a process group of its own.
    local wrapped = mock("silent"):gsub("^gtp:", "%0timeout 100 ")
    for signal, spec in pairs { KILL = wrapped, INT = wrapped, TERM = mock "silent" } do
      scratch:ok(([[
        $G match %s random --games 2 &
        until pgrep -fx 'sleep 987'; do sleep 0.02; done
        kill -%s $!; wait
        while pgrep -fx 'sleep 987'; do sleep 0.02; done]]):format(support.word(spec), signal))
    end
    assert.equal(1, scratch:shell("pgrep -f 'engine.lua [s]ilent'").status)
  end)

  it("has its claims of dead stones weighed, and its concessions taken", function()
    local start = golua.diagram [[
      . X . X O . O
      X X X X O O O
      . O . X O . .
      X X X X O O O
      X X X X O . O
      . X . X O O O
      X X X X O . O ]]
    for arguments, points in pairs {
      [""] = { 25, 29.5 },
      ["claims B5"] = { 28, 28.5 },
      disputes = { 28, 28.5 },
      ["claims E1"] = { 25, 29.5 },
      ["claims B1"] = { 0, 56.5 },
    } do
      local played = golua.arena({ game = start, black = mock(arguments), white = passer }):get(1)
      assert.same(points, { played.points.black, played.points.white }, arguments)
    end
  end)

  it("can be golua itself, and then plays as its agent does", function()
    local scratch <close> = support.scratch()
    local served = ("gtp:'%s' gtp novice:seed=1"):format(support.program)
    local settings = { games = 2, game = "go:handicap=3,komi=0.5", sgf = scratch.folder }
    assert.equal(0, golua.match(served, "random", settings).forfeits)
    golua.match("novice:seed=1", "random", settings)
    local function moves(name)
      return select(2, golua.sgf.position(scratch:path(name))):moves()
    end
    assert.same(moves "game-0003.sgf", (moves "game-0001.sgf"))
  end)

  it("can be GNU Go, whose time is counted, and which follows any position it is shown", function()
    local result = golua.match("gnugo:level=1", "random", { games = 2, game = "go:size=7" })
    assert.same({ 2, true }, { result.wins, result.cpu_seconds[1] > result.cpu_seconds[2] })
    local agent = golua.agent "gnugo:level=1"
    local race = golua.diagram "...XO.. / XXXXOOO / OOOOXXX / OOOOXXX / .OOOXX. / XXXXOOO / ...XO.."
    agent:move(golua.game "go")
    assert.equal("A3", agent:move(race))
  end)
end)
