-- GTP as Go's servers and graphical boards use it.
local golua = require "golua"
local new_server = require "golua.gtp.server"
local new_session = require "golua.gtp.session"
local support = require "tests.support"
local whole_replies = require "tests.support.gtp"
local says = support.says

-- Gives the reply to the last of some commands, which are separated by semicolons.
local function serve(agent, channel)
  local player, start = golua.agent(agent or "novice"), golua.game "go"
  local answer = channel and new_server(new_session(player, start, 1), channel) or whole_replies(player, start, 1)
  return function(commands)
    local reply
    for command in commands:gmatch "[^;]+" do
      assert(not reply or reply:find "^=", reply)
      reply = answer(command)
    end
    return (reply:gsub("\n\n$", ""))
  end
end

-- Black has the left five columns, and White the right four.
local WALLS = ""
for y = 1, 9 do
  WALLS = WALLS .. ("play w F%d;play b E%d;"):format(y, y)
end

describe("counting over GTP", function()
  it("gives White for a handicap what the rules do, whenever they are named", function()
    local game = "set_free_handicap C3 C7;" .. WALLS
    assert.equal("= W+0.5", serve()(game .. "final_score"))
    assert.equal("= W+0.5", serve()(game .. "komi 7.5;final_score"))
    assert.equal("= B+0.5", serve()("kgs-rules aga;" .. game .. "final_score"))
    assert.equal("= B+1.5", serve()(game .. "kgs-rules new_zealand;final_score"))
    assert.equal("= B+1.5", serve()(game .. "clear_board;" .. WALLS .. "final_score"))
    assert.equal("= W+0.5", serve()(game .. "kgs-rules japanese;final_score"))
    local exact = 'kata-set-rules {"scoring":"AREA","whiteHandicapBonus":"0"};'
    assert.equal("= B+1.5", serve()(exact .. game .. "final_score"))
    says(serve() "kgs-rules klingon", "? unknown rules")
  end)

  it("counts a record by its rules, and lists a seki", function()
    local scratch <close> = support.scratch()
    local pos = golua.diagram(".X.O.OX/XXXOOOX/OOOXXXX/..OX.../OOOXXXX/.O.OX../OOOOX..", { komi = 0 })
    local path = scratch:write("a.sgf", (golua.sgf.format(pos):gsub("XG%b[]", ""):gsub("Chinese", "Japanese Rules")))
    local ask = serve()
    assert.equal("= B+3", ask("loadsgf " .. path .. ";final_score"))
    assert.equal("= A6 B6 C6 B7\nD6 E6 F6 D7 F7", ask "final_status_list seki")
    assert.is_nil(ask("final_status_list alive"):find "A6")
  end)

  it("refuses rules that it would not follow, and keeps those that it had", function()
    local ask = serve()
    for rules, cause in pairs {
      ["aga-button"] = "a button",
      ["ancient-territory"] = "a tax",
      ["stone-scoring"] = "unknown rules",
      ['{"scoring":"AREA","tax":"ALL"}'] = "tax=all",
      ['{"tax":"SEKI"}'] = "tax=seki",
      ['{"scoring":"TERRITORY","tax":"NONE"}'] = "tax=none",
      ['{"scoring":"TERRITORY","whiteHandicapBonus":"N"}'] = "a handicap",
      ['{"ko":"SIMPLE", "hasButton":true}'] = "hasbutton=true",
      ['{"ko":"SPIGHT"}'] = "ko=spight",
      ['{"ko":"SIMPLE","komi":3}'] = "komi=3",
      ['{"ko":'] = "unknown rules",
      koSIMPLEscoreAREAtaxNONEsui0button1 = "button=1",
    } do
      says(ask("kata-set-rules " .. rules), "? ", cause)
    end
    assert.equal("= game go", ask("settings"):match "[^\n]*")
    local exact = '{"ko":"SIMPLE","scoring":"TERRITORY","tax":"SEKI","hasButton":false,"friendlyPassOk":true}'
    says(ask("kata-set-rules " .. exact .. ";settings"), "ko=simple", "scoring=territory")
  end)

  it("gives a record the komi that it has everywhere else", function()
    local scratch <close> = support.scratch()
    for _, root in ipairs { "", "RU[Chinese]", "HA[2]AB[bb][bh]", "HA[2]AB[bb][bh]RU[AGA]KM[6½]" } do
      local path = scratch:write("a.sgf", "(;SZ[9]" .. root .. "AB[ea:ei]AW[fa:fi])")
      local black, white = golua.sgf.position(path):score()
      assert.equal(("= B+%g"):format(black - white), serve()("loadsgf " .. path .. ";final_score"))
    end
  end)

  it("prints a record under the rules that it was told", function()
    says(serve() "kgs-rules aga;fixed_handicap 4;printsgf", "RU[AGA]", "KM[7.5]", "HA[4]")
    says(serve() "kgs-rules new_zealand;fixed_handicap 4;printsgf", "RU[NZ]", "KM[7.5]")
  end)

  it("keeps a large free handicap off the first line", function()
    local stones = serve() "place_free_handicap 18"
    assert.equal(18, select(2, stones:gsub("[B-H][2-8]", "")))
    assert.equal(80, select(2, serve()("place_free_handicap 80"):gsub("%a%d", "")))
  end)
end)

