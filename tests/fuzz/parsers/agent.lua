-- An agent that loads must save again, and unless it is a search, which may be slow, must move.
local envelope = require "tests.fuzz.envelope"
local golua = require "golua"
local judge = require "tests.fuzz.judge"
local saved = require "golua.agents.saved"
local support = require "tests.support"

return {
  words = [[kind blueprint shared advised search population options shape weights nodes advisers users name game colour
    generation spare_eyes neurons shape_neurons senses temperature draw prior]],
  seeds = function()
    local rng, design = golua.rng(1), golua.shared { neurons = 0 }
    local shape = { game = "go:size=2", neurons = 2, links = 2, blueprints = 1, min_size = 2, max_size = 2 }
    local blueprint = saved.encode(golua.population(shape, rng):agent(1, { game = "go:size=2", generation = 1 }))
    return {
      blueprint,
      envelope.remove(blueprint),
      envelope.remove(saved.encode(design:agent(golua.reals(design.genes, rng), { temperature = 1 }))),
      envelope.remove(support.read "tests/fixtures/format-1/search.agent"),
      envelope.remove(support.read "tests/fixtures/format-1/advised/best.agent"),
    }
  end,
  read = function(bytes)
    local agent = judge.try(saved.decode, envelope.add("agent", bytes), "input")
    if agent then
      saved.decode(saved.encode(agent), "its copy")
      if saved.record(agent).kind ~= "search" then
        judge.try(agent.move, agent, golua.game "go:size=2")
      end
    end
  end,
}
