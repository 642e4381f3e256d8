-- The runs under tests/fixtures/format-1, and how to resume each one.
local checksum = require "tests.support.checksum"
local listed = require "tests.support.listed_genomes"
local support = require "tests.support"

local stored_runs = {}

stored_runs.FOLDER = support.root .. "/tests/fixtures/format-1/"

-- Each run's folder, and its command. A run's own files have moved since it began, so the command names them again.
local COMMANDS = {
  ["advised"] = "experiments/multiagent_ga.lua",
  ["annealed"] = "experiments/anneal_kolibrat.lua",
  ["blueprints"] = "experiments/coevo_cfsa.lua",
  ["shared"] = "experiments/coevo_shared.lua",
  ["runs/cfs"] = "experiments/coevo_cfs.lua",
  ["runs/es"] = "es.lua",
  ["runs/esp"] = "experiments/coevo_cfsa.lua",
  ["runs/fixed"] = "experiments/evolve_fixed.lua",
  ["runs/ga_bits"] = "ga_bits.lua",
  ["runs/ga_reals"] = "ga_reals.lua",
  ["runs/global"] = "experiments/coevo_global.lua",
  ["runs/hall_of_fame"] = "experiments/coevo_cfsa.lua",
  ["runs/killed"] = "experiments/coevo_cfsa.lua", -- its files run ahead of its checkpoint
  ["runs/kolibrat"] = "experiments/coevo_kolibrat.lua",
  ["runs/lua_game"] = "experiments/coevo_kolibrat.lua --game heaps.lua:most=5",
  ["runs/lua_game_annealed"] = "experiments/anneal_kolibrat.lua --game heaps.lua",
  ["runs/objects"] = "objects.lua",
  ["runs/pretraining"] = "experiments/coevo_cfsa.lua", -- stopped before its first generation
  ["runs/real_advisers"] = "experiments/multiagent_ga.lua",
  ["runs/records"] = "experiments/multiagent_ga.lua --records games.sgf",
  ["runs/self_play"] = "experiments/coevo_shared.lua",
  ["runs/shared_sampling"] = "experiments/coevo_cfsa.lua",
  ["runs/test_set"] = "experiments/coevo_cfsa.lua",
  ["runs/user_adviser"] = "experiments/multiagent_ga.lua --advisers capturer+contact.lua",
  ["runs/user_files"] = "experiments/evolve_fixed.lua --fitness fitness.lua --mutation rate.lua "
    .. "--opponent first.lua:among=4",
  ["runs/wins"] = "experiments/coevo_wins.lua",
}

-- Runs whose checkpoints would be too large to keep. They start from their seeds instead.
local UNSTORED = {
  ["new/self_play"] = "experiments/coevo_shared.lua --population 16 --monitor-games 2",
  ["new/blueprints"] = "experiments/coevo_cfsa.lua --blueprints 8 --pretrain 1 --monitor-games 2 --test-players 2 "
    .. "--pretrain-fitness unbeaten_score",
  ["new/from"] = "experiments/coevo_cfsa.lua --from stored --size 5 --neurons 12 --links 6 --blueprints 4 "
    .. "--min-size 2 --max-size 4 --monitor-every 0",
}

local STUDY = "study ga_bits.lua --vary selection=roulette,tournament --seeds 3 --generations 4 --threads 2 --out run"

-- A checkpoint has the absolute paths of the user's files. This cuts the scratch folder from each, with the string's
-- length before it, and drops the first line, whose length and checksum depend on them.
local function without_folder(checkpoint, folder)
  local contents, count = checkpoint:match "\n(.*)":gsub("...." .. folder:gsub("%p", "%%%0"), "")
  if count == 0 then
    return checkpoint
  end
  return contents
end

-- Runs golua on a copy of a stored run, and returns the checksum of each file that it leaves, but for the reports.
local function checksums_after(stored, copy, command)
  local scratch <close> = support.scratch()
  local folder = support.word(stored_runs.FOLDER)
  local commands = [[cp %s/inputs/* . && cp -r %s/%s %s && $G %s >&2 && pwd -P &&
    find run -type f ! -name report.html]]
  local lines = scratch:ok(commands:format(folder, folder, stored, copy, command)).out:gmatch "[^\n]+"
  local real_folder, checksums = lines(), {}
  for path in lines do
    local bytes = scratch:read(path)
    if path:find "/checkpoint$" then
      bytes = without_folder(listed.checkpoint(bytes), real_folder)
    end
    checksums[path:sub(#"run/" + 1)] = checksum(bytes)
  end
  return checksums
end

-- By name, a function that carries a run on and returns the checksums of its files.
stored_runs.cases = {}

for name, command in pairs(COMMANDS) do
  stored_runs.cases[name] = function()
    return checksums_after(name, "run", command .. " --resume run --generations 8 --threads 2")
  end
end

stored_runs.cases["runs/study"] = function()
  local checksums = checksums_after("runs/study", "run", STUDY)
  for _, arm in ipairs { "selection=roulette", "selection=tournament" } do
    -- The third seed's runs are new, so these two files have the current version's number.
    checksums[arm .. "/seed-3/checkpoint"], checksums[arm .. "/seed-3/run.json"] = nil, nil
  end
  return checksums
end

for name, command in pairs(UNSTORED) do
  stored_runs.cases[name] = function()
    local checksums = checksums_after("runs/fixed", "stored", command .. " --out run --seed 1 --generations 3")
    checksums.checkpoint, checksums["run.json"] = nil, nil -- they have the current version's number
    return checksums
  end
end

return stored_runs
