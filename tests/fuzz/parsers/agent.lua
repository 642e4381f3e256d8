-- An agent that loads must save again, and unless it is a search, which may be slow, must move.
local envelope = require "tests.fuzz.envelope"
local golua = require "golua"
local judge = require "tests.fuzz.judge"
local base = require "golua.agents.base"
local record = require "golua.agents.record"
local support = require "tests.support"

return {
  words = [[kind blueprint shared advised linear search population options shape weights nodes advisers users name
    game colour inputs generation spare_eyes neurons shape_neurons senses temperature draw prior
    ntuple tuples levels mlp hidden resnet blocks channels features cell_moves other_moves symmetries
    neat network ancestry]],
  seeds = function()
    local rng, design = golua.rng(1), golua.shared { neurons = 0 }
    local shape = { game = "go:size=2", neurons = 2, links = 2, blueprints = 1, min_size = 2, max_size = 2 }
    local blueprint = base.encode(golua.population(shape, rng):agent(1, { game = "go:size=2", generation = 1 }))
    local links = { { from = 1, to = 400, weight = 1 }, { from = 400, to = 348, weight = 1 } }
    local grown = golua.network { inputs = 347, outputs = 1, links = links }
    local function saved(spec)
      local model = golua.model(spec, "go:size=2")
      return envelope.remove(base.encode(model:agent(golua.reals(model.genes, rng))))
    end
    return {
      blueprint,
      envelope.remove(blueprint),
      envelope.remove(base.encode(design:agent(golua.reals(design.genes, rng), { temperature = 1 }))),
      saved "linear",
      saved "ntuple:tuples=2",
      saved "mlp:hidden=2",
      envelope.remove(base.encode(golua.model("neat", "go:size=2"):agent(grown))),
      envelope.remove(support.read "tests/fixtures/format-1/search.agent"),
      envelope.remove(support.read "tests/fixtures/format-1/advised/best.agent"),
    }
  end,
  read = function(bytes)
    local agent = judge.try(record.decode, envelope.add("agent", bytes), "input")
    if agent then
      record.decode(base.encode(agent), "its copy")
      if agent.record.kind ~= "search" then
        judge.try(agent.move, agent, golua.game "go:size=2")
      end
    end
  end,
}
