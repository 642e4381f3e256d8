-- What a learner tells its user when it cannot learn: fitness never differs, a penalty swamps it, or the search has
-- stalled. The evidence is kept in the learner's state, but only while there is any. It changes no result.
local magnitude = require "golua.internal.magnitude"
local ranking = require("golua.internal.core").ranking
local text = require "golua.internal.text"

local notices = {}

---@class golua.Evidence
---@field alike? boolean no member has yet differed from those that it is compared with
---@field suspicion? integer of a penalty
---@field swamped? string the warning about a penalty, once it has been given
---@field stalling? integer the evidence of a stall
---@field stalled? string the message about a stall, for as long as that lasts

local ALIKE = "no member differed in fitness from those that it was compared with, so nothing was learned; "
  .. "check that fitness depends on the genes, and that sigma or spread is large enough to change it"

local SWAMPED = "a fitness of %s looks like a penalty, and swamps the differences between the other members; "
  .. "make the penalty only a little worse than the worst ordinary fitness, or %s"

---A run in which no member has differed is told so in this generation, or in its last if that comes first.
local PATIENCE = 10

---A gap this many times as wide as the range of the fitnesses above it hides their differences.
local WIDE = 100

---Such a gap may open by chance. So each adds to a suspicion, which falls by 1 in any other generation.
local SUSPICION_OF_A_GAP, SUSPICION_TO_WARN = 20, 50

---A stalled search has good generations by chance, so a stall is weighed in the same way.
local SIGN_OF_A_STALL, STALLING_TO_TELL = 10, 100

---Whether all the values are equal.
---@param fitness number[]
---@return boolean
function notices.all_equal(fitness)
  for _, value in ipairs(fitness) do
    if value ~= fitness[1] then
      return false
    end
  end
  return true
end

---Notes whether this generation's members were alike. A learner's `start` sets `alike` to true.
---@param state golua.Evidence
---@param alike boolean
---@param ctx golua.Context
function notices.watch_differences(state, alike, ctx)
  if not alike then
    state.alike = nil
  elseif state.alike and ctx.generation == math.min(PATIENCE, ctx.settings.generations) then
    ctx:say(("golua: warning: in the first %s, %s"):format(text.count(ctx.generation, "generation"), ALIKE))
  end
end

---Looks for a wide gap that has most members above it, or that is most of the whole range.
---@param fitness number[]
---@param usual number a range that is known to be ordinary
---@return number? penalty the greatest fitness below the gap
---@return number range of the fitnesses above it, or of all if there is none
local function find_penalty(fitness, usual)
  local order = ranking(fitness)
  local best = fitness[order[1]]
  local whole, rounding = magnitude.difference(best, fitness[order[#order]]), math.abs(best + 0.0) * 0x1p-48
  for place = 3, #order - 1 do
    local above, below = fitness[order[place]], fitness[order[place + 1]]
    local range, gap = magnitude.difference(best, above), magnitude.difference(above, below)
    local differ = range > rounding or (range > 0 and math.type(best) == "integer")
    if differ and gap > WIDE * math.max(range, usual) and (2 * place >= #order or 2 * gap >= whole) then
      return below, range
    end
  end
  return nil, whole
end

---Warns, once, of a penalty. It is for schemes that weigh members by their fitness, and not by its order alone.
---@param state golua.Evidence
---@param fitness number[]
---@param remedy string
---@param ctx golua.Context
---@param first? number[] an early generation's fitness. Beside a converged population, any mutant looks penalised.
function notices.watch_penalty(state, fitness, remedy, ctx, first)
  if state.swamped then
    return
  end
  local penalty = find_penalty(fitness, first and select(2, find_penalty(first, 0)) or 0)
  local suspicion = (state.suspicion or 0) + (penalty and SUSPICION_OF_A_GAP or -1)
  state.suspicion = nil
  if penalty and suspicion >= SUSPICION_TO_WARN then
    state.swamped = SWAMPED:format(text.number(penalty, 6), remedy)
    ctx:say("golua: warning: " .. state.swamped)
  elseif suspicion > 0 then
    state.suspicion = suspicion
  end
end

---Tells of a stall when it begins, and forgets it once its evidence has faded.
---@param state golua.Evidence
---@param reason? string why this generation can have made no progress
---@param ctx golua.Context
function notices.watch_stall(state, reason, ctx)
  state.stalling = math.min((state.stalling or 0) + (reason and SIGN_OF_A_STALL or -1), STALLING_TO_TELL)
  if state.stalling <= 0 then
    state.stalling, state.stalled = nil, nil
  elseif reason and state.stalling == STALLING_TO_TELL and not state.stalled then
    state.stalled = ("The search has stalled since generation %d: %s."):format(ctx.generation, reason)
    ctx:say(state.stalled)
  end
end

---A run's summary, after any warning that still stands. This is how a caller of golua.run gets the warning.
---@param state golua.Evidence
---@param summary? string
---@param ctx golua.Context
---@return string?
function notices.summarise(state, summary, ctx)
  local lines = { state.stalled }
  if state.alike and ctx.generation > 0 then
    lines[#lines + 1] = ("Warning: %s."):format(ALIKE)
  elseif state.swamped then
    lines[#lines + 1] = ("Warning: %s."):format(state.swamped)
  end
  if #lines == 0 then
    return summary
  elseif summary then
    lines[#lines + 1] = tostring(summary)
  end
  return table.concat(lines, "\n")
end

return notices
