-- Whatever is read must be written, and read again as the same game.
local golua = require "golua"
local judge = require "tests.fuzz.judge"

return {
  words = [==[(; ;B[ ;W[ AB[ AW[ AE[ PL[W] SZ[ KM[ HA[ RE[ RU[Japanese] XG[ CA[ GM[1] FF[4] C[ PB[ [tt] [] [aa:cc]
    UTF-8 Shift_JIS GB2312 Big5 EUC-KR UTF-16 B+R W+0.5 Draw Void pass ko=simple suicide=true max_moves=
    RU[AGA] RU[NZ] RU[koSIMPLEscoreAREAtaxNONEsui0] TB[ TW[ ]==],
  seeds = function()
    return {
      "(;FF[4]GM[1]SZ[5]KM[6.5]RE[B+R]PB[A];B[cc];W[bb](;B[dd]C[a \\] b];W[])(;B[tt]))(;SZ[3];B[aa])",
      "(;SZ[9]HA[2]AB[cc][gg]AW[aa:ab]PL[W]CA[ISO-8859-1]PW[G\246ran];W[E5];AE[cc];B[pass])",
      "\xff\xfe(\0;\0B\0[\0a\0a\0]\0)\0",
      "(;SZ[4]XG[ko=situational,scoring=territory,suicide=true]PB[\x88\xcd\x8c\xe9];B[ab];W[aa];B[ba])",
    }
  end,
  read = function(bytes)
    for _, record in ipairs(judge.try(golua.sgf.parse, bytes) or {}) do
      local pos = judge.try(record.position, record)
      local again = pos and golua.sgf.parse(golua.sgf.format(record))[1]
      assert(not again or again:position():hash() == pos:hash(), "it was written as another game")
    end
  end,
}
