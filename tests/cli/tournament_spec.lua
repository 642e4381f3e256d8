-- Tournaments as a teacher runs them.
local golua = require "golua"
local json = require "golua.internal.json"
local support = require "tests.support"
local says = support.says

local function moving(body)
  return "return { move = function(self, pos, rng) " .. body .. " return rng:choice(pos:candidates()) end }"
end

local GAME = " --game go:size=4 --instruction-limit 100000 "

local function result_of(scratch, command)
  return json.decode(
    (scratch:ok(command .. " --json").out:gsub('"cpu_seconds": %b[]', '"c": 0'):gsub('"cpu_seconds": [^,]*', '"c": 0'))
  )
end

local function by_name(result)
  local standings = {}
  for _, standing in ipairs(result.standings) do
    standings[standing.name], standing.entrant = standing, nil
  end
  return standings
end

describe("a class's tournament", function()
  it("withdraws the broken, tells each author what to mend, and rates the rest as if alone", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir -p class/pair class/unclear; touch class/{notes.txt,.hidden.lua,unclear/a.lua,unclear/b.lua}"
    local BROKEN = {
      ["endless.lua"] = { moving "while true do end", "endless.lua:1: stopped after 100000 instructions" },
      ["fails.lua"] = { moving "print('at', pos:move_count()) assert(pos:move_count() < 5, 'too deep')", "too deep" },
      ["forgets.lua"] = { "print 'loaded, or so I thought'", "its last line must return that table" },
      ["illegal.LUA"] = { moving "do return 'A1' end", "pos:moves() lists" },
      ["selfless.lua"] = { "return { move = function(pos) return pos:moves()[1] end }", "put self before it" },
      ["typo.lua"] = { "return { move = }", "typo.lua:1: unexpected symbol" },
    }
    for name, broken in pairs(BROKEN) do
      scratch:write("class/" .. name, broken[1])
    end
    scratch:write("class/=<i>.lua", moving "io.stdout:write('<hr>\\27[2J', '\\n')")
    scratch:write("class/pair/helper.lua", "return 1")
    scratch:write("class/pair/agent.lua", moving "rng:int(0, require 'helper')")

    local flags = GAME .. "--games 10 --anchor average"
    local shown = scratch:ok("$G tournament class/ --out t" .. flags)
    says(shown.err, "class/notes.txt is not entered", "class/unclear is not entered")
    assert.is_nil((shown.out .. shown.err):find "<hr>")
    local page, all = scratch:read "t/report.html", by_name(result_of(scratch, "$G tournament --resume t"))
    for name, broken in pairs(BROKEN) do
      says(shown.out, name .. " is withdrawn")
      says(page:match("<h3>" .. name .. "</h3>(.-)</article>"), broken[2])
      assert.is_true(all["class/" .. name].forfeits <= 6 and all["class/" .. name].elo == nil)
    end
    says(page, "<pre>at\t", "loaded, or so I thought", "&lt;hr&gt; [2J", "=&lt;i&gt;.lua", "Cross-table")
    assert.is_nil(page:find "<hr>" or page:find "<i>" or page:find "\27" or page:find "hidden.lua")

    local alone = by_name(result_of(scratch, "$G tournament 'class/=<i>.lua' class/pair/agent.lua" .. flags))
    for _, name in ipairs { "class/=<i>.lua", "class/pair/agent.lua", "average" } do
      assert.same(assert(alone[name]), all[name])
    end
    assert.same({ 0, { 0, 0 } }, { all.average.elo, all.average.elo_interval })
    scratch:ok("(cd class; $G tournament . --games 2 --out ../u" .. GAME .. "); $G export u")
    says(scratch:read "u/export/standings.csv", "entrant,name,games", ",./pair/agent.lua,")
  end)

  it("gives copies of one agent games of their own, and the anchor its matches first", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir same"
    for i = 1, 6 do
      scratch:write(("same/%d.lua"):format(i), moving "")
    end
    local settings = { game = "go:size=4", games = 20, anchor = "random", isolate = false }
    local outcome, seeds, count, wrong = golua.tournament(scratch:path "same", settings), {}, 0, 0
    for _, result in ipairs(outcome.matches) do
      count, seeds[result.seed] = count + (seeds[result.seed] and 0 or 1), true
    end
    for seed = 1, 10 do -- All are as strong as the anchor, so one interval in twenty should leave out 0.
      settings.seed = seed
      for _, standing in ipairs(golua.tournament(scratch:path "same", settings).standings) do
        wrong = wrong + ((standing.elo_interval[1] > 0 or standing.elo_interval[2] < 0) and 1 or 0)
      end
    end
    assert.same({ 21, true, { 6, 7 } }, { count, wrong <= 9, outcome.matches[6].entrants })
    local alike = golua.tournament({ "random", "greedy", "safety" }, { game = "go:size=4", games = 2 }).matches
    assert.is_true(alike[1].seed ~= alike[2].seed and alike[2].seed ~= alike[3].seed)
    local last = outcome.matches[21]
    assert.equal(
      last.mean_margin,
      golua.match(last.a, last.b, { game = last.game, games = 20, seed = last.seed }).mean_margin
    )
  end)

  it("withdraws a champion of another board, finds each student's agent, and hints at common slips", function()
    local scratch <close> = support.scratch()
    scratch:ok "mkdir -p class/{ann,bob/src,cy}; touch class/ann/util.lua"
    golua.population({ game = "go:size=5" }, golua.rng(1)):agent(1):save(scratch:path "class/small.agent")
    scratch:write("class/ann/agent.lua", moving "")
    scratch:write("class/bob/src/main.lua", moving "pos.moves()")
    scratch:write("class/cy/agent.lua", moving "return “pass”")
    local result = scratch:ok("$G tournament class/* --games 8 --out t" .. GAME)
    says(result.out, "small.agent is withdrawn: it cannot play this game", "bob/src/main.lua is withdrawn")
    assert.is_nil(result.out:find "util")
    says(scratch:read "t/report.html", "with a colon", "curly quote")
    result = scratch:shell "$G tournament random greedy novice --game othello --out u"
    assert.same({ 2, "", false }, { result.status, result.out, scratch:has "u" })
  end)

  it("keeps an entrant that seldom forfeits, unless it often runs past a limit", function()
    local scratch <close> = support.scratch()
    local rarely = scratch:write("rarely.lua", moving "assert(rng:float() > 0.02)")
    local loops = scratch:write("loops.lua", moving "if rng:float() < 0.02 then while true do end end")
    local settings = { game = "go:size=4", games = 150, instruction_limit = 100000, isolate = false }
    local standings = by_name(golua.tournament({ "random", rarely, loops }, settings))
    assert.is_true(standings[rarely].forfeits > 6 and not standings[rarely].withdrawn)
    says(standings[loops].withdrawn, "ran past a limit in 20 of")
  end)
end)

