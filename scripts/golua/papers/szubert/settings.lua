-- The settings of golua.coevolve_model: its own, and those of its optimisers. doc/learners.md explains them.
local any_model = require "golua.learners.any_model"
local cma = require "golua.learners.cma"
local es = require "golua.learners.es"
local fitness_functions = require "golua.papers.zela.fitness"
local ga = require "golua.learners.ga"
local islands = require "golua.learners.islands"
local neat = require "golua.learners.neat"
local options = require "golua.internal.options"
local results = require "golua.learners.results"
local sampling_schemes = require "golua.learners.sampling"

---A change in each gene that alters some of a model's moves, and not most.
local GENE_SCALES = { ntuple = 0.02, linear = 0.05, mlp = 0.05, resnet = 0.02, shared = 0.2, neat = 0.1 }

---@param setting golua.SettingReader
---@return number
local function gene_scale(setting)
  local design = any_model.design_by(setting)
  return design and GENE_SCALES[design.kind.name] or 0.3
end

---A generation takes about half a second on one core, and has more members than each of them has games.
---@param setting golua.SettingReader
---@return integer
local function usual_population(setting)
  return 2 * math.max(8, math.min(math.floor(math.sqrt(2 * any_model.games_per_second(setting))), 100))
end

---@param setting golua.SettingReader
---@return integer
local function usual_sample(setting)
  local most = tostring(setting "optimizer"):lower() == "neat" and 4 or 20 -- NEAT gains more from more generations.
  return math.max(2, math.min(any_model.games_per_second(setting) // (2 * usual_population(setting)), most))
end

---@param setting golua.SettingReader
---@return boolean
local function may_have_outliers(setting)
  return setting "fitness" ~= "result"
end

---@param setting golua.SettingReader
---@return string
local function usual_optimiser(setting)
  local design = any_model.design_by(setting)
  return design and design.kind.name == "neat" and "neat" or "es"
end

---@param setting golua.SettingReader
---@return number
local function usual_crossover(setting)
  return tostring(setting "optimizer"):lower() == "neat" and neat.settings.crossover.default or 1
end

---The usual fitness. A lead of a quarter of the full score earns half of the most that a lead can.
---@type golua.Fitness
local function mean_reward(matrix, ctx)
  ---@cast ctx -?
  return (results.means(matrix, function(result, i, j)
    return results.reward(result, ctx.scores[i][j] - ctx.opponent_scores[i][j], ctx.settings.margin, ctx.full_score / 4)
  end))
end

---@param field golua.Option
---@param default_by fun(setting: golua.SettingReader): any
---@param help? string
---@return golua.Option
local function computed(field, default_by, help)
  field = options.merge(field, { type = field.type or "number", default_by = default_by, help = help })
  field.default = nil
  return field
end

local fields = {}
for _, learner in ipairs { { "neat", neat }, { "cma", cma }, { "es", es }, { "ga", ga } } do
  for setting, field in pairs(options.declare(learner[2].settings)) do
    fields[setting] = options.merge(field, { help = ("%s: %s"):format(learner[1], field.help) })
  end
end
fields.recurrent = nil -- A model remembers nothing between positions.
for name, default in pairs {
  noise = "signs",
  step = 0.3,
  halving = 300,
  selection = "tournament",
  crossing = "uniform",
  mutation = 0.1,
} do
  fields[name].default = default
end
fields.spread = computed(fields.spread, gene_scale, "ga, neat: standard deviation of a gene's mutation")
fields.crossover = computed(fields.crossover, usual_crossover, "ga, neat: chance that two parents are crossed")

local COUNT = { type = "integer", min = 0, max = 1000000 }

return options.merge(fields, any_model.settings, islands.settings, options.declare {
  generations = 500,
  model = {
    type = "model",
    default_by = any_model.first_model(function()
      return { "ntuple" }
    end),
    help = "any model that has genes, or your own agent file; by default ntuple, or mlp in a game without a grid",
  },
  optimizer = {
    type = "string",
    default_by = usual_optimiser,
    choices = { "es", "cma", "ga", "neat" },
    help = "as in golua.es, golua.cma, golua.ga and golua.neat; by default es, but neat for that model",
  },
  population = computed(ga.settings.population, usual_population, "members; by default 16 to 200, to suit the game"),
  ranks = computed(fields.ranks, may_have_outliers, "es: go by the order of fitness; by default, unless it is result"),
  sigma = computed(es.settings.sigma, gene_scale, "es, cma: the size of a change in each gene; it suits the model"),
  first_spread = computed({ min = 0, max = 1e90, fixed = true }, gene_scale, "es, cma, ga: noise in the first genes"),

  opponent = { type = "agent", help = "a fixed opponent, in place of the population" },
  sampling = { type = "function", default = "random", shipped = sampling_schemes, help = "who plays whom" },
  sample = computed(options.merge(COUNT, { min = 1 }), usual_sample, "opponents for each member; by default 2 to 20"),
  opening = computed(options.merge(COUNT, { max = 1000 }), any_model.opening, "the most random moves to begin a game"),

  fitness = {
    type = "function",
    default = "result",
    shipped = options.merge(fitness_functions, { result = mean_reward }),
    help = "the fitness function",
  },
  margin = options.share(0.5, "the share of the fitness `result` that is for points and not for winning"),
  chi = { type = "number", default = 0.5, min = 0, help = "weight of sharing in a mixed fitness" },
  alpha = { type = "number", default = "complement", min = 0, help = "weight of the score or wins in a mixed fitness" },
  sharing_offset = { default = 0, min = 0, help = "added to the denominators of sharing" },

  td_games = options.merge(COUNT, { default = 0, help = "games of TD self-play for each member, before a generation" }),
  td_rate = options.share(0.05, "the rate of that TD"),
  td_lambda = options.share(0.5, "its lambda"),
  td_epsilon = options.share(0.1, "its chance of a random move"),

  monitor_every = options.merge(any_model.settings.monitor_every, { default = 50 }),
})
