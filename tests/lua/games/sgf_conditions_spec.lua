-- The komi, handicap and rules of SGF records, as golua reads them and as other programs will read golua's.
local gnugo = require "tests.support.gnugo"
local golua = require "golua"
local support = require "tests.support"
local raises, says = support.raises, support.says

local function first(text)
  return golua.sgf.parse(text)[1]
end

local function lead(pos)
  local black, white = pos:score()
  return black - white
end

describe("a record's komi and handicap", function()
  it("are read with the words that people add", function()
    for written, komi in pairs {
      ["6.5 points"] = 6.5,
      ["6½"] = 6.5,
      ["6 1/2"] = 6.5,
      ["6目半"] = 6.5,
      ["6집반"] = 6.5,
      ["６．５目"] = 6.5,
      ["−2,5"] = -2.5,
      ["-0½"] = -0.5,
      ["3.75子"] = 7.5,
      ["+7 pts"] = 7,
      ["7.5][7.50"] = 7.5,
    } do
      assert.same({ written, komi }, { written, first(("(;KM[%s])"):format(written)).komi })
    end
    for _, written in ipairs { "2 stones", "2子", "２", "2.0" } do
      assert.equal(2, first(("(;HA[%s])"):format(written)).handicap)
    end
    assert.equal(6.5, first("(;KM[];KM[6.5])").komi)
  end)

  it("are never taken to be absent, and nor is any other value", function()
    for name, values in pairs {
      KM = { "six", "6.5.5", "0x10", "5000", "6.5 or 7.5", "6.5½", "3又3/4子", "6.5][7.5", "1e999" },
      HA = { "two", "2.5", "-2", "81", "2-3" },
      SZ = { "9][13" },
      PL = { "nobody" },
    } do
      for _, value in ipairs(values) do
        raises(function()
          first(("(;%s[%s]SZ[9])"):format(name, value)):position()
        end, "SGF, line 1, column 2: " .. name .. " is '")
      end
    end
    says(first("(;XG[ko=sometimes])").warning, "XG")
    says(first("(;RU[aga-button])").warning, "a button")
    says(first("(;RU[koSIMPLEscoreAREAtaxALLsui0])").warning, "tax=all")
    says(first("(;B[aa]);W[bb])").warning, "moves after its game is closed")
  end)
end)

describe("a record that golua writes", function()
  -- The points that each name gives White for a handicap of four, in KataGo.
  local BONUSES = { Chinese = 4, AGA = 3, NZ = 0, ["Tromp-Taylor"] = 0 }

  it("gives its result to a program that reads only RU, KM and HA", function()
    for rules, name in pairs {
      ["ko=positional"] = "Tromp-Taylor",
      ["ko=situational"] = "NZ",
      ["compensation=1"] = "Tromp-Taylor",
      ["compensation=4"] = "Chinese",
      ["ko=situational,compensation=3"] = "AGA",
      ["ko=situational,suicide=true"] = "NZ",
      ["ko=situational,suicide=true,compensation=4"] = "NZ",
      ["suicide=true"] = "Tromp-Taylor",
    } do
      local pos = support.after("go:handicap=4,komi=0.5," .. rules, "E5")
      local text = golua.sgf.format(pos)
      local record, root = first(text), first(text).root
      assert.same({ name, "4" }, { root.RU[1], root.HA[1] })
      assert.equal(lead(pos), 4 - 1 - root.KM[1] - BONUSES[name])
      assert.same({ 0.5, pos:rules().ko }, { record.komi, record:position():rules().ko })
      assert.same({ pos:score() }, { record:position():score() })
      assert.equal(lead(pos), lead(first((text:gsub("XG%b[]", ""))):position()))
    end
  end)

  it("names rules without a bonus where programs would disagree on the handicap", function()
    local moves = support.play(golua.game "go:compensation=2", "b C3, b G7, w E5")
    for _, pos in ipairs { moves, golua.diagram "X.X / ... / ..." } do
      local root = first(golua.sgf.format(pos)).root
      assert.same({ "Tromp-Taylor" }, root.RU)
      assert.equal(pos:rules().komi + (pos:rules().compensation or 0), tonumber(root.KM[1]))
    end
  end)

  it("is counted alike by GNU Go", function()
    local scratch <close> = support.scratch()
    local pos = golua.game "go:handicap=2,komi=0.5"
    for y = 1, 9 do
      support.play(pos, ("w H%d, b F%d, b D%d, b B%d"):format(y, y, y, y))
      pos:play("G" .. y, "black")
    end
    golua.sgf.write(scratch:path "a.sgf", pos)
    local replies = gnugo.ask("--chinese-rules", { "loadsgf " .. scratch:path "a.sgf", "final_score" })
    assert.same({ 44.5, "B+44.5" }, { lead(pos), replies[2] })
  end)

  it("follows an editor's changes to RU and KM", function()
    local text = golua.sgf.format(golua.game "go:handicap=4,komi=0.5")
    assert.equal("territory", first((text:gsub("Tromp%-Taylor", "Japanese"))):position():rules().scoring)
    assert.equal(4, first((text:gsub("Tromp%-Taylor", "Chinese"))):position():rules().compensation)
    assert.equal(6.5, first((text:gsub("KM%b[]", "KM[6.5]"))):position():rules().komi)
    local played_on = first "(;SZ[9]XG[max_moves=2];B[aa];W[bb];B[cc])"
    assert.is_false(played_on:position():over())
  end)
end)

it("prisoners still count after setup stones in the middle of a game", function()
  local game = require "golua.games"
  local pos = golua.sgf.parse("(;SZ[5]RU[Japanese];B[ba];W[aa];B[ab];AW[ee];W[dd])")[1]:position()
  assert.same({ 1, 0 }, { pos:prisoners() })
  assert.same({ pos:score() }, { game.restore(game.describe(pos)):score() })
  assert.same({ 1, 0 }, { game.restore(game.describe(pos)):prisoners() })
end)