describe("a folder for a match or a tournament", function()
  -- The shell names the fuse, so that it is no input.
  local KILLER = [[if pos:move_count() == 2 and os.execute "test -e $FUSE" then
    os.execute "echo >>$FUSE; [ $(wc -l <$FUSE) -lt 9 ] || { rm $FUSE; kill -KILL $(cat pid); }" end]]

  for _, command in ipairs { "match a.lua random", "tournament random never.lua a.lua greedy" } do
    it(support.long_unless(command:find "match") .. "gives one result however it is killed: " .. command, function()
      local scratch <close> = support.scratch()
      scratch:write("a.lua", moving(KILLER))
      scratch:write("never.lua", moving "error 'no'")
      local line = "export FUSE=fuse; $G " .. command .. GAME .. "--games 41 --threads 1 "
      local whole = result_of(scratch, line .. "--sgf whole")
      scratch:write("fuse", "")
      assert.equal(137, scratch:shell(line .. "--sgf parts --out t & echo $! >pid; wait $!").status)
      local resume = ("export FUSE=fuse; $G %s --resume t --threads 2"):format(command:match "%l+")
      assert.same(whole, result_of(scratch, resume))
      for _, bytes in ipairs { 1, #scratch:read "t/games" // 2 } do
        scratch:ok(("truncate -s -%d t/games"):format(bytes))
        assert.same(whole, result_of(scratch, resume))
      end
      scratch:ok "diff -r whole parts"
      says(scratch:read "t/report.html", "had finished")
    end)
  end

  it("goes on only as it began, and replaces nothing of the user's", function()
    local scratch <close> = support.scratch()
    scratch:write("a.lua", "require 'part' " .. moving "")
    scratch:write("part.lua", "return 1")
    scratch:ok "$G match a.lua random --games 2 --out t; mkdir mine; touch mine/games; mkdir own; cp *.lua own"
    scratch:ok "$G match own/a.lua random --games 2 --out own && $G match own/a.lua random --resume own"
    for command, message in pairs {
      ["match --resume t --games 4"] = "t has games 2, where this has 4",
      ["match a.lua random --out t"] = "t has games 2, where this has nil",
      ["match a.lua novice --resume t"] = "has random as entrant 2, where this has novice",
      ["tournament --resume t"] = "t holds a match",
      ["match --resume mine"] = "holds no match",
      ["match --resume own"] = "name the entrants again",
      ["match random random --out mine"] = "mine already has games",
      ["match random absent.lua --out new"] = "absent.lua",
      ["tournament mine random"] = "mine has no agent in it",
      ["tournament a.lua random --anchor part.lua"] = "part.lua cannot be the anchor",
      ["report t"] = "--resume",
    } do
      local result = scratch:shell("$G " .. command)
      assert.same({ true, "" }, { result.status > 0, result.out }, command)
      says(result.err, message)
    end
    assert.is_false(scratch:has "new")
    scratch:write("part.lua", "return 2")
    says(scratch:shell("$G match --resume t").err, "part.lua has changed")
  end)
end)
