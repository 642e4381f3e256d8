-- The fixed scale of a game's ratings: a ladder of shipped agents, from `random` at 0 upward. Their ratings come from
-- games among themselves, with one seed, so every run of that game has the same scale.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local bouts = require "golua.run.strength.bouts"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local statistics = require "golua.play.match.statistics"

---@class golua.Rung
---@field agent golua.Agent
---@field label? string for its line on a chart
---@field elo number

---@param plies integer
---@param named? boolean
---@return [string, string?]
local function searcher(plies, named)
  return { ("alphabeta:depth=%d,random_ties=true"):format(plies), named and "alphabeta, depth " .. plies or nil }
end

---In a game with more choices than this, a deep search would take too long.
local SMALL_GAME = 1000

---@param start golua.Position
---@param size integer
---@return [string, string?][]
local function specs_for(start, size)
  local kind = game.kind_of(start)
  if kind.ladder then
    return kind.ladder
  elseif kind.in_lua then
    return { { "random", "random" }, searcher(1), searcher(2, true) }
  end
  local specs = { { "random", "random" }, { "average", "average" }, { "mcts:playouts=10" } }
  for plies = 1, size > SMALL_GAME and 2 or 4 do
    specs[#specs + 1] = searcher(plies, plies % 2 == 0)
  end
  return specs
end

---Each rung plays the next, and half as many games against the one after.
---@param rungs golua.Rung[]
---@param start golua.Position
---@param games integer against the next
---@param threads? integer
local function rate(rungs, start, games, threads)
  local list, points = {}, statistics.no_points(#rungs)
  for i = 1, #rungs do
    for j = i + 1, math.min(#rungs, i + 2) do
      list[#list + 1] =
        { teams = { bouts.alone(rungs[i].agent), bouts.alone(rungs[j].agent) }, games = games // (j - i), i, j }
    end
  end
  bouts.referee(start, threads)(list)
  for _, bout in ipairs(list) do
    local i, j = table.unpack(bout)
    if j == i + 1 then -- One more draw keeps the gap finite.
      bout.games, bout.points = bout.games + 1, bout.points + 0.5
    end
    bouts.score(points, bout, i, j)
  end
  for i, elo in ipairs((statistics.ratings(points, 1))) do
    rungs[i].elo = elo
  end
end

---The latest that was made, since a script may report on many runs of one game.
---@type { key: string, rungs: golua.Rung[] }?
local latest

---@param start golua.Position
---@param threads? integer
---@return golua.Rung[]
return function(start, threads)
  local in_lua = game.kind_of(start).in_lua
  local key = ("%s %s %s"):format(start:spec(), start:hash(), in_lua and core.game_definition(start))
  if not (latest and latest.key == key) then
    local size, rungs = bouts.size_of(start), {}
    for _, rung in ipairs(specs_for(start, size)) do
      local agent = agents.new(rung[1])
      if errors.try(base.admit, agent, start) then
        rungs[#rungs + 1] = { agent = agent, label = rung[2], elo = 0 }
      end
    end
    rate(rungs, start, math.max(12, math.min(80, (in_lua and 40000 or 1000000) // size)), threads)
    latest = { key = key, rungs = rungs }
  end
  return latest.rungs
end
