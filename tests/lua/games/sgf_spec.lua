local gnugo = require "tests.support.gnugo"
local golua = require "golua"
local support = require "tests.support"
local raises = support.raises

local function first(text)
  return golua.sgf.parse(text)[1]
end

local function stones(pos)
  return { gnugo.sorted(gnugo.stones(pos, "black")), gnugo.sorted(gnugo.stones(pos, "white")) }
end

describe("reading SGF", function()
  it("tells an escaped backslash from an escaped bracket", function()
    assert.equal(2, #first([=[(;C[\\];B[aa];W[bb])]=]):moves())
    assert.equal(1, #first([=[(;C[\];B[aa];W[bb])]=]):moves())
    assert.equal("ab\nc:", first("(;C[a\\\r\nb\r\nc\\:])").root.C[1])
  end)

  it("sets up rectangles, and clears points later on", function()
    assert.same({ "D14 D15 D16 E14 E15 E16", "" }, stones(first("(;SZ[19]AB[dd:ef])"):position()))
    local record = first "(;AB[aa][bb]SZ[3];W[cc];AE[aa]AW[ac];B[ca])"
    assert.same({ "B2 C3", "A1 C1" }, stones(record:position()))
    assert.same({ "C1", "C3" }, (record:moves()))
  end)

  it("reads komi, handicap and the turn", function()
    local record = first "(;SZ[9]KM[]HA[2]AB[cg][gc];W[ee])"
    assert.same({ nil, 2, "white" }, { record.komi, record.handicap, record:position(0):to_play() })
    record = first "(;SZ[9]HA[1]KM[0];B[ee])"
    assert.same({ 0, 0, { "", "" } }, { record.komi, record.handicap, stones(record:position(0)) })
    assert.equal("white", first("(;SZ[9]HA[2]AB[cg][gc])"):position():to_play())
    assert.equal("white", first("(;SZ[9]PL[w])"):position():to_play())
    assert.same({ 6.5, 7.5 }, { first("(;KM[ 6,50 ])").komi, first("(;KM[375]AP[x]AP[foxwq])").komi })
    assert.equal("territory", first("(;RU[Japanese])"):position():rules().scoring)
  end)

  it("knows a result only when it is one", function()
    local winners = { ["B+R"] = "black", ["w+0.5"] = "white", ["0"] = "draw", ["黑胜"] = false, ["?"] = false }
    for result, winner in pairs(winners) do
      assert.equal(winner or nil, first(("(;RE[%s])"):format(result)).winner)
    end
  end)

  it("follows the main line through variations, and reads collections", function()
    local records = golua.sgf.parse "From: a (friend)\n(;SZ[5];B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee]))\nbye (;SZ[7]))"
    assert.same({ 2, { "A5", "B4", "C3" }, 7 }, { #records, (records[1]:moves()), records[2].size })
    assert.same({ "ee" }, records[1].root[1][2].W)
    assert.equal("(;CA[UTF-8]SZ[5];B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee]))\n", golua.sgf.format(records[1]))
  end)

  it("gives one game however it was saved", function()
    local clean = "(;SZ[9]\n;B[ee]\n;W[]\n;B[cg])"
    for _, text in ipairs {
      "\xef\xbb\xbf\r\n" .. clean:gsub("\n", "\r\n\r\n"),
      "\xff\xfe" .. clean:gsub(".", "%0\0"),
      "\xfe\xff" .. clean:gsub(".", "\0%0"),
      clean:lower(),
      clean:upper(),
      clean:sub(1, -2),
      "( SiZe [ 9:9 ] ;Black[E5];White[Pass];B[ cg ];)",
      "(;SZ[9](;B[ee](;W[tt](;B[cg]))))",
    } do
      assert.same({ "E5", "pass", "C3" }, (first(text):moves()))
    end
    support.says(first(clean:sub(1, -2)).warning, "may be cut short")
  end)

  it("loads a record that breaks the rules of ko, turn or passing", function()
    local record = first "(;SZ[9];B[ah];B[bi];W[bh];W[ci];W[ai];B[bi];W[];B[];W[ee])"
    assert.same({ "A2 B1", "B2 C1 E5" }, stones(record:position()))
  end)

  it("plays a move on a stone as FF[4] says, with a warning", function()
    local record = first "(;SZ[3]KM[0];B[ab];W[aa];B[cc];W[ba];B[ba];W[ab])"
    support.says(record.warning, "move 5, B3, replaces a stone")
    local pos = record:position(5)
    assert.same({ { "A2 B3 C1", "" }, 1, 0 }, { stones(pos), pos:prisoners() })
    assert.same({ "B3 C1", "A2" }, stones(record:position()))
    assert.equal(record:position():hash(), first(golua.sgf.format(record:position())):position():hash())
    pos:undo()
    assert.same({ { "A2 C1", "A3 B3" }, record:position(4):hash() }, { stones(pos), pos:hash() })
  end)

  it("reads rules as programs spell them, and warns of unknown ones", function()
    for written, expected in pairs {
      ["Japanese Rules"] = "territory simple false 0",
      jp = "territory simple false 0",
      ["日本"] = "territory simple false 0",
      korean = "territory simple false 0",
      CN = "area positional false 3",
      ["chinese-ogs"] = "area positional false 3",
      AGA = "area situational false 2",
      ["New Zealand"] = "area situational true 0",
      ["Tromp/Taylor"] = "area positional true 0",
      GOE = "area situational true 3",
      ["koSIMPLEscoreTERRITORYtaxSEKIsui0"] = "territory simple false 0",
      ["koSITUATIONALscoreAREAtaxNONEsui1whbN-1"] = "area situational true 2",
    } do
      local record = first(("(;SZ[9]HA[3]RU[%s])"):format(written))
      local rules = record:position():rules()
      local found = ("%s %s %s %d"):format(rules.scoring, rules.ko, rules.suicide, rules.compensation or 0)
      assert.same({ written, expected }, { written, found, record.warning })
    end
    support.says(first("(;RU[House])").warning, "'House', are unknown")
  end)

  it("keeps the count of golua's own handicap games", function()
    for _, spec in ipairs { "go:handicap=3", "go:handicap=3,compensation=3", "go:komi=50", "go:komi=3.75" } do
      local pos = golua.game(spec)
      assert.same({ pos:score() }, { first(golua.sgf.format(pos)):position():score() })
    end
  end)

  it("reads komi in stones and in hundredths", function()
    local meant = { [375] = 7.5, [275] = 5.5, [350] = 7, [650] = 6.5, [50] = 0.5, [3.75] = 7.5, [40] = 40 }
    for written, komi in pairs(meant) do
      assert.equal(komi, first(("(;KM[%s])"):format(written)).komi)
    end
    support.says(first("(;KM[375])").warning, "7.5")
  end)

  it("places handicap stones that a record leaves out, unless Black plays them", function()
    assert.same({ "C3 E3 G7", "E5" }, stones(first("(;SZ[9]HA[2];W[ee];B[eg])"):position()))
    assert.same({ "A9 B9", "E5" }, stones(first("(;SZ[9]HA[2];B[aa];B[ba];W[ee])"):position()))
    support.says(first("(;SZ[19]HA[12];W[ee])").warning, "12 handicap stones")
  end)

  it("applies PL after a move beside it, if that is where it is written", function()
    assert.equal("white", first("(;SZ[9];B[ee];W[tt]PL[W])"):position():to_play())
    assert.equal("black", first("(;SZ[9];B[ee];PL[W]W[cc])"):position():to_play())
  end)

  it("walks the variations", function()
    local cursor = first("(;SZ[5];B[aa](;W[bb];B[cc])(;W[ee]C[or this])(;AB[dd]))"):walk()
    assert.same({ "B4", "E1", "setup" }, cursor:next():variations())
    assert.same({ "A5", "E1" }, stones(cursor:next("e1"):position()))
    support.says(cursor, "or this", "The line ends here")
    assert.is_nil(cursor:next())
    assert.same({ "A5 D2", "" }, stones(cursor:back():next(3):position()))
    assert.equal(3, cursor:back(9):forward():position():move_count())
    raises(function()
      cursor:next(2)
    end, "no variation 2")
  end)

  it("gives a cursor the same position by any way there", function()
    local record = first "(;SZ[4]HA[2]AB[aa][dd];W[bb](;B[ba];C[x];W[ab]PL[W];W[ba];B[];W[])(;AE[aa];W[aa];B[bc]))"
    local cursor, rng, path = record:walk(), golua.rng(1), {}
    for _ = 1, 300 do
      if #cursor.node > 0 and rng:float() < 0.7 then
        path[#path + 1] = rng:int(1, #cursor.node)
        cursor:next(path[#path])
      else
        local count = rng:int(1, 2)
        cursor:back(count)
        path = { table.unpack(path, 1, #path - count) }
      end
      if rng:float() < 0.7 then
        local fresh = record:walk()
        for _, choice in ipairs(path) do
          fresh:next(choice)
        end
        local expected, pos = fresh:position(), cursor:position()
        assert.same({ expected:hash(), expected:history() }, { pos:hash(), pos:history() })
        pos:play "pass"
      end
    end
  end)

  it("says what is wrong, and where", function()
    for text, cause in pairs {
      ["(;SZ[9]\n;B[ee];W[rs])"] = "line 2, column 7: move 2, W[rs]: it is not on the 9x9 board",
      ["(;B[\27c])"] = "move 1, B[ c]: it is not on",
      ["(;AB[pp]SZ[9])"] = "AB[pp] is not on the 9x9 board",
      ["(;\n\nC[open"] = "line 3, column 2: a value of C has no closing ']'",
      ["(;B[aa]!)"] = "column 8: expected a property",
      ["(;B;W[aa])"] = "the property B has no value",
      ["(;SZ[9:13])"] = "boards are square, from 2 to 25",
      ["(;SZ[52])"] = "SZ is '52'",
      ["(;GM[2])"] = "not a game of Go",
      [""] = "this is not SGF",
    } do
      raises(function()
        first(text):position()
      end, cause)
    end
    raises(function()
      first("(;B[aa])"):position(2)
    end, "only 1 move, not 2")
  end)

  it("goes on to the next game after a fault, and shows a game up to one", function()
    local scratch <close> = support.scratch()
    local path = scratch:write("a.sgf", "(;SZ[5]C[bob [3d]: hi](;B[aa])(;B[bb]))\n(;SZ[7];B[aa];W[zz])(;!)(;)")
    local seen = {}
    for record, problem in golua.sgf.games(path) do
      seen[#seen + 1] = record and record:position(1):at "A7" or problem:match "line %d.*"
    end
    assert.same({ "line 1, column 18", "black" }, { seen[1]:match "[^:]*", seen[2] })
    support.says(seen[3], "line 2, column 23", "the rest of the file is skipped")
  end)

  it("gives a record or a placed error for any damage", function()
    local rng = golua.rng(1)
    local sound = "(;CA[SJIS]SZ[5]KM[0.5]HA[2]PL[B]AB[aa:bb]C[\x83\x5c\\]];B[cc](;W[dd];B[])(;W[ee]))"
    for _ = 1, 3000 do
      local from = rng:int(1, #sound)
      local text = sound:sub(1, from - 1) .. rng:choice { "", "(", ")", ";", "[", "]", "\\", "\0", "\xff", "9", "[]" }
      local ok, problem = pcall(function()
        return golua.sgf.format(first(text .. sound:sub(from + rng:int(0, 5))):position())
      end)
      assert(ok or problem:find "^SGF, line %d+", problem)
    end
  end)

  it("#long loads 100,000 moves nested one in another, and refuses beyond its limits", function()
    local record = first("(;SZ[9](;B[ee](;W[]" .. ("(;B[](;W[]"):rep(49999) .. (")"):rep(100001))
    assert.equal(100000, record:position():move_count())
    assert.equal(100000, #first(golua.sgf.format(record)):moves())
    raises(function()
      first(("(;"):rep(1000000))
    end, "nest more than 200000 deep")
    raises(function()
      golua.sgf.read "/dev/zero"
    end, "larger than 32 MB")
  end)
end)

describe("writing SGF", function()
  it("keeps any text", function()
    for _, name in ipairs { "古力", "a]b", "back\\", "\\]\\\\", "ソ\\", "x;B[aa](", "CA[GBK] é", "two\\\nlines" } do
      local record = first(golua.sgf.format(golua.sgf.record(golua.game "go", { black = name, comment = name })))
      assert.same({ name, name }, { record.black, record.root.C[1] })
    end
  end)

  it("gives GNU Go, and golua, the same position", function()
    local scratch <close> = support.scratch()
    local rng, commands, expected = golua.rng(1), {}, {}
    local specs = { "go", "go:size=2", "go:size=19,handicap=9", "go:size=13,ko=simple,scoring=territory,komi=-3" }
    for i, spec in ipairs(specs) do
      local pos, path = golua.game(spec), scratch:path(i .. ".sgf")
      for _ = 1, 150 do
        pos:play(pos:over() and "pass" or rng:choice(pos:moves()))
      end
      golua.sgf.write(path, golua.sgf.record(pos, { black = "a]b\\", white = "古力", comment = "];B[aa]" }))
      local loaded = golua.sgf.position(path)
      assert.same({ pos:hash(), pos:moves(), { pos:score() } }, { loaded:hash(), loaded:moves(), { loaded:score() } })
      table.move({ "loadsgf " .. path, "list_stones black", "list_stones white" }, 1, 3, 3 * i - 2, commands)
      expected[i] = stones(pos)
    end
    local replies = gnugo.ask("", commands)
    for i, pair in ipairs(expected) do
      assert.same(pair, { gnugo.sorted(replies[3 * i - 1]), gnugo.sorted(replies[3 * i]) })
    end
  end)
end)
