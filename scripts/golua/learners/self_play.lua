-- Fitness by self-play, for an evolution strategy on any game. Each perturbation plays its mirror image, so
-- the network needs no opponent but itself.
local arena = require "golua.play.arena"

local self_play = {}

self_play.settings = {
  openings = { default = 1, type = "integer", min = 1, max = 1000, help = "that each pair plays, on both colours" },
  margin = { default = 0.2, min = 0, max = 1, help = "the share of fitness that is for points and not for winning" },
}

---@class golua.SelfPlay
---@field players golua.Side the members of a cloud, in which 2n - 1 and 2n are mirror images
---@field count integer how many members there are
---@field starts golua.Position[] the openings, which the pairs take in turn
---@field lead_scale number the lead in points that earns half of the most that a lead can

---Each mirrored pair plays each of its openings twice, with the colours swapped.
---@param batch golua.SelfPlay
---@param openings integer for each pair
---@return integer[][] pairings each is { black, white, opening }
local function mirrored_pairings(batch, openings)
  local pairings = {}
  for first = 1, batch.count, 2 do
    for _ = 1, openings do
      local opening = #pairings // 2 % #batch.starts + 1
      pairings[#pairings + 1] = { first, first + 1, opening }
      pairings[#pairings + 1] = { first + 1, first, opening }
    end
  end
  return pairings
end

---A member's fitness is the sum of its rewards against its mirror image. The reward for a game mixes the
---result with the lead in points, which is squashed to between -1 and 1.
---@param batch golua.SelfPlay
---@param ctx golua.Context
---@return number[] fitness
---@return table<string, number> metrics
function self_play.evaluate(batch, ctx)
  local settings = ctx.settings
  local pairings = mirrored_pairings(batch, settings.openings)
  local games = arena {
    game = batch.starts,
    black = batch.players,
    white = batch.players,
    pairs = pairings,
    seed = ctx.rng:branch "games",
    threads = settings.threads,
  }
  local fitness = {}
  for member = 1, batch.count do
    fitness[member] = 0
  end
  local results, leads = games:outcomes()
  local margin, totals = settings.margin, games:totals()
  for k, pairing in ipairs(pairings) do
    local black, white = pairing[1], pairing[2]
    local reward = (1 - margin) * results[k] + margin * leads[k] / (math.abs(leads[k]) + batch.lead_scale)
    fitness[black], fitness[white] = fitness[black] + reward, fitness[white] - reward
  end
  return fitness, { games = #games, moves = totals.moves, black_wins = totals.black, white_wins = totals.white }
end

return self_play
