-- The settings of co-evolution. The defaults are the best configuration of Zela (2013, table 6.11).
local fitness_functions = require "golua.papers.zela.fitness"
local islands = require "golua.learners.islands"
local monitor_choice = require "golua.run.monitors.choice"
local monitors = require "golua.papers.zela.monitors"
local options = require "golua.internal.options"
local population = require "golua.models.blueprint.population"
local sampling_schemes = require "golua.learners.sampling"
local selection_schemes = require "golua.papers.zela.selection"

---A setting that holds a function, which users may replace.
---@param default string?
---@param shipped table<string, function>
---@param help string
---@return golua.Option
local function part(default, shipped, help)
  return { type = "function", default = default, shipped = shipped, help = help }
end

local settings = {}

local USUAL_MONITORS = "judge,strangers,generalization,progress,opening,diversity"

---The monitors' settings, in a run or afterwards.
settings.monitors = options.merge(monitor_choice.settings(USUAL_MONITORS, monitors), options.declare {
  test_players = {
    default = 100,
    type = "integer",
    min = 1,
    max = 100000,
    changes_columns = "generalization",
    help = "for generalization; the thesis has 1800",
  },
  test_pool = {
    default = 10,
    type = "integer",
    min = 1,
    max = 1000,
    changes_columns = "generalization",
    help = "random blueprints that each is the best of; the thesis has 100",
  },
  test_set = { type = "string", placeholder = " FILE", names_output = true, help = "keeps those players for reuse" },
  diversity = {
    default = "signed",
    choices = { "signed", "unsigned" },
    changes_columns = "diversity",
    help = "how weights are compared",
  },
  diversity_sample = { default = 250, type = "integer", min = 0, max = 10000000, help = "neurons compared; 0 for all" },
})

settings.coevolution = options.merge(settings.monitors, islands.settings, {
  generations = 1000,

  game = { type = "game", help = "another game or other rules; by default the thesis's Go, with size and komi" },
  size = { default = 9, type = "integer", min = 2, max = 25, fixed = true, help = "points along a side of the board" },
  komi = { default = 0, min = -1000, max = 1000, help = "points given to White" },
  ko = { default = "simple", choices = { "simple", "positional" }, help = "simple ko also limits a game's moves" },
  opening = { default = 0, type = "integer", min = 0, max = 1000, help = "the most random moves that begin a game" },
  spare_eyes = { default = false, help = "networks never fill their own eyes" },
  dynamic_sizing = { default = true, help = "if false, every blueprint has the size midway between the limits" },

  from = { type = "string", placeholder = " DIR", help = "start from this run's populations, without pre-training" },

  sampling = part("all", sampling_schemes, "who plays whom"),
  sample = { default = 20, type = "integer", min = 1, max = 1000000, help = "opponents, when they are sampled" },

  fitness = part("cfsa_score", fitness_functions, "the fitness function"),
  chi = { type = "number", default = "cycle", min = 0, help = "weight of sharing in a mixed fitness" },
  alpha = { type = "number", default = "complement", min = 0, help = "weight of the score or wins in a mixed fitness" },
  sharing_offset = { default = 0, min = 0, help = "added to the denominators of sharing; the thesis's code adds 1" },
  carry_over = { default = true, help = "breeders get the mean of this fitness and their last" },

  selection = part("sane", selection_schemes, "the selection scheme"),
  crossover = options.share(0.3, "chance that a breeder has children"),
  mutation = options.share(0.03, "chance that a neuron or blueprint mutates, and then each of its genes"),
  noise = { default = 0, min = 0, max = 64, help = "standard deviation of what is added to a child neuron's weights" },
  exchange = options.share(0, "share of neurons that change sides in each generation"),
  immigration = { default = 3, min = 0, max = 100, help = "beta, which scales the percentage of neurons replaced" },
  immigrant_spread = { default = 0.4, min = 0, max = 64, help = "standard deviation of immigrants' weights" },
  tournament_size = { default = 3, type = "integer", min = 1, max = 10000, help = "in tournament selection" },
  hall_of_fame = options.share(0.62, "share of blueprints that stay"),
  breeders = options.share(0.2, "share of blueprints that may breed"),
  memory = { default = true, help = "reinforce the moves of the champion's best game" },
  memory_rate = { default = 0.05, min = 0, max = 64, help = "strength of that reinforcement" },

  voters = {
    type = "number",
    min = 0,
    max = 1,
    fixed = true,
    help = "share of blueprints that vote in best.agent, or 0 for none (default: 0.5 of linear neurons)",
    default_by = function(setting)
      local kind = ("%s %s"):format(setting "encoding", setting "activation")
      return kind:lower() == "local linear" and 0.5 or 0
    end,
  },
  averaging = options.share(0.2, "share of the run so far whose blueprints vote too"),

  pretrain = {
    default_with = { from = 0 },
    type = "integer",
    min = 0,
    fixed = true,
    help = "generations against a fixed opponent; by default, until a side's best has won ten running",
  },
  pretrain_limit = { default = 1000, type = "integer", min = 1, fixed = true, help = "the most for that default" },
  pretrain_opponent = { type = "agent", help = "that opponent; by default novice:seed=1 in Go, otherwise average" },
  pretrain_fitness = part("score", fitness_functions, "the fitness function in pre-training"),
  pretrain_crossover = options.share(0.5, "crossover in pre-training"),
  pretrain_immigration = { default = 2, min = 0, max = 100, help = "immigration in pre-training" },
})

for name, field in pairs(population.shape) do
  settings.coevolution[name] = options.merge(field, { fixed = true })
end

return settings
