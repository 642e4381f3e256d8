-- golua's public names; doc/reference.md describes them. Other modules may change between versions.
local core = require "golua.internal.core"
local experiments = require "golua.run.experiment"
local learner = require("golua.learners.problem").learner
local repeatable = require "golua.internal.repeatable"
local sane = require "golua.papers.zela.sane"
local zela = require "golua.papers.zela.method"

require "golua.play.analysis"
require "golua.play.explain"

---@class golua
local golua = {
  version = core.version,

  -- Repeatable numbers.
  rng = core.rng,
  exp = core.exp,
  log = core.log,
  nash = require "golua.internal.nash",
  ranking = core.ranking,
  statistics = require "golua.internal.statistics",

  -- Games and positions.
  game = require("golua.games").new,
  opponent = require("golua.games").opponent,
  solve = require("golua.play.solve").run,
  check = require("golua.play.check").run,
  patterns = require "golua.games.go.patterns",
  diagram = require("golua.games.go.picture").read,
  sgf = require "golua.games.go.sgf",

  -- Models and genomes.
  model = require("golua.agents.design").new,
  population = require("golua.models.blueprint.population").new,
  shared = require("golua.agents.design").shared,
  reals = core.reals,
  bits = core.bits,
  network = require("golua.models.neat.network").new,

  -- Agents, and playing them.
  agent = require("golua.agents").new,
  champions = require("golua.agents.archive").champions,
  heatmap = require("golua.play.heatmap").draw,
  arena = require "golua.play.arena",
  match = require("golua.play.contest").match,
  tournament = require("golua.play.contest").tournament,

  -- Runs.
  experiment = experiments.new,
  run = require("golua.run").run,
  start = require("golua.run").start,
  report = require("golua.run.report").write,
  monitors = require "golua.papers.zela.monitors",
  schedule = require "golua.run.schedule",
  ramp = require("golua.run.schedule.builders").ramp,
  phases = require("golua.run.schedule.builders").phases,

  -- Learners, and the parts that users replace.
  alphazero = require "golua.learners.alphazero",
  td = require "golua.learners.td",
  cma = learner(require "golua.learners.cma"),
  es = learner(require "golua.learners.es"),
  ga = learner(require "golua.learners.ga"),
  neat = learner(require "golua.learners.neat"),
  fitness = require "golua.papers.zela.fitness",
  sampling = require "golua.learners.sampling",
  selection = require "golua.papers.zela.selection",
  sane = {
    cross_neurons = sane.cross_neurons,
    mutate_neurons = sane.mutate_neurons,
    immigrate = zela.immigrate,
    breed_blueprints = sane.breed_blueprints,
    immigration_rate = zela.immigration_rate,
    hall_of_fame = sane.hall_of_fame,
  },
  pick = require "golua.learners.pick",

  -- The shipped experiments.
  coevolve = require("golua.papers.zela").coevolve,
  evolve = require("golua.papers.zela").evolve,
  coevolve_model = require "golua.papers.szubert",
  multiagent = require "golua.papers.blackman",
  anneal = require "golua.papers.lindberg",
  self_play = require "golua.papers.shared_weights",
}

for name in ("alphazero td coevolve evolve coevolve_model multiagent anneal self_play"):gmatch "%S+" do
  golua[name] = experiments.stoppable(golua[name] --[[@as function]])
end

-- A call leaves its caller's math.random and locale as they were, and depends on neither.
for _, name in ipairs { "arena", "match", "tournament", "run", "start" } do
  golua[name] = repeatable.keeping_random(golua[name] --[[@as function]])
end
golua.champions = repeatable.iterating_in_c_locale(golua.champions)
golua.sgf.games = repeatable.iterating_in_c_locale(golua.sgf.games)
for _, functions in next, core.methods do
  repeatable.use_c_locale(functions)
end
repeatable.use_c_locale(golua)
repeatable.use_c_locale(golua.sgf)

return golua
