-- A network's weights, and training them on the replay.
local core = require "golua.internal.core"
local dispatch = require("golua.play.arena.dispatch").run
local memos = require("golua.learners.alphazero.replay").memos
local repeatable = require "golua.internal.repeatable"
local self_play = require "golua.learners.alphazero.self_play"

local training = {}

---@class golua.TrainedNetwork
---@field weights golua.Genome
---@field average golua.Genome their running mean, which plays better than they do
---@field momentum golua.Genome the optimiser's, like the next
---@field variance golua.Genome
---@field steps integer so far

---@param design golua.Design
---@return boolean
function training.can_train(design)
  local kind = design.kind
  return kind.has_gradient and kind.has_value and kind.has_logits
end

---Weights with which a design plays as an agent does; nil if it is of another kind, or too small.
---@param design golua.Design
---@param agent golua.Agent
---@param rng golua.Rng for the weights that the agent does not have
---@return golua.Genome?
local function inherit(design, agent, rng)
  if agent.model ~= design.kind then
    return nil
  end
  local name, record = design.kind.name, agent.record --[[@as golua.ModelRecord]]
  local old = core.unpack_weights(name, record.weights --[[@as string]])
  return core.inherit(name, design.shape, core.first_weights(name, design.shape, rng), record.shape, old)
end

---@param design golua.Design
---@param agent golua.Agent
---@return boolean
function training.can_inherit(design, agent)
  return inherit(design, agent, core.rng(0)) ~= nil
end

---@param design golua.Design
---@param from? golua.Agent
---@param rng golua.Rng
---@return golua.TrainedNetwork
function training.start(design, from, rng)
  local weights = from and inherit(design, from, rng) or core.first_weights(design.kind.name, design.shape, rng)
  local zeros = core.reals(#weights)
  return { weights = weights, average = weights:copy(), momentum = zeros, variance = zeros:copy(), steps = 0 }
end

---The replay as the core reads it: a start for each variant of the rules, and each game with its start's number.
---@param replay golua.Replay
---@param game golua.Position
---@return golua.Position[] starts
---@return table[] episodes
local function describe(replay, game)
  local starts, numbers, episodes = {}, {}, {}
  for i, stored in ipairs(replay.games) do
    if not numbers[stored.variant] then
      starts[#starts + 1] = self_play.start_of(game, stored.variant)
      numbers[stored.variant] = #starts
    end
    local start = numbers[stored.variant]
    episodes[i] = { start = start, bytes = stored.bytes, targets = stored.targets, memos = memos[stored] }
  end
  return starts, episodes
end

---Takes as many steps as the new examples have paid for.
---@param network golua.TrainedNetwork changed
---@param design golua.Design
---@param replay golua.Replay
---@param new_examples integer
---@param ctx golua.Context
---@return table<string, number> metrics
function training.train(network, design, replay, new_examples, ctx)
  local settings = ctx.settings
  local steps = math.ceil(settings.reuse * new_examples / settings.batch)
  if steps == 0 then
    return {}
  end
  local starts, episodes = describe(replay, settings.game)
  local job = {
    job = "train",
    model = design.kind.name,
    shape = design.shape,
    weights = network.weights,
    average = network.average,
    momentum = network.momentum,
    variance = network.variance,
    starts = starts,
    episodes = episodes,
    examples = replay.examples,
    steps = steps,
    steps_before = network.steps,
    rng = ctx.rng:branch "training",
    threads = settings.threads,
  }
  for name in repeatable.pairs(core.training_options) do
    job[name] = settings[name]
  end
  local result = dispatch(job) --[[@as golua.TrainingResult]]
  network.weights, network.average, network.steps = result.weights, result.average, network.steps + steps
  network.momentum, network.variance = result.momentum, result.variance
  return {
    policy_loss = result.policy_loss,
    value_loss = result.value_loss,
    ownership_loss = result.ownership_loss,
    largest_layer = result.largest_layer,
    gene_size = network.weights:size(),
  }
end

return training
