local golua = require "golua"
local processes = require "tests.support.processes"
local support = require "tests.support"
local says = support.says

local function mock(arguments)
  return ("gtp:'%s' '%s/tests/support/engine.lua' %s"):format(support.program, support.root, arguments)
end

local function passer()
  return "pass"
end

-- An engine that waits for a child when it is asked for a move. It notes its parent, itself and that child.
local STUCK_ENGINE = [[
  touch pid-$PPID pid-$$
  while read -r command arguments; do
    if [ "$command" = genmove ]; then
      sleep 60 &
      touch pid-$! stuck
      wait
    fi
    printf '= \n\n'
  done]]

-- An engine that passes, and logs its commands. Its arguments are the optional commands that it lists and accepts.
-- It lists "!NAME" as NAME but refuses it, and with "unlisted" it lists nothing.
local LOGGING_ENGINE = [[
  while read -r command arguments; do
    echo "$command $arguments" >>"${0%/*}/log"
    case "$command: $* " in
      list_commands:*" unlisted "*) printf '? unknown command\n\n' ;;
      list_commands:*) printf '= play\n%s\n\n' "$(printf '%s\n' genmove "$@" | tr -d '!')" ;;
      genmove:*) printf '= pass\n\n' ;;
      boardsize:* | clear_board:* | komi:* | play:* | *" $command "*) printf '=\n\n' ;;
      *) printf '? unknown command\n\n' ;;
    esac
  done]]

-- The commands with which a game is set up, after the board is cleared.
local function setup_of(commands, game)
  local scratch <close> = support.scratch()
  local engine = ("gtp:sh '%s' %s"):format(scratch:write("engine.sh", LOGGING_ENGINE), commands)
  golua.agent(engine):move(type(game) == "string" and golua.game(game) or game)
  return (scratch:read("log"):match("list_commands \n(.-)\ngenmove"):gsub("\n", "; "))
end

