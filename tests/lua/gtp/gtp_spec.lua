local gnugo = require "tests.support.gnugo"
local golua = require "golua"
local new_server = require "tests.support.gtp"
local support = require "tests.support"

-- Starts a server. The result takes commands separated by semicolons, and returns the reply to the last.
local function serve(agent)
  local answer = new_server(golua.agent(agent or "novice"), golua.game "go", 1)
  return function(commands)
    local reply
    for command in commands:gmatch "[^;]+" do
      assert(not reply or reply:find "^=", reply)
      reply = answer(command)
      assert(reply:find "^[=?]" and reply:find "\n\n" == #reply - 1, reply)
    end
    return reply:sub(1, -3)
  end
end

describe("the GTP server", function()
  it("knows every command of the standard", function()
    local ask = serve()
    for command in ([[protocol_version name version known_command list_commands quit boardsize clear_board komi
      fixed_handicap place_free_handicap set_free_handicap play genmove undo time_settings time_left final_score
      final_status_list loadsgf reg_genmove showboard]]):gmatch "%S+" do
      assert.equal("= true", ask("known_command " .. command))
    end
    assert.same({ "= 2", "= false" }, { ask "protocol_version", ask "known_command x" })
  end)

  it("echoes ids, and puts up with comments, tabs, CR and blank lines", function()
    local scratch <close> = support.scratch()
    scratch:write("in", "\xef\xbb\xbf# hello\r\n\r\n 7\tNAME # who?\r\n8 nope\n9\nplay B e5\nplay b D4\nquit\nname\n")
    scratch:write("loud.lua", "print 'loading' return { move = function() io.write 'x' print(1) return 'pass' end }")
    local expected = "=7 golua\n\n?8 unknown command\n\n?9 unknown command\n\n= \n\n= \n\n= \n\n"
    assert.equal(expected, scratch:ok("$G gtp <in").out)
    assert.equal("= pass\n\n", scratch:ok("printf 'genmove w' | $G gtp loud.lua").out)
  end)

  it("fails in the standard's words, and carries on", function()
    local ask = serve()
    for _, case in ipairs {
      { "undo", "? cannot undo" },
      { "boardsize 26", "? unacceptable size" },
      { "fixed_handicap 10", "? invalid number of stones" },
      { "fixed_handicap 1", "? invalid number of stones" },
      { "set_free_handicap A1 a1", "? bad vertex list" },
      { "set_free_handicap A1 pass", "? bad vertex list" },
      { "play b A2; play b B1; play w B2; play w C1; play w A1; play b B2", "? illegal move" },
      { "boardsize 9 13", "? unacceptable size" },
      { "play b T19", "? illegal move" },
      { "fixed_handicap 2", "? board not empty" },
      { "play red A1", "? syntax error: argument 1 must be a colour, not 'red'" },
      { "play b", "? syntax error: argument 2 must be a vertex, and is missing" },
      { "komi 1e999", "? syntax error: argument 1 must be a number up to 1000, not '1e999'" },
      { "loadsgf /absent.sgf", "? cannot load file: cannot read /absent.sgf: No such file or directory" },
      { ("x"):rep(70000), "? syntax error: a line may have at most 65536 bytes" },
      { "undo; play b A1", "= " },
    } do
      assert.equal(case[2], ask(case[1]))
    end
  end)

  it("answers any line at all", function()
    local ask, rng, names = serve "random", golua.rng(1), {}
    for name in ask("list_commands"):gmatch "[%w_-]+" do
      if name ~= "printsgf" then
        names[#names + 1] = name
      end
    end
    local words = { "b", "w", "A1", "C3", "pass", "2", "5", "0", "-1", "dead", "99999999999999999999", "\xff", "%" }
    for _ = 1, 1500 do
      local line = { rng:choice(names), rng:choice(words), rng:choice(words), rng:choice(words) }
      assert.is_nil(ask(table.concat(line, " ", 1, rng:int(1, 4))):find "%.lua:%d")
    end
  end)

  it("places handicaps, which undo leaves alone", function()
    local ask = serve()
    assert.equal("= C3 G7", ask "fixed_handicap 2")
    assert.equal("? cannot undo", ask "genmove w; undo; undo")
    support.says(ask "clear_board; set_free_handicap A1 B2 C3; printsgf", "HA[3]")
    for size, stones in pairs { [19] = 12, [5] = 3, [8] = 5 } do
      local placed = ask(("boardsize %d; place_free_handicap %d"):format(size, stones))
      assert.equal(stones, select(2, placed:gsub("%u%d+", "")))
    end
  end)

  it("plays on after two passes, and out of turn", function()
    local ask = serve()
    assert.matches("^= %u%d$", ask "play b pass; play w pass; genmove w")
    assert.equal(ask "showboard", ask "reg_genmove w; showboard")
  end)

  it("counts without the dead stones, under the latest komi", function()
    local ask = serve()
    for row = 1, 9 do
      ask(("play b E%d; play w F%d"):format(row, row))
    end
    assert.same({ "= B+1.5", "= A1" }, { ask "play w A1; final_score", ask "final_status_list dead" })
    assert.same({ "= 0", "= " }, { ask "komi 9; final_score", ask "undo; final_status_list dead" })
    assert.equal(18, select(2, gnugo.sorted(ask "final_status_list alive"):gsub("%u", "")))
  end)

  it("loads a record up to a move, and can undo into it", function()
    local scratch <close> = support.scratch()
    local ask, path = serve(), scratch:write("a.sgf", "(;SZ[3]KM[2];B[aa];W[bb];B[cc])")
    assert.same({ "= white", "= black" }, { ask("loadsgf " .. path), ask("loadsgf " .. path .. " 3") })
    support.says(ask "undo; printsgf", "KM[2]", ";B[aa])")
    assert.equal("= white", ask("loadsgf " .. path .. " 99"))
    assert.equal("= white", ask("loadsgf " .. scratch:write("b.sgf", "(;SZ[3];B[aa];W[zz])") .. " 2"))
  end)

  it("hands the agent its share of the clock", function()
    local given
    local ask = serve {
      move = function(self)
        given = self.move_time
        return "resign"
      end,
    }
    assert.equal("= resign", ask "time_settings 300 30 5; time_left b 20 4; genmove b")
    assert.equal(5, given)
    ask "time_settings 0 1 0; genmove b"
    assert.is_nil(given)
  end)

  it("offers analysis commands that work", function()
    local ask = serve()
    for command in ask("gogui-analyze_commands"):gmatch "/[^/]+/([^\n]+)" do
      assert.matches("^=", ask(command))
    end
    support.says(ask "golua-heatmap", "COLOR #ff5000 C3", "LABEL C3 9")
    assert.equal(81, select(2, ask("golua-values"):gsub("[%d.]+", "")))
  end)
end)

describe("Fuegito's extensions", function()
  it("choose the game, and play it", function()
    local ask = serve()
    support.says(ask "list_games", "clobber")
    assert.equal("= mcts", ask "setgame tictactoe; getblack")
    assert.equal("= white", ask "setplayer b search alphabeta:depth=9; setsearch w greedy; play b b2; gettoplay")
    assert.same({ "? illegal move", "? it is white's turn" }, { ask "play b A1", ask "genmove b" })
    assert.same({ "= false", "= none" }, { ask "play w B1; endofgame", ask "getwinner" })
    assert.equal(ask "play b A1; play w C3; showboard", ask "undo; undo; redo; redo; showboard")
    assert.equal("= black", ask "genmove b; genmove w; genmove b; getwinner")
    assert.same({ "= true", "= B+1", "? cannot redo" }, { ask "endofgame", ask "final_score", ask "redo" })
    assert.same({ "? unknown command", "= false" }, { ask "komi 3", ask "known_command loadsgf" })
    support.says(
      ask "setgame clobber; boardsize 3 4; settings",
      "game clobber:cols=4,rows=3",
      "black depth 9",
      "white greedy"
    )
    support.says(ask "setplayer w novice", "plays only go")
    support.says(ask "setsearch w novice", "unknown search")
    assert.equal("= novice", serve() "setgame kolibrat; setgame go; getwhite")
  end)

  it("accept only its own size for a game whose board is fixed", function()
    local ask = serve "random"
    assert.same({ "= ", "? unacceptable size" }, { ask "setgame tictactoe; boardsize 3", ask "boardsize 4" })
    assert.same({ "= ", "? unacceptable size" }, { ask "boardsize 3 3", ask "boardsize 3 4" })
    assert.equal("? unacceptable size", ask "setgame hex; boardsize 5 7")
  end)

  it("expose a player's options, and its own commands", function()
    local scratch <close> = support.scratch()
    local ask = serve "alphabeta:depth=2"
    assert.same({ "= 3", "= 5" }, { ask "depth 3; depth white 5; depth black", ask "depth w" })
    support.says(ask "depth 0", "from 1 to 250")
    local path = scratch:write("mine.lua", [[return { options = { mood = "calm" }, move = function() return "pass" end,
      commands = { greet = function(self, pos, w) return self.options.mood .. w[1] .. pos:move_count() end } }]])
    assert.equal("= wild!0", ask("setplayer white " .. path .. "; mood wild; greet !"))
    support.says(ask "list_commands", "greet", "depth")
    support.says(ask "greet black", "no such command")
  end)
end)

describe("the server's clock", function()
  it("is never overstepped by a player who takes all it allows, whether or not it is told the time", function()
    for _, limits in ipairs { { 10, 0, 0 }, { 0, 5, 3 }, { 4, 6, 5 } } do
      local main, period, stones = table.unpack(limits)
      local clock, left, due = require "golua.gtp.clock"(), main, nil
      clock:set(main, period, stones)
      for _ = 1, 300 do
        local seconds = clock:allowance("black", 12)
        clock:spend("black", seconds)
        left = left - seconds
        if left < 0 and not due and stones > 0 then
          left, due = left + period, stones
        end
        assert.is_true(left > -1e-9)
        due = due and due - 1
        if due == 0 then
          left, due = period, stones
        end
      end
    end
  end)
end)