describe("play", function()
  local KO = "play b A2;play b B1;play w B2;play w C1;play w A1;"

  it("accepts a move that breaks the rules of ko or suicide, which genmove does not make", function()
    local ask = serve(function(pos)
      return pos:copy():play "B1" and "B1" or "pass"
    end)
    assert.equal("= pass", ask(KO .. "reg_genmove b"))
    assert.equal("= ", ask "play b B1;play w A1;undo;undo;redo;redo")
    assert.equal("= ", ask "clear_board;play w A2;play w B2;play w C1;play b A1;play b B1;play b A1")
  end)

  it("refuses a move on a stone, and a lone stone's suicide", function()
    assert.equal("? illegal move", serve() "play b E5;play w E5")
    assert.equal("? illegal move", serve() "play w A2;play w B1;play b A1")
  end)

  it("is redone as a record had it, and a record's text never reaches the controller as control codes", function()
    local scratch <close> = support.scratch()
    local ask, path = serve(), scratch:write("a.sgf", "(;SZ[9];B[ee];W[ee])")
    assert.equal("= E5", ask("loadsgf " .. path .. ";undo;redo;final_status_list alive"))
    assert.is_nil(ask("loadsgf " .. scratch:write("b.sgf", "(;KM[\27c\u{9b}])")):find "[\27\x9b]")
  end)
end)

describe("the commands of KGS and Quarry", function()
  it("capture dead stones before passing", function()
    local ask = serve(function()
      return "pass"
    end)
    assert.equal("= pass", ask(WALLS .. "play b B2;play b B8;play b C5;play w D9;genmove b"))
    for _ = 1, 2 do
      assert.truthy(ask("kgs-genmove_cleanup b"):find "^= [CD][89]$")
    end
    assert.equal("= pass", ask "kgs-genmove_cleanup b")
  end)

  it("set each kind of clock", function()
    local allowed
    local ask = serve {
      move = function(self)
        allowed = self.move_time
        return "pass"
      end,
    }
    for commands, seconds in pairs {
      ["byoyomi 0 30 5"] = 30,
      ["byoyomi 60 30 5;time_left b 30 4"] = 30,
      ["canadian 0 100 25"] = 4,
      none = false,
    } do
      ask("kgs-time_settings " .. commands .. ";reg_genmove b")
      assert.equal(seconds, allowed or false)
    end
    ask "kgs-time_settings absolute 400;reg_genmove b"
    assert.is_true(allowed > 1 and allowed < 20)
    says(ask "kgs-time_settings fischer 1 2", "? syntax error")
  end)

  it("start the game that Quarry asks for", function()
    local ask = serve()
    says(ask "list_games", "= Go\n")
    assert.equal("= ", ask "set_game Go;boardsize 19;setgame Go")
  end)
end)

