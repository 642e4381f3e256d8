-- A checkpoint that opens must be fit to plan a resumed run from, and to be written again.
local envelope = require "tests.fuzz.envelope"
local files = require "golua.internal.files"
local golua = require "golua"
local judge = require "tests.fuzz.judge"
local plans = require "golua.run.plan"
local stores = require "golua.run.store"
local support = require "tests.support"

require "tests.fuzz.quick_disk"

-- Its state has an object of every class.
local EXPERIMENT = golua.experiment {
  settings = { rate = 0.5, board = { type = "game", default = "go" }, rival = { type = "agent", default = "ucb" } },
  start = function(ctx)
    local shape = { game = "go:size=2", neurons = 1, links = 2, blueprints = 1, min_size = 1, max_size = 1 }
    ctx.state.objects = { ctx.rng, golua.reals(2, ctx.rng), golua.bits(2), golua.agent "novice", golua.game "clobber" }
    return { golua.population(shape, ctx.rng), support.play(golua.game "go:size=2", "b A1") }
  end,
  step = function(state, ctx)
    ctx:crown(state[1]:agent(1))
    return { score = 1 }
  end,
}

local function reopen(folder)
  local store <close> = stores.open(folder)
  plans.resume(EXPERIMENT, {}, store.checkpoint, folder)
  store:trim(warn)
  store:record("evolve", { generation = store.checkpoint.tables.evolve.rows + 1 }, {})
  store:commit()
end

local companions = {}

return {
  words = [[golua.Rng golua.Population golua.Genome golua.Position golua.Agent settings state champions tables latest
    archive_bytes columns rows given path hash opaque script started definition game moves turns black white best
    packed count kind bits reals]],
  seeds = function()
    local scratch <close> = support.scratch()
    golua.run(EXPERIMENT, { seed = 1, generations = 1, out = scratch.folder })
    for _, name in ipairs { "champions", "metrics.csv", "metrics.rows" } do
      companions[name] = scratch:read(name)
    end
    return { scratch:read "checkpoint", envelope.remove(scratch:read "checkpoint") }
  end,
  read = function(bytes, folder)
    os.remove(folder .. "/run.json")
    companions.checkpoint = envelope.add("checkpoint", bytes)
    for name, contents in pairs(companions) do
      files.write(folder .. "/" .. name, contents)
    end
    judge.try(reopen, folder)
  end,
}
