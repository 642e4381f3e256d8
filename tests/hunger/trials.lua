-- Does each job with allocations failing at many points. It must say that memory is short, or give
-- the usual result. `make sanitize` also sees any leak. GOLUA_TRIALS asks for more points.
package.path = "./?.lua;" .. package.path
local golua = require "golua"
local support = require "tests.support"

local starve, TRIALS = ..., tonumber(os.getenv "GOLUA_TRIALS") or 12
local scratch <close> = support.scratch()
local jobs, runs = {}, 0

local function job(name, work)
  jobs[#jobs + 1] = { name = name, work = work }
end

local function match(a, b, game)
  job(("%s against %s"):format(a, b), function()
    local result = golua.match(a, b, { games = 2, game = game, threads = 2 })
    return table.concat({ result.wins, result.forfeits, result.mean_margin }, " ")
  end)
end

match("classic", "champion", "go:size=5")
match("mcts:playouts=20,prior=champion", "ucb:playouts=20", "go:size=4")
match("puct:visits=60,threads=2", "novice", "go:size=3,scoring=territory")
match("alphabeta:depth=2", "mixed:playouts=10,depth=2", "hex:size=3")

job("ladders and undoing", function()
  local pos = golua.diagram "....... / ..X.... / .XO.... / .X..... / ....... / ....... / ......."
  assert(pos:play "G1" and pos:play "pass")
  return tostring(pos:copy():ladders().D5) .. tostring(pos:undo()) .. #pos:dead_stones()
end)

job("a search's statistics", function()
  return golua.agent("alphabeta:depth=6"):search(golua.game "tictactoe", golua.rng(1)).nodes
end)

job("solving", function()
  return golua.solve("clobber:rows=2,cols=4").states
end)

job("a linear model", function()
  local game, rng, path = "kolibrat:max_moves=8", golua.rng(1), scratch:path "linear.agent"
  local design = golua.model("linear", game)
  local genome = golua.reals(design.genes, rng)
  design:agent(genome):save(path)
  local search = golua.agent("alphabeta", { evaluate = path, depth = 2 })
  local family = { design:players(genome:cloud(1, 1, rng)), design:players { genome } }
  local games = golua.arena { black = family, white = { path, search }, game = game, threads = 2 }
  return table.concat(games:get(#games).moves) .. table.concat((games:outcomes()))
end)

job("SGF", function()
  local records = golua.sgf.parse "(;SZ[5]CA[ISO-8859-1]PB[G\246ran]XG[ko=simple];B[cc](;W[bb];B[dd])(;W[aa]))"
  return golua.sgf.format(records) .. records[1]:position():spec()
end)

job("life and a playout", function()
  local pos = golua.diagram "...OX/OOOOX/XXXXX/...../....."
  return pos:life("A4", { playouts = 20 }).status .. table.concat(select(3, pos:playout(golua.rng(1))))
end)

job("GTP", function()
  local session = require "golua.gtp.session"(golua.agent "novice", golua.game "go", 1)
  local answer, replies = require "golua.gtp.server"(session), {}
  for i, line in ipairs { "boardsize 5", "play b C3", "genmove w", "undo", "showboard" } do
    replies[i] = answer(line)
    assert(replies[i]:find "^=", replies[i])
  end
  return table.concat(replies)
end)

local function run(name, experiment, settings)
  job(name, function()
    runs = runs + 1
    settings.seed, settings.generations, settings.threads, settings.out = 1, 2, 2, scratch:path("run" .. runs)
    golua.run(experiment, settings)
    return support.read(settings.out .. "/metrics.csv") .. support.read(settings.out .. "/champions")
  end)
end

run("co-evolution", golua.coevolve(), { size = 3, neurons = 30, blueprints = 4, pretrain = 1, monitors = "progress" })
run("self-play", golua.self_play(), { size = 3, neurons = 0, population = 4, monitor_every = 0 })
run("alphazero", golua.alphazero(), {
  game = "go:size=3",
  model = "resnet:blocks=1,channels=16",
  games = 2,
  batch = 16,
  reuse = 1,
  monitor_every = 0,
})
run("advisers", golua.multiagent(), { size = 4, games = 4, population = 4 })

local rng, failed, survived = golua.rng(1), 0, 0
for _, each in ipairs(jobs) do
  local usual = each.work()
  for _, kind in ipairs { "c", "lua" } do
    local count = starve(kind, 0, 0, each.work)
    for trial, first in ipairs(count > 0 and rng:sample(count, math.min(count, TRIALS)) or {}) do
      -- Lua tries twice before it gives up. Every other time, the shortage lasts.
      local failures = trial % 2 == 0 and math.maxinteger or kind == "lua" and 2 or 1
      local _, ok, result = starve(kind, first, failures, each.work)
      local where = ("%s, without allocation %d by %s"):format(each.name, first, kind)
      assert(ok or tostring(result):find "not enough memory", where .. ": " .. tostring(result))
      assert(not ok or result == usual, where .. ": the result changed")
      failed, survived = failed + (ok and 0 or 1), survived + (ok and 1 or 0)
    end
  end
  assert(each.work() == usual, each.name .. " no longer works")
end
assert(failed > survived, "too few allocations failed")
print(("Failed allocations: %d gave an error, and %d the usual result."):format(failed, survived))