describe("live analysis", function()
  -- The lines of a reply, when the next command arrives after `count` of them.
  local function listen(commands, count)
    local sent = {}
    local channel = {
      write = function(text)
        sent[#sent + 1] = text
        return true
      end,
      input_ready = function()
        return #sent >= count
      end,
    }
    local rest = serve("novice", channel)(commands)
    sent[#sent + 1] = rest
    return sent
  end

  it("begins at once, grows, and ends with a blank line", function()
    local sent = listen("7 lz-analyze 0", 4)
    assert.same({ "=7\n", "\n" }, { sent[1], sent[5] })
    assert.truthy(sent[2]:find "^info move %u%d visits %d+ winrate %d+ prior %d+ lcb %d+ order 0 pv %u%d")
    assert.is_true(#sent[4] > #sent[2])
  end)

  it("speaks for the colour that is named, with ownership from the top left", function()
    for colour, sign in pairs { b = 1, w = -1 } do
      local line = listen(WALLS .. "komi -20;kata-analyze " .. colour .. " interval 0 ownership true maxmoves 1", 2)[2]
      local owners = {}
      for share in line:match("ownership (.*)"):gmatch "%S+" do
        owners[#owners + 1] = sign * tonumber(share)
      end
      assert.is_true(#owners == 81 and owners[5] > 0.5 and owners[6] < -0.5)
      assert.is_true(sign * (line:match "winrate (%S+)" - 0.5) > 0 and sign * line:match "scoreLead (%S+)" > 0)
      assert.equal(1, select(2, line:gsub("info", "")))
    end
  end)

  it("keeps to the moves that are allowed, and refuses what it does not know", function()
    assert.equal("A1", listen("lz-analyze 0 allow b A1 1", 2)[2]:match "^info move (%w+).*pv %1[^i]*$")
    says(serve() "lz-analyze purple", "? syntax error")
  end)

  it("takes Leela Zero's ranges, and adds up the lists that are allowed", function()
    local function searched(restriction)
      local moves = {}
      for move in listen("lz-analyze b 0 " .. restriction, 3)[3]:gmatch "info move (%w+)" do
        moves[#moves + 1] = move
      end
      return table.concat(moves, " ")
    end
    assert.matches("^[%u9 ]+$", searched "avoid b A1:J8,pass 1")
    assert.matches("^[AB12 ]+$", searched "allow b b2:a1 1")
    assert.equal("E5", searched("allow b A1 1 allow b E5 1"):sub(1, 2))
    for _, list in ipairs { "A1:Z9", "A1:", "A1:pass", "Z9" } do
      says(serve()("lz-analyze avoid b " .. list .. " 1"), "? syntax error: argument 3")
    end
  end)

  it("sends no figure that the search lacks", function()
    local function fields(agent)
      local reply, names = serve(agent) "kata-genmove_analyze b maxmoves 1 ownership true", {}
      for name in reply:match("info ([^\n]*)"):gmatch "%f[%a]%l%a+" do
        names[#names + 1] = name
      end
      return table.concat(names, " ")
    end
    assert.equal("move visits winrate scoreMean scoreLead prior lcb order pv ownership", fields "novice")
    local design = golua.model("linear", "go")
    assert.equal("move visits winrate prior lcb order pv", fields(design:agent(golua.reals(81, golua.rng(1), 0.01))))
  end)

  it("plays the move of genmove_analyze", function()
    local ask = serve()
    local move = ask("boardsize 5;lz-genmove_analyze w 50"):match "^=\ninfo .*\nplay (%w+)$"
    assert.equal("? illegal move", ask("play b " .. move))
  end)

  it("stops for the next command in a real pipe", function()
    local scratch <close> = support.scratch()
    local out = scratch:ok([[coproc $G gtp; echo 'lz-analyze 1' >&${COPROC[1]}; exec 3<&${COPROC[0]}
      read -r a <&3; read -r b <&3; printf 'name\nquit\n' >&${COPROC[1]}; echo "$a"; echo "$b"; cat <&3]]).out
    assert.truthy(out:find "^=\ninfo [^=]*%w\n\n= golua\n\n= \n\n$", out)
  end)
end)
