-- Cycling is beating the champions of a little earlier, and yet not those of long before. No rating can show it. The
-- games have no random opening, since a champion may have learned only to answer its predecessor's own moves.
local core = require "golua.internal.core"
local game = require "golua.games"
local measure = require "golua.run.measure"
local statistics = require "golua.internal.statistics"

---The scores against the champions of `gap` generations before, and against much earlier ones.
---@alias golua.Cycle { gap: integer, recent: number, distant: number }

---A score against earlier champions above which they count as beaten.
local BEATEN = 0.65

---Several gaps are tried, so each must pass a strict test.
local GAPS, SIGNIFICANCE = { 1, 3, 9, 27 }, 0.002

---The scores of some champions of the run's second half, against those from `least` to `most` generations before.
---@param champions golua.Champions
---@param generations integer[]
---@param least integer
---@param most integer
---@return number[]
local function against_earlier(champions, generations, least, most)
  local rng, meetings, rates = core.rng(0), {}, {}
  for _, generation in ipairs(generations) do
    local earlier, pair = generation - rng:int(least, most), {}
    for _, colour in ipairs { "black", "white" } do
      local champion, opponent = champions:find(generation, colour), champions:find(earlier, game.opponent(colour))
      pair[#pair + 1] = champion and opponent and { colour = colour, champion = champion, opponents = { opponent } }
    end
    if pair[2] then
      table.move(pair, 1, 2, #meetings + 1, meetings)
    end
  end
  local scores = measure.play(meetings, { game = champions.start, threads = champions.threads })
  for i = 1, #scores // 2 do
    rates[i] = (scores[2 * i - 1].rate + scores[2 * i].rate) / 2
  end
  return rates
end

---@param champions golua.Champions
---@param games integer about how many to play for each gap
---@return golua.Cycle?
return function(champions, games)
  local last = champions.last
  local generations = champions:generations(last // 2 + 1, last, games // 2)
  local distant = last >= 8 and against_earlier(champions, generations, last // 4, last // 2) or {}
  local against_distant = distant[2] and statistics.estimate(distant).mean
  for _, gap in ipairs(against_distant and against_distant < BEATEN and GAPS or {}) do
    local recent = gap <= last // 8 and against_earlier(champions, generations, gap, gap) or {}
    local against_recent = recent[2] and statistics.estimate(recent).mean or 0
    if against_recent > BEATEN and statistics.compare(recent, distant).t_p < SIGNIFICANCE then
      return { gap = gap, recent = against_recent, distant = against_distant }
    end
  end
end
