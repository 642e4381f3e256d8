-- What a learner tells its user when it cannot learn: fitness never differs, or the search has stalled. The evidence is
-- kept in the learner's state, but only while there is any. It changes no result.
local text = require "golua.internal.text"

local notices = {}

---@class golua.Evidence
---@field alike? boolean no member has yet differed from those that it is compared with
---@field stalling? integer the evidence of a stall
---@field stalled? string the message about a stall, for as long as that lasts

local ALIKE = "no member differed in fitness from those that it was compared with, so nothing was learned; "
  .. "check that fitness depends on the genes, and that sigma or spread is large enough to change it"

---A run in which no member has differed is told so in this generation, or in its last if that comes first.
local PATIENCE = 10

---A stalled search has good generations by chance. So each sign of a stall adds to the evidence, which falls by 1 in
---any other generation.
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
  end
  if #lines == 0 then
    return summary
  elseif summary then
    lines[#lines + 1] = tostring(summary)
  end
  return table.concat(lines, "\n")
end

return notices
