-- A diagram that is read gives a position whose printed board reads as the same stones.
local golua = require "golua"
local judge = require "tests.fuzz.judge"

local function stones(pos)
  return tostring(pos):gsub("[^XO.]*\n[^\n]*$", ""):gsub("[^XO.]", "")
end

return {
  words = "$$ $$B $$Wc13 $$m41 +---+ --- | X O B W # @ Y Q Z P C S T M , . ? * _ 1 0 a / [a|link] (X)",
  seeds = function()
    return {
      "X.O/.../O.X",
      tostring(golua.game "go:size=5,handicap=0"),
      "$$Wc13 A title\r\n$$ . . a . |\r\n$$ . B 1 . |\r\n$$ , W 2 . |\r\n$$ --------+\r\n",
      "$$ +-------+\n$$ | X . . |\n$$ | . . . |\n$$ | . . O |\n$$ +-------+\n$$ [a|link]",
    }
  end,
  read = function(text)
    local pos = judge.try(golua.diagram, text)
    assert(not pos or stones(golua.diagram(tostring(pos))) == stones(pos), "it was printed as another board")
  end,
}
