local BLUNDER = require "tests.support.blunder"
local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

describe("golua review", function()
  it("names the blunder, and annotates a copy that keeps the variations and comments", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", BLUNDER)
    local shown = scratch:ok("$G review a.sgf --visits 32").out
    says(shown, "The worst mistakes:\n  move 7  Black A1", "a-review.html", "Judged by expert")
    local cursor = golua.sgf.read(scratch:path "a-review.sgf")[1]:walk():forward(4)
    assert.same({ "D4", "C4" }, { table.unpack(cursor:variations(), 1, 2) })
    assert.equal("or here", cursor:next(2):comment())
    says(cursor:back():next():comment(), "<b>solid</b>\n\ngolua: ")
    says(cursor:next():next(2):comment(), "better than A1")
    assert.is_true(cursor:forward():position():move_count() >= 7)
    assert.is_nil(scratch:read("a-review.html"):find "<img")
    assert.equal(BLUNDER, scratch:read "a.sgf")
  end)

  it("writes a line of JSON for each move and nothing else, whatever the threads", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", BLUNDER)
    local out, moves = scratch:ok("$G review a.sgf --json --visits 32 --threads 1").out, {}
    for line in out:gmatch "([^\n]*)\n" do
      moves[#moves + 1] = json.decode(line)
    end
    assert.same({ 8, 7, "A1" }, { #moves, moves[7].move, moves[7].played })
    assert.is_true(moves[7].loss > 5 and moves[7].win_rate < moves[6].win_rate and moves[7].score < moves[6].score)
    assert.same({ 1, "expert" }, { moves[7].mistake, moves[7].judge })
    assert.is_nil(moves[1].mistake)
    assert.equal(out, scratch:ok("$G review a.sgf --json --visits 32 --threads 3").out)
    assert.is_false(scratch:has "a-review.sgf")
  end)

  it("keeps the user's bytes in the copy, and shows only text", function()
    local scratch <close> = support.scratch()
    local root, comment = "AP[My\\:App:1]PB[Jos\xe9\27c]PW[\x90\x5c\xe1]", "C[\x94\x5c\xe8\u{9b}"
    scratch:write("a.sgf", "(;SZ[5]" .. root .. "RU[\xff\27];B[cc]" .. comment .. "])")
    local result = scratch:ok "$G review a.sgf --visits 4 && $G sgf a.sgf && $G sgf a.sgf --json"
    says(scratch:read "a-review.sgf", root:match "^(.-)(PB.*)")
    says(scratch:read "a-review.sgf", comment .. "\n\ngolua: ")
    assert.is_nil(scratch:read("a-review.sgf"):find "CA%[")
    for _, shown in ipairs { result.out, result.err, scratch:read "a-review.html" } do
      assert.is_true(utf8.len(shown) ~= nil and not shown:find "\27" and not shown:find "\u{9b}")
    end
    says(result.out, '"black": "Jos\u{fffd}')
  end)

  it("needs memory in proportion to the game's length", function()
    local scratch <close> = support.scratch()
    scratch:write("long.sgf", "(;SZ[2]" .. (";B[aa];W[bb];B[ab];W[ba];B[aa];W[ab]"):rep(300) .. ")")
    scratch:write("held.lua", [[
      local record = require("golua").sgf.read("long.sgf")[1]
      local review, chosen = require "golua.play.review", { visits = 2, threads = 1 }
      local reviewed = review.run(review.new(record, chosen), chosen, function() end)
      reviewed.judge = nil
      collectgarbage()
      print(#reviewed.moves, collectgarbage "count" // 1024)]])
    local moves, megabytes = scratch:ok("$G held.lua").out:match "(%d+)%s+(%d+)"
    assert.is_true(moves == "1800" and tonumber(megabytes) < 10, megabytes)
  end)

  it("keeps the moves that it has reviewed when it is interrupted", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", "(;SZ[9]" .. (";B[aa];W[bb]"):rep(5000) .. ")")
    local result = scratch:shell [[set -m; $G review a.sgf a.sgf --visits 16 2>progress &
      until grep -qs '1/10000' progress; do sleep 0.02; done; kill -INT $!; wait $!]]
    assert.equal(130, result.status)
    says(result.out, "Black A9", "Wrote a-review.sgf")
    says(scratch:read "a-review.html", "stopped after move")
    assert.equal(10000, #golua.sgf.read(scratch:path "a-review.sgf")[1]:moves())
    assert.is_false(scratch:has "a-review-2.sgf")
  end)

  it("keeps them too when a second signal cancels its search", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", "(;SZ[9]" .. (";B[aa];W[bb]"):rep(50) .. ")")
    local result = scratch:shell [[set -m; $G review a.sgf --visits 800 --threads 1 2>progress &
      until grep -qs '1/100' progress; do sleep 0.02; done; kill -INT $!; kill -TERM $!; wait $!]]
    assert.equal(130, result.status)
    says(scratch:read "a-review.html", "stopped after move")
  end)

  it("takes a folder, goes on after a bad file, and does each game once", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir -p in/deep empty"
    scratch:write("in/a.sgf", "(;SZ[5];B[zz])")
    scratch:write("in/b.SGF", "(;SZ[5];B[cc];W[];B[];B[bb];AW[aa]W[dd])")
    scratch:write("in/deep/b.sgf", "(;SZ[5])")
    scratch:write("in/lesson-review.sgf", "(;SZ[5]C[golua: a teacher's own];B[cc])")
    scratch:write("in/c.gib", "STO 0 2 1 15 3")
    local result = scratch:shell "$G review in --out in --visits 8"
    assert.equal(1, result.status)
    says(result.err, "in/a.sgf, line 1", "move 5/5", "in/c.gib is not read")
    says(scratch:read "in/b-review.html", "From in/b.SGF.")
    says(scratch:read "in/b-review-2.html", "From in/deep/b.sgf.")
    says(scratch:read "in/lesson-review-review.sgf", "golua: a teacher's own")
    result = scratch:shell "mv in moved; $G review moved --out moved --visits 8; mv moved in"
    says(result.out, "moved/deep/b.sgf: reviewed before, in moved/b-review-2.sgf")
    assert.is_nil(result.err:find "move 5/5" or result.err:find "html")
    assert.equal("3\n", scratch:ok("ls in/*.html | wc -l").out)
    says(scratch:shell("$G review empty").err, "no .sgf files")
  end)

  it("gives each of two copies of a game its own page", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir 2024 2025; echo '(;SZ[5];B[cc])' | tee 2024/a.sgf 2025/a.sgf"
    scratch:ok "$G review 2024 2025 --visits 2; $G review 2024 2025 --visits 2"
    says(scratch:read "a-review-2.html", "From 2025/a.sgf")
    assert.is_false(scratch:has "a-review-3.sgf")
  end)

  it("replaces no review of other settings, and no part of one that was edited", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", BLUNDER)
    scratch:ok "$G review a.sgf --visits 4"
    says(scratch:ok("$G review a.sgf --visits 4").out, "Black A1", "Wrote a-review.sgf")
    says(scratch:ok("$G review a.sgf --visits 8").out, "Wrote a-review-2.sgf")
    local part = scratch:read("a-review.html"):gsub(" whole ", " part ")
    scratch:write("a-review.html", part)
    says(scratch:ok("$G review a.sgf --visits 4").out, "Wrote a-review.sgf")
    scratch:write("a-review.html", part)
    scratch:write("a-review.sgf", "(;C[mine])")
    says(scratch:ok("$G review a.sgf --visits 4").out, "Wrote a-review-3.sgf")
    assert.equal("(;C[mine])", scratch:read "a-review.sgf")
  end)

  it("replaces an earlier review's notes, but not what was added to them", function()
    local scratch <close> = support.scratch()
    scratch:write("a.sgf", BLUNDER)
    scratch:ok "$G review a.sgf --visits 32 && $G review a-review.sgf --visits 32"
    assert.equal(scratch:read "a-review.sgf", scratch:read "a-review-review.sgf")
    local edited = scratch:read("a-review.sgf"):gsub("(better than A1[^%]]*)", "%1\n\nI saw that")
    scratch:write("b.sgf", (edited:gsub("(Mistake 1[^%]]*)", "%1\nOops")))
    scratch:ok "$G review b.sgf --visits 32"
    says(scratch:read "b-review.sgf", "C[I saw that]", "C[Oops\n\ngolua: Mistake 1")
  end)
end)
