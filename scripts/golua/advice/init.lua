-- Blackman's (2003) experiment: a genetic algorithm learns how to combine advisers so as to predict
-- recorded moves.
local advised = require "golua.agents.advised"
local course = require "golua.advice.course"
local games = require "golua.advice.games"
local golua = require "golua"
local machine = require "golua.internal.machine"
local run_settings = require "golua.run.settings"
local text = require "golua.internal.text"

---@param genome golua.Genome
---@param settings table
---@return number[]
local function weights_of(genome, settings)
  return genome:list(settings.weights == "bits" and settings.bits or nil)
end

---Real weights for the advisers and nodes start near 1, so that the advisers' own genes all count.
---@param ctx golua.Context
---@return golua.Genome
local function new_genome(ctx)
  local settings, genes = ctx.settings, course.of(ctx).panel.genes
  if settings.weights == "bits" then
    return golua.bits(genes * settings.bits, ctx.rng)
  end
  local genome = golua.reals(genes, ctx.rng, settings.spread)
  for gene = 1, (#settings.advisers + 1) * settings.nodes do
    genome:set(gene, genome:get(gene) + 1)
  end
  return genome
end

---@param members golua.Genome[]
---@param ctx golua.Context
---@return number[]
---@return table<string, number>
local function judge(members, ctx)
  local lessons, weights = course.of(ctx), {}
  for i, genome in ipairs(members) do
    weights[i] = weights_of(genome, ctx.settings)
  end
  local work = { games = #members * lessons.training, moves = #members * lessons:moves "train" }
  return lessons:accuracy(weights, "train", ctx.settings.threads), work
end

---The test games are only ever measured on: the training games have picked the champion.
---@param genome golua.Genome
---@param ctx golua.Context
---@return table<string, number>
local function crown(genome, ctx)
  local settings, lessons, weights = ctx.settings, course.of(ctx), weights_of(genome, ctx.settings)
  ctx:crown(advised.new(settings.advisers, settings.nodes, weights), golua.game("go", { size = settings.size }))
  return {
    train_accuracy = lessons:accuracy({ weights }, "train", settings.threads)[1],
    test_accuracy = lessons:accuracy({ weights }, "test", settings.threads)[1],
  }
end

---@param genome golua.Genome
---@param ctx golua.Context
---@return string
local function summary(genome, ctx)
  local lessons, weights, lines = course.of(ctx), weights_of(genome, ctx.settings), { "The champion predicts" }
  for _, set in ipairs { "train", "test" } do
    local first, last = lessons:games(set)
    local interval = lessons:interval(weights, set)
    local range = interval and { 100 * math.max(0, interval[1]), 100 * math.min(1, interval[2]) }
    lines[#lines + 1] = ("  %.1f%% of the %s in %s%s"):format(
      100 * lessons:accuracy({ weights }, set, 1)[1],
      text.count(lessons:moves(set), "move"),
      text.count(last - first + 1, set == "train" and "training game" or "test game"),
      range and (" (95%% interval %.1f to %.1f)"):format(range[1], range[2]) or ""
    )
  end
  lines[#lines + 1] = not ctx.settings.records and "The games were golua's own. Give --records to learn from people's."
    or nil
  return table.concat(lines, "\n") .. games.account(lessons.library, true)
end

---The experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return golua.ga {
    about = "Learns to combine simple advisers so as to predict recorded moves (Blackman 2003).",
    settings = run_settings.with_defaults(require "golua.advice.settings", defaults),
    check = function(settings)
      local points = settings.records and 0 or settings.size ^ 2 -- lessons in a game, and votes in a lesson
      return machine.lacks(settings.games * 4 * points * points, "games")
    end,
    genome = new_genome,
    judge = judge,
    champion = crown,
    summary = summary,
    headline = function(latest)
      return latest.test_accuracy and ("predicts %.1f%% of test moves"):format(100 * latest.test_accuracy)
    end,
  }
end
