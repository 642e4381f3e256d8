-- A book of openings gives positions, in any game.
local book = require "golua.play.match.book"
local golua = require "golua"
local judge = require "tests.fuzz.judge"

local STARTS = { golua.game "go:size=5", golua.game "othello", golua.game "connect4", golua.game "kolibrat" }

return {
  words = "pass resign # , ; 1. C3 f5d6 4455 b w black white",
  seeds = function()
    return { "C3 D4\r\n# a remark\r\nB2, pass; E5\n", "\u{FEFF}f5d6c3\n1. F5 f6 2. e6\n", "4453\n\n1 7\n", "B1 B4\n" }
  end,
  read = function(bytes, folder)
    assert(io.open(folder .. "/book.txt", "wb")):write(bytes):close()
    local openings = judge.try(book.read, folder .. "/book.txt")
    for _, start in ipairs(openings and STARTS or {}) do
      judge.try(openings.check, openings, start)
    end
  end,
}
