local browse = require "tests.support.browser"
local support = require "tests.support"

describe("a review in a browser", function()
  it("steps through the game, shows a better line, keeps text as text, and fits a phone", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", require "tests.support.blunder")
    scratch:ok "$G review a.sgf --visits 32"
    local seen = browse(scratch, "a-review.html", "tests/browser/review.js")
    assert.same({ { "Before the first move", 0 }, { "2. White E7", 2 } }, { seen.opened, seen.second })
    assert.same({ "7. Black A1", 7 }, seen.worst)
    support.says(seen.better[1], "In place of 7. Black A1")
    assert.same({ true, "" }, seen.numbered)
    assert.same({ 7, { 8, "2" }, seen.worst, 5 }, { seen.better[2], seen.further, seen.returned, seen.stars })
    assert.equal("<img src=x> (Black) against </script>& (White)", seen.title)
    assert.same({ "<b>solid</b>", 0 }, { seen.comment, seen.planted })
    assert.is_true(seen.beside and seen.overflow == 0 and seen.board > 300)
  end)
end)
