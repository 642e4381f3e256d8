local core = require "golua.internal.core"
local golua = require "golua"
local support = require "tests.support"

-- Follows a page as a reader would: saves each file, types other Lua into the REPL, and runs each
-- command that starts with golua. Returns each command's output.
local function follow(scratch, page)
  local outputs, blocks = {}, 0
  scratch:ok "mkdir -p bin && ln -sf $G bin/golua"
  for language, code in support.read(page):gmatch "\n```(%a+)\n(.-\n)```" do
    blocks = blocks + 1
    local name = language == "lua" and code:match "^%-%- (%S+%.lua)\n"
    if name then
      scratch:write(name, code)
    elseif language == "lua" then
      scratch:write("typed", code)
      assert.equal("", scratch:ok("$G <typed").err)
    end
    for command in (language == "sh" and "\n" .. code or ""):gmatch "\n(golua [^\n]+)" do
      outputs[command] = scratch:ok("PATH=$PWD/bin:$PATH; " .. command).out
    end
  end
  assert(blocks > 0, page .. " has no code to follow")
  return outputs
end

describe("the README", function()
  it("has commands that run, when they are cut short", function()
    local scratch <close> = support.scratch()
    scratch:ok "ln -s $G golua"
    scratch:write("game.sgf", "(;SZ[9];B[ee];W[ef])")
    local page, commands = support.read "README.md", 0
    for command in page:gmatch "\n(%./golua[^#\n]*)" do
      if command:find "experiments/" then
        command = command .. " --generations 0"
      elseif command:find " match " then
        command = command .. " --games 2"
      end
      scratch:ok(command)
      commands = commands + 1
    end
    assert.is_true(commands > 0)
    for target in page:gmatch "\nmake (%S+)" do
      support.says(support.read "Makefile" .. support.read "tests/tests.mk", "\n" .. target .. ":")
    end
  end)
end)

