-- Whatever is read, in whichever character set, must be written, and read again as the same game.
local golua = require "golua"
local judge = require "tests.fuzz.judge"

-- Every set that golua names. An input's length chooses the one that the user gives, and the one that a CA names.
local SETS = {}
for name in ([[UTF-8 UTF-16LE UTF-16BE Shift_JIS SJIS X-SJIS MS_KANJI EUC-JP GB2312 GBK Big5 EUC-KR KSC5601
  KS_C_5601-1987 ISO-8859-1 Latin1]]):gmatch "%S+" do
  SETS[#SETS + 1] = name
end

local function read(bytes, charset)
  for _, record in ipairs(judge.try(golua.sgf.parse, bytes, { charset = charset }) or {}) do
    local pos = judge.try(record.position, record)
    local written = pos and golua.sgf.format(record)
    local again = written and judge.try(golua.sgf.parse, written)
    -- Bytes in no named set may become ambiguous in their new order.
    assert(again or not (written and utf8.len(written)), "what was written cannot be read")
    assert(not again or again[1]:position():hash() == pos:hash(), "it was written as another game")
  end
end

return {
  words = [==[(; ;B[ ;W[ AB[ AW[ AE[ PL[W] SZ[ KM[ HA[ RE[ RU[Japanese] XG[ CA[ GM[1] FF[4] C[ PB[ [tt] [] [aa:cc]
    UTF-8 Shift_JIS GB2312 Big5 EUC-KR UTF-16 B+R W+0.5 Draw Void pass ko=simple suicide=true max_moves=
    RU[AGA] RU[NZ] RU[koSIMPLEscoreAREAtaxNONEsui0] TB[ TW[ ]==],
  seeds = function()
    return {
      "(;FF[4]GM[1]SZ[5]KM[6.5]RE[B+R]PB[A];B[cc];W[bb](;B[dd]C[a \\] b];W[])(;B[tt]))(;SZ[3];B[aa])",
      "(;SZ[9]HA[2]AB[cc][gg]AW[aa:ab]PL[W]CA[ISO-8859-1]PW[G\246ran];W[E5];AE[cc];B[pass])",
      "\xff\xfe(\0;\0B\0[\0a\0a\0]\0)\0",
      "(;CA[EUC-KR]KM[6½]HA[2 stones]AP[a\\:b:1];B[aa]C[\xb9\xd9\xa2\xe8];W[aa]C[\x83\x5c])",
      "\xfe\xff\0(\0;\0C\0[\xd8\x3d\xde\0\0]\0)",
      "(;SZ[4]XG[ko=situational,scoring=territory,suicide=true]PB[\x88\xcd\x8c\xe9];B[ab];W[aa];B[ba])",
    }
  end,
  read = function(bytes)
    local set = SETS[#bytes % #SETS + 1]
    read(bytes)
    read(bytes, set)
    read((bytes:gsub(";", ";CA[" .. set .. "]", 1)))
  end,
}
