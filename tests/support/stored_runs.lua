-- The runs under tests/fixtures, and the command that carries each one on.
local support = require "tests.support"

local stored_runs = {}

stored_runs.FOLDER = support.root .. "/tests/fixtures/"

-- A run's own files have moved since it began, so its command names them again.
stored_runs.COMMANDS = {
  ["format-1/advised"] = "experiments/multiagent_ga.lua",
  ["format-1/annealed"] = "experiments/anneal_kolibrat.lua",
  ["format-1/blueprints"] = "experiments/coevo_cfsa.lua",
  ["format-1/shared"] = "experiments/coevo_shared.lua",
  ["format-1/runs/cfs"] = "experiments/coevo_cfs.lua",
  ["format-1/runs/es"] = "es.lua",
  ["format-1/runs/esp"] = "experiments/coevo_cfsa.lua",
  ["format-1/runs/fixed"] = "experiments/evolve_fixed.lua",
  ["format-1/runs/ga_bits"] = "ga_bits.lua",
  ["format-1/runs/ga_reals"] = "ga_reals.lua",
  ["format-1/runs/global"] = "experiments/coevo_global.lua",
  ["format-1/runs/hall_of_fame"] = "experiments/coevo_cfsa.lua",
  ["format-1/runs/killed"] = "experiments/coevo_cfsa.lua", -- its files run ahead of its checkpoint
  ["format-1/runs/kolibrat"] = "experiments/coevo_kolibrat.lua",
  ["format-1/runs/lua_game"] = "experiments/coevo_kolibrat.lua --game heaps.lua:most=5",
  ["format-1/runs/lua_game_annealed"] = "experiments/anneal_kolibrat.lua --game heaps.lua",
  ["format-1/runs/objects"] = "objects.lua",
  ["format-1/runs/pretraining"] = "experiments/coevo_cfsa.lua", -- stopped before its first generation
  ["format-1/runs/real_advisers"] = "experiments/multiagent_ga.lua",
  ["format-1/runs/records"] = "experiments/multiagent_ga.lua --records games.sgf",
  ["format-1/runs/self_play"] = "experiments/coevo_shared.lua",
  ["format-1/runs/shared_sampling"] = "experiments/coevo_cfsa.lua",
  ["format-1/runs/test_set"] = "experiments/coevo_cfsa.lua",
  ["format-1/runs/user_adviser"] = "experiments/multiagent_ga.lua --advisers capturer+contact.lua",
  ["format-1/runs/user_files"] = "experiments/evolve_fixed.lua --fitness fitness.lua --mutation rate.lua "
    .. "--opponent first.lua:among=4",
  ["format-1/runs/wins"] = "experiments/coevo_wins.lua",

  ["format-2/runs/advised"] = "experiments/multiagent_ga.lua --records games.sgf",
  ["format-2/runs/annealed"] = "experiments/anneal_kolibrat.lua",
  ["format-2/runs/blueprints"] = "experiments/coevo_cfsa.lua",
  ["format-2/runs/cma"] = "bowl.lua",
  ["format-2/runs/cma_diagonal"] = "bowl.lua",
  ["format-2/runs/es"] = "es.lua",
  ["format-2/runs/ga_bits"] = "ga_bits.lua",
  ["format-2/runs/local"] = "experiments/coevo_local.lua",
  ["format-2/runs/model_cma"] = "experiments/coevo_model.lua",
  ["format-2/runs/model_es"] = "experiments/coevo_model.lua",
  ["format-2/runs/model_ga"] = "experiments/coevo_model.lua",
  ["format-2/runs/objects"] = "objects.lua",
  ["format-2/runs/resnet"] = "experiments/alphazero.lua",
  ["format-2/runs/resnet_lua_game"] = "experiments/alphazero.lua",
  ["format-2/runs/script_model"] = "experiments/coevo_model.lua --model corners.lua",
  ["format-2/runs/shared"] = "experiments/coevo_shared.lua",
  ["format-2/runs/td_linear"] = "experiments/td.lua",
  ["format-2/runs/td_mlp"] = "experiments/td.lua --game heaps.lua",
  ["format-2/runs/td_ntuple"] = "experiments/td.lua",
}

-- Each study's command adds a seed and generations to it.
stored_runs.STUDIES = {
  ["format-1/runs/study"] = "ga_bits.lua --vary selection=roulette,tournament",
  ["format-2/runs/study"] = "bowl.lua --vary sigma=0.5,1",
}

-- A scratch folder with every format's inputs, and a copy of a stored run or study as `run`.
function stored_runs.copy(name)
  local scratch, folder = support.scratch(), support.word(stored_runs.FOLDER)
  scratch:ok(("cp %s/*/inputs/* . && cp -r %s/%s run"):format(folder, folder, name))
  return scratch
end

return stored_runs