describe("the manual", function()
  it("#long has a tutorial that does what it says", function()
    local scratch <close> = support.scratch()
    local outputs = follow(scratch, "doc/tutorial.md")
    local function interval(command)
      local low, high = outputs[command]:match "win rate +%S+ %((%S+) to (%S+)%)"
      support.says(outputs[command], "forfeits     0 by")
      return tonumber(low), tonumber(high)
    end
    assert.is_true(interval "golua match greedy.lua random" > 50)
    assert.is_true(select(2, interval "golua match greedy.lua novice") < 50)
    assert.is_true(interval "golua match fighter.lua novice --games 400" > 50)
    scratch:ok "$G mine.lua --seed 1 --generations 60 --threads 3 --out straight"
    assert.equal(scratch:read "straight/metrics.csv", scratch:read "runs/mine/metrics.csv")
  end)

  it("#long has a search that beats expert", function()
    local scratch <close> = support.scratch()
    local shown = follow(scratch, "doc/guided-search.md")["golua match guided.lua expert --games 40 --sgf games"]
    assert.is_true(tonumber(shown:match "win rate +%S+ %((%S+) to") > 50, shown)
  end)

  it("#long has commands that run", function()
    local scratch <close> = support.scratch()
    scratch:ok("ln -s " .. support.word(support.root .. "/experiments"))
    local outputs = follow(scratch, "doc/command-line.md")
    support.says(outputs["golua sgf games/*.sgf --json"], "games/game-0200.sgf")
  end)

  it("has a page on Go that works as written", function()
    local scratch <close> = support.scratch()
    follow(scratch, "doc/go.md")
    assert.is_true(scratch:has "game-0001-review.html")
    local problem = golua.diagram(support.read("doc/go.md"):match "```\n(%$%$.-)```")
    assert.equal("B19", problem:life("A18", { playouts = 2000 }).kill)
  end)

  it("#long has a study that runs", function()
    local scratch <close> = support.scratch()
    scratch:ok("ln -s " .. support.word(support.root .. "/experiments"))
    follow(scratch, "doc/studies.md")
    support.says(scratch:read "runs/small/values.csv", "fitness=cfs,2,cfs,", "centre_first")
  end)

  it("#long has a report and a class's tournament that work as written", function()
    local scratch <close> = support.scratch()
    scratch:ok("mkdir class; ln -s " .. support.word(support.root .. "/experiments"))
    follow(scratch, "doc/reports.md")
    follow(scratch, "doc/tournaments.md")
    support.says(scratch:read "grades/standings.csv", "class/broken.lua,6,", "it forfeited 6 of its first 6 games")
    for row in support.read("doc/reports.md"):gmatch "\n| `[%l_]+%.csv` |[^\n]*" do
      local name, columns = row:match "`(.-)` |.-| (.*) |"
      if name ~= "comparison.csv" then
        assert.equal(columns:gsub("[` ]", ""), scratch:read("tables/" .. name):match "[^\n]*")
      end
    end
  end)

  it("#long has a game and searches that work as written", function()
    local scratch <close> = support.scratch()
    local outputs = follow(scratch, "doc/games.md")
    support.says(outputs["golua solve nim.lua:heap=9"], "White, the second player")
    outputs = follow(scratch, "doc/search.md")
    support.says(outputs["golua match minimax.lua alphabeta:depth=3 --game kolibrat --games 20"], "10 won, 10 lost")
  end)

  it("#long has a problem, a model and an adviser that work as written", function()
    local scratch <close> = support.scratch()
    scratch:ok("ln -s " .. support.word(support.root .. "/experiments"))
    local outputs = follow(scratch, "doc/evolution.md")
    support.says(outputs["golua hill.lua --seed 1 --generations 200"], "3.0, -1.0")
    support.says(outputs["golua xor.lua --seed 1"], "ended by its `stop`", "0 1 1 0")
    local win_rate = outputs["golua match runs/linear/best.agent random --games 200"]:match "win rate +([%d.]+)"
    assert.is_true(tonumber(win_rate) > 90)
    follow(scratch, "doc/advisers.md")
    support.says(scratch:read "runs/edge/metrics.csv", "test_accuracy")
  end)

  it("#long has a new game and a study of learners that work as written", function()
    local scratch <close> = support.scratch()
    follow(scratch, "doc/new-game.md")
    follow(scratch, "doc/learners.md")
    support.says(scratch:read "runs/three/values.csv", "rival_rate", "\ntd,2,", "\nhybrid,2,")
  end)

  it("#long has a tutorial on a run's neurons, whose findings hold", function()
    local scratch <close> = support.scratch()
    scratch:ok("ln -s " .. support.word(support.root .. "/experiments"))
    local outputs = follow(scratch, "doc/inside.md")
    local kept, blind = outputs["golua descent.lua"]:match "(%d+)%%\nblind.-(%d+)%%\n$"
    assert.is_true(tonumber(kept) < tonumber(blind))
    support.says(outputs["golua ablate.lua"], "most immigrant", "least immigrant")
  end)

  it("#long has models that work as written", function()
    local scratch <close> = support.scratch()
    support.says(follow(scratch, "doc/models.md")["golua untrained.lua"], "2511")
  end)

  it("#long has pages on Python and the sandbox that work as written", function()
    local scratch <close> = support.scratch()
    for _, page in ipairs { "doc/python.md", "doc/sandbox.md" } do
      local blocks = {}
      for code in support.read(page):gmatch "\n```python\n(.-\n)```" do
        blocks[#blocks + 1] = code
      end
      scratch:write("page.py", table.concat(blocks))
      local result = scratch:ok(("PYTHONPATH=%s/python %s page.py"):format(support.word(support.build), support.python))
      assert(result.out ~= "" and result.err == "", result.err)
    end
  end)

  it("has a reference with every public name, and no other", function()
    local scratch <close> = support.scratch()
    follow(scratch, "doc/reference.md")
    local real, listed = {}, {}
    for name, member in pairs(golua) do
      for inner in pairs(type(member) == "table" and member or { [""] = true }) do
        real["golua." .. name .. (inner == "" and "" or "." .. inner)] = true
      end
    end
    local prefixes = { Position = "pos", Rng = "rng", Population = "population", Games = "games" }
    prefixes.Genome, prefixes.Cloud, prefixes.Design = "genome", "cloud", "design"
    prefixes.Network = "network"
    for class, prefix in pairs(prefixes) do
      for name in pairs(core.methods["golua." .. class]) do
        real[prefix .. ":" .. name] = true
      end
    end
    for name in support.read("doc/reference.md"):gmatch "\n| `([%w_.:]+)" do
      local of_lua_class = name:find "^agent" or name:find "^record" or name:find "^run" or name:find "^c[tu]"
      listed[name] = not of_lua_class or nil
    end
    assert.same(real, listed)
  end)
end)
