-- The text of SGF records: character sets, bytes that are kept, and escapes.
local golua = require "golua"
local support = require "tests.support"
local raises, says = support.raises, support.says

local function first(text, charset)
  return golua.sgf.parse(text, { charset = charset })[1]
end

describe("the character set of a record", function()
  it("is the one that a byte-order mark, the user or CA names", function()
    for bytes, name in pairs {
      ["PB[古力]"] = "古力",
      ["PB[\xb9\xc5\xc1\xa6]CA[gb2312]"] = "古力",
      ["CA[Shift_JIS]PB[\x94\x5c]"] = "能",
      ["CA[ Shift JIS ]PB[\x83\x5d]"] = "ゾ",
      ["CA[Big5]PB[\xb3\x5c]"] = "許",
      ["CA[EUC-KR]PB[\xb9\xd9\xb5\xcf]"] = "바둑",
      ["CA[windows-1251]PB[\xc3\xee]"] = "Го",
      ["CA[UTF-16]PB[é]"] = "é",
      ["CA[Unicode]PB[é]"] = "é",
    } do
      local record = first("(;" .. bytes .. ";B[aa];W[bb])")
      assert.same({ name, 2 }, { record.black, #record:moves(), record.warning })
    end
    local mixed = golua.sgf.parse "(;CA[UTF-8]PB[é])(;CA[ISO-8859-1]PB[\xe9])(;SZ[9]PB[é])"
    assert.same({ "é", "é", "é" }, { mixed[1].black, mixed[2].black, mixed[3].black })
    local forked = first "(;CA[Latin1](;SZ[9]PB[\xe9];B[aa])(;CA[GBK]C[\xe9]))"
    assert.same({ "é", "é" }, { forked.black, first(golua.sgf.format(forked)).root[2].C[1] })
    assert.equal("山田", first("(;CA[GBK]PB[\xbb\xb3\xc5\xc4])", "euc-jp").black)
    assert.equal("é", first("\xef\xbb\xbf(;CA[GBK]PB[é])", "euc-jp").black)
    assert.equal(9, first((("(;SZ[9])"):gsub(".", "\0%0")), "UTF-16BE").size)
    raises(function()
      first("(;)", "klingon")
    end, "no character set 'klingon'")
  end)

  it("must fit, or the message gives the place and the sets to try", function()
    local function utf16(text)
      return (text:gsub(".", "%0\0"))
    end
    for _, case in ipairs {
      { "(;CA[EUC-KR]\n;B[aa]C[ab\xa2\xe8];W[bb])", "line 2, column 11: the text here is not EUC-KR" },
      { "(;CA[EUC-KR]C[" .. ("x"):rep(70000) .. "];B[aa])\n\xa2\xe8", "line 2, column 1" },
      { "(;CA[Shift_JIS]PB[\x81];B[aa]C[\x81", "is not Shift_JIS" },
      { "\xff\xfe" .. utf16 "(;B[aa]C[" .. "\x3d\xd8" .. utf16 "];W[bb])", "column 10: the text here is not UTF-16LE" },
      { "\xff\xfe" .. utf16 "(;B[aa])" .. "\n", "column 9" },
      { "(;CA[no-such-set]PB[Ren\xe9])", "no character set 'no-such-set'" },
      { "(;PB[é])", "column 6: the text here is not ASCII", "ASCII" },
    } do
      raises(function()
        first(case[1], case[3])
      end, case[2], "--charset", "Shift_JIS, EUC-JP")
    end
  end)

  it("costs a collection only the game that does not fit", function()
    local scratch <close> = support.scratch()
    local text = "(;SZ[5])\n(;CA[GBK]C[\xff\r\n];B[aa])\n(;CA[Latin1]SZ[7]PB[\xe9])\n(;SZ[99])"
    local seen = {}
    for record, problem in golua.sgf.games(scratch:write("a.sgf", text)) do
      seen[#seen + 1] = record and record.size or problem:match "line %d+, column %d+"
    end
    assert.same({ 5, "line 2, column 12", 7, "line 5, column 2" }, seen)
  end)

  it("is UTF-8, with a warning, where an editor has saved it so and left CA", function()
    for _, name in ipairs { "EUC-KR", "no-such-set" } do
      local record = first(("(;CA[%s]PB[あ];B[aa])"):format(name))
      assert.equal("あ", record.black)
      says(record.warning, name, "--charset")
    end
  end)
end)

describe("text in a set that nobody names", function()
  it("stays the bytes that it was, and is written back without a claim to be UTF-8", function()
    for _, bytes in ipairs { "Ren\xe9", "Ren\xe9\\] 3d", "\x90\x5c\xe1\xc1", "\x83\x5c]BR[9d", "\x83\x5c\x5c" } do
      local text = "(;PB[" .. bytes .. "];B[aa];W[bb])\n"
      local record = first(text)
      assert.same({ 2, text }, { #record:moves(), golua.sgf.format(record) })
      says(record.warning, "--charset")
    end
    assert.equal("(;PB[\xe9])\n", golua.sgf.format(first "(;CA[UTF-8]PB[\xe9])"))
    assert.equal("\xa2\xe8", first("(;CA[EUC-KR]PB[\xa2\xe8])", "utf8").black)
  end)

  it("is refused where half a character could hide a move or a rule", function()
    for _, bytes in ipairs {
      "C[\x83\x5c];B[aa];W[bb]",
      "C[\x83\x5c]\n(;B[aa])(;B[bb])",
      "GN[\x94\x5c]KM[6.5];B[aa]",
      "GN[\x94\x5c]SiZe[9];B[aa]",
      ";B[aa]C[\x83\x5c]",
      "C[\x83\x5d.];B[aa]",
      "C[(\x83\x5d)];B[aa]",
    } do
      raises(function()
        first("(;" .. bytes .. ")")
      end, "SGF, line 1, column", "--charset", "Shift_JIS")
      assert.is_true(#first("(;" .. bytes .. ")", "Shift_JIS"):moves() > 0)
    end
  end)
end)

describe("escapes", function()
  it("are written back as they were, until the value is changed", function()
    local text = "(;CA[UTF-8]AP[My\\:App:1.0]C[a\\\nb\\]]LB[aa:x\\:y][bb:z])\n"
    local record = first(text)
    assert.equal(text, golua.sgf.format(record))
    record.root.AP[1] = "Other]:2"
    says(golua.sgf.format(record), "AP[Other\\]:2]")
  end)
end)

describe("any record", function()
  -- For each set, some characters whose bytes look like SGF's marks, or that are otherwise awkward.
  local SETS = {
    Shift_JIS = { "\x83\x5c", "\x83\x5d", "\xb1" },
    MS_KANJI = { "\x87\x40" },
    ["EUC-JP"] = { "\xb0\xcf", "\x8e\xb1" },
    GB2312 = { "\xce\xa7", "\x81\x5c" },
    GBK = { "\x81\x5d", "\x81\x30\x81\x30" },
    Big5 = { "\xb3\x5c", "\xa4\x5d" },
    ["EUC-KR"] = { "\xb9\xd9", "\x81\x41" },
    ["KS_C_5601-1987"] = { "\xb5\xcf" },
    Latin1 = { "\xe9", "\x93" },
    ["UTF-8"] = { "é", "碁" },
  }

  local function game(set, comment)
    return ("(;CA[%s]SZ[9]C[%s]KM[6.5];B[aa]C[%s];W[bb]C[%s];B[cc];W[dd])"):format(set, comment, comment, comment)
  end

  local function check(text, must_load)
    local ok, records = pcall(golua.sgf.parse, text)
    if ok then
      assert.same({ 4, 6.5 }, { #records[1]:moves(), records[1].komi })
      local written = golua.sgf.format(records[1])
      assert.equal(written, golua.sgf.format(first(written)))
    else
      assert.is_false(must_load, records)
      says(records, "SGF, line ", "--charset")
    end
  end

  it("#long gives all its moves or a message, in every set and whatever bytes its comments have", function()
    local rng = golua.rng(1)
    for set, characters in pairs(SETS) do
      for _ = 1, 40 do
        local sound = rng:choice(characters) .. rng:choice { "", " ", "\\]", "\\\\" } .. rng:choice(characters)
        local stray = string.char(rng:int(128, 255), rng:int(128, 255)):sub(rng:int(1, 2))
        check(game(set, sound), true)
        check(game("", sound), false)
        check(game(set, stray .. " " .. sound), false)
        local wide = ("\xff\xfe" .. game("", "?"):gsub(".", "%0\0")):gsub("%?%z", "?" .. stray:sub(-1))
        check(wide, false)
      end
    end
  end)
end)
