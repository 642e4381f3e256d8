-- golua tests/bench/parts.lua STUDY: what each part of the main job contributes. Every run of a study with --each plays
-- `champion`, by its best.agent. The baseline's runs also play without a part of the blueprint of blueprints.
local core = require "golua.internal.core"
local golua = require "golua"
local history = require "golua.run.report.history"
local stores = require "golua.run.store"

local GAMES = 2000

local function score(agent, colour)
  return 100 * golua.match(agent, "champion", { games = colour and GAMES // 2 or GAMES, colour = colour }).win_rate
end

local function scores(folders, measure)
  local list = {}
  for i, folder in ipairs(folders) do
    list[i] = measure(folder)
  end
  return list
end

local function best(folder)
  return score(folder .. "/best.agent")
end

local function fittest(folder)
  return (score(folder .. "/best-black.agent", "black") + score(folder .. "/best-white.agent", "white")) / 2
end

local function last_generation(folder)
  local state = stores.peek(folder).experiment
  local count = state.black:shape().blueprints
  return score(core.merge_blueprints(state.black, count, 0.5, state.white, count, 0.5):agent(1))
end

local function show(name, list, baseline)
  local own = golua.statistics.estimate(list)
  io.write(("%-34s %4.1f%% (%.1f to %.1f)"):format(name, own.mean, table.unpack(own.interval)))
  if baseline then
    local difference = golua.statistics.paired(list, baseline)
    io.write(("   %+.1f (%+.1f to %+.1f)"):format(difference.mean, table.unpack(difference.interval)))
  end
  print()
end

local arms, folders = history.arms_of(assert(arg[1], "give the study's folder")), nil
for _, arm in ipairs(arms) do
  folders = arm.name == "baseline" and arm.folders or folders
end
local baseline = scores(folders, best)
show("baseline", baseline)
for _, arm in ipairs(arms) do
  if arm.name ~= "baseline" then
    show(arm.name, scores(arm.folders, best), baseline)
  end
end
show("the last generation's vote", scores(folders, last_generation), baseline)
show("each side's fittest blueprint", scores(folders, fittest), baseline)
