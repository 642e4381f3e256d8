-- The blueprint of blueprints (Zela 2013, 8.2): one player that has the knowledge of many. The best blueprints of both
-- sides, in this generation and those before, vote on each move with their logits. One blueprint's few games say little
-- about it, and its errors are largely its own, so the vote is far stronger than any voter.
local core = require "golua.internal.core"
local label = require("golua.games").label

local vote = {}

---One side's vote: the mean of its best blueprints. Call it before breeding changes their neurons.
---@param population golua.Population ranked
---@param settings table
---@return golua.Population
function vote.of_side(population, settings)
  return core.merge_blueprints(population, math.max(1, math.floor(settings.voters * population:shape().blueprints)), 1)
end

---Adds this generation's votes to the earlier ones, which fade so that about the share `averaging` of the run counts.
---The result is the run's best.agent.
---@param state golua.Coevolution
---@param votes table<golua.Colour, golua.Population>
---@param start golua.Position
---@param ctx golua.Context
function vote.crown(state, votes, start, ctx)
  local fresh = state.vote and 1 / (1 + ctx.settings.averaging * (ctx.generation - 1)) or 1
  local earlier = state.vote or votes.black
  state.vote = core.merge_blueprints(votes.black, 1, fresh / 2, votes.white, 1, fresh / 2, earlier, 1, 1 - fresh)
  local details = { game = label(start), generation = ctx.generation, spare_eyes = ctx.settings.spare_eyes }
  ctx:crown(state.vote:agent(1, details))
end

return vote