describe("an honest engine", function()
  it("#long has its own time for loading, at its start or when it learns the board's size", function()
    local scratch <close> = support.scratch()
    scratch:write("engine.sh", LOGGING_ENGINE)
    scratch:write("late.sh", "sleep 5.3; exec sh ./engine.sh")
    scratch:write("lazy.sh", "read -r size; echo '='; echo; sleep 5.3; exec sh ./engine.sh")
    scratch:ok [[
      $G match 'gtp:sh late.sh' random --games 1 --move-time 0.01 --game go:size=3 >late &
      $G match 'gtp:sh lazy.sh' random --games 1 --move-time 0.01 --game go:size=3 >lazy
      wait]]
    says(scratch:read "late", "forfeits     0 by")
    says(scratch:read "lazy", "forfeits     0 by")
    local hurried = scratch:shell "GOLUA_LOAD_TIME=0.1 $G match 'gtp:sh late.sh' random --games 1"
    assert.equal(1, hurried.status)
    says(hurried.err, "did not load in time (0.1 s, set by GOLUA_LOAD_TIME) on 'boardsize 9'")
    says(scratch:shell("GOLUA_LOAD_TIME=soon $G match 'gtp:sh late.sh' random").err, "must be a number of seconds")
  end)

  it("need not be able to score", function()
    for _, fault in ipairs { "no_final_score", "cannot_score" } do
      local result = golua.match(mock(fault), "novice", { game = "go:size=5,komi=0.5,max_moves=12", games = 2 })
      assert.same({ 0, 2 }, { result.forfeits, result.losses })
    end
  end)

  it("is told the rules by the commands that it has", function()
    local kata = 'kata-set-rules {"friendlyPassOk":false,"hasButton":false,"ko":"%s","scoring":"%s","suicide":%s,'
      .. '"tax":"%s","whiteHandicapBonus":"0"}; komi 7.5'
    assert.equal(kata:format("POSITIONAL", "AREA", false, "NONE"), setup_of("kata-set-rules", "go"))
    local other = "go:ko=simple,scoring=territory,suicide=true"
    assert.equal(kata:format("SIMPLE", "TERRITORY", true, "SEKI"), setup_of("kata-set-rules", other))
    for rules, name in pairs {
      ["ko=positional"] = "chinese",
      ["ko=situational"] = "aga",
      ["suicide=true"] = "new_zealand",
      ["scoring=territory"] = "japanese",
    } do
      assert.equal("kgs-rules " .. name .. "; komi 7.5", setup_of("kgs-rules", "go:" .. rules))
    end
    assert.equal("komi 7.5", setup_of("", "go"))
    assert.matches("^kgs%-rules chinese; kata%-set%-rules .*; komi 7.5$", setup_of("unlisted", "go"))
  end)

  it("has the rule named, if its own rules differ", function()
    local function forfeit(arguments, start)
      local batch = { game = start, black = mock(arguments), white = passer, forfeits = true }
      return golua.arena(batch):get(1).forfeit
    end
    local suicide = "A1 B1 pass B2 pass A3"
    says(forfeit("plays A2", support.after("go:size=4", suicide)), "have suicide=true, but this game has suicide=false")
    assert.not_matches("rules", forfeit("plays B2", support.after("go:size=4", suicide)))

    local cycle = support.after("go:size=2", "A1 B2 B1 A2 A1 B1")
    says(forfeit("plays A1", cycle), "have ko=simple, but this game has ko=positional")

    local scratch <close> = support.scratch()
    local strict = scratch:write("strict.sh", [[
      while read -r line; do
        if [ "$line" = "play black A2" ]; then printf '? illegal move\n\n'; else printf '= pass\n\n'; fi
      done]])
    local pos = support.after("go:size=4,suicide=true", suicide .. " A2 D4")
    support.raises(function()
      golua.agent("gtp:sh '" .. strict .. "'"):move(pos)
    end, "refused 'play black A2'", "have suicide=false, but this game has suicide=true")
  end)

  it("gets a handicap as one, and a komi that makes its count golua's", function()
    local game, placed = "go:handicap=2,komi=0.5", "komi 0.5; set_free_handicap C3 G7"
    assert.equal(placed .. "; komi -1.5", setup_of("set_free_handicap", game))
    assert.equal(placed, setup_of("set_free_handicap", game .. ",scoring=territory"))
    local aga = setup_of("set_free_handicap kgs-rules", game .. ",ko=situational")
    assert.equal("kgs-rules aga; " .. placed .. "; komi -0.5", aga)
    assert.matches("}; " .. placed .. "$", setup_of("set_free_handicap kgs-rules kata-set-rules", game))

    assert.equal("komi 0.5; play black C3; play black G7", setup_of("", game))
    -- Under these rules Pachi gives points for a handicap, and other engines do not.
    local suicide = setup_of("set_free_handicap kgs-rules", game .. ",suicide=true")
    assert.equal("kgs-rules new_zealand; komi 0.5; play black C3; play black G7", suicide)
    assert.equal(placed .. "; play black C3; play black G7", setup_of("!set_free_handicap", game))
    local problem = golua.diagram "X.X / ... / O.."
    problem:set_turn "white"
    assert.not_matches("handicap", setup_of("set_free_handicap", problem))
  end)

  it("stays at its level under a clock, if it is GNU Go", function()
    local function moves(move_time)
      local batch = { game = "go:max_moves=30", black = "gnugo:level=1", white = "novice", move_time = move_time }
      return golua.arena(batch):get(1).moves
    end
    assert.same(moves(nil), moves(1000))
  end)
end)

describe("an outside engine", function()
  for fault, cause in pairs {
    silent = "did not answer in time (1.5 s) on 'genmove",
    exits = "exited on 'genmove black'; it last said: out of cheese",
    rubbish = "with 'hello there', which is not GTP",
    floods = "wrote a line that is too long",
    refuses_play = "refused 'play ",
    illegal = "chose an illegal move, B2: the point is occupied",
    off_board = "chose an illegal move, Z99",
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
    local counted = scratch:write("counted.sh", ': >"${0%/*}/pid-$$"; exec "$@"')
    local engine = ("gtp:sh '%s' %s"):format(counted, mock('logs "' .. log .. '"'):sub(#"gtp:" + 1))
    assert.equal(0, golua.match(engine, "random", { games = 12, threads = 2 }).forfeits)
    assert.equal(12, select(2, support.read(log):gsub("\n", "")))
    local count = processes.count(scratch)
    assert.is_true(count == 1 or count == 2)
  end)

  -- timeout puts itself in a process group of its own.
  for signal, wrapper in pairs { KILL = "timeout 100", INT = "timeout 100", TERM = "" } do
    it("does not outlive golua, and nor do its children, after SIG" .. signal, function()
      local scratch <close> = support.scratch()
      scratch:write("stuck.sh", STUCK_ENGINE)
      scratch:ok(([[
        $G match 'gtp:%s sh stuck.sh' random --games 2 &
        touch pid-$!
        until [ -e stuck ]; do sleep 0.02; done
        kill -%s $!]]):format(wrapper, signal))
      processes.assert_ended(scratch, 3)
    end)
  end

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
