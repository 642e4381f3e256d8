-- golua's public names; doc/reference.md describes them. Other modules may change between versions.
local core = require "golua.internal.core"

---@class golua
local golua = {
  version = core.version,
  rng = core.rng,
  exp = core.exp,
  log = core.log,
  ranking = core.ranking,
  game = require("golua.game").new,
  opponent = require("golua.game").opponent,
  solve = require("golua.solve").run,
  check = require("golua.check").run,
  patterns = require "golua.go.patterns",
  diagram = require("golua.picture").read,
  sgf = require "golua.sgf",
  heatmap = require("golua.heatmap").draw,
  match = require("golua.match").play,
  tournament = require("golua.match.tournament").play,
  agent = require("golua.agent").new,
  champions = require("golua.agents.archive").champions,
  population = require("golua.population").new,
  reals = core.reals,
  bits = core.bits,
  shared = require("golua.agents.shared").design,
  arena = require "golua.arena",
  statistics = require "golua.statistics",
  ramp = require("golua.schedule.shapes").ramp,
  phases = require("golua.schedule.shapes").phases,
  experiment = require("golua.run.experiment").new,
  report = require("golua.report").write,
  run = require("golua.run.driver").run,
}

-- What follows is built on the names above, and reaches them through this table.
package.loaded.golua = golua

golua.fitness = require "golua.fitness"
golua.schedule = require "golua.schedule"
golua.sane = require "golua.selection.sane"
golua.pick = require "golua.selection.pick"
golua.selection = require "golua.selection"
golua.sampling = require "golua.sampling"
golua.monitors = require "golua.monitors"
golua.evolve = require "golua.coevolve.fixed"
golua.coevolve = require "golua.coevolve"
golua.es = require("golua.scheme").es
golua.ga = require("golua.scheme").ga
golua.self_play = require "golua.coevolve.self_play"
golua.multiagent = require "golua.advice"
golua.anneal = require "golua.anneal"

return golua
