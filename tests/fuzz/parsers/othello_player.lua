-- A published Othello player that loads must move.
local golua = require "golua"
local judge = require "tests.fuzz.judge"

return {
  words = "{ } , ; 63 64 -1 1e999 nan 0x10 0,5",
  seeds = function()
    return {
      ("0.5, -1, 2e-3, 0\n"):rep(16),
      "{ 2\n{ 1 2 { 0 } { 63 } { -1 0 1 } }\n{ 2 1 { 1 9 } { 1 2 3 4 5 6 7 8 9 } } }",
    }
  end,
  read = function(bytes, folder)
    for _, path in ipairs { folder .. "/input.wpc", folder .. "/input.player" } do
      assert(io.open(path, "wb")):write(bytes):close()
      local agent = judge.try(golua.agent, path)
      assert(not agent or agent:move(golua.game "othello", golua.rng(1)))
    end
  end,
}
