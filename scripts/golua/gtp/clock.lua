-- Both sides' clocks under Canadian byo-yomi (GTP 2, section 4.2). The server runs its own, since a
-- controller need not say how much time is left.

---@class golua.GtpClock
---@field private limits? { main: number, period: number, stones: integer }
---@field private left table<golua.Colour, { seconds: number, stones: integer }> no stones in main time
local Clock = {}
Clock.__index = Clock

---Kept back from main time, for the moves after it has all but run out.
local RESERVE_SHARE, RESERVE_SECONDS = 0.05, 0.05

---A period without stones, or no time at all, means no limit.
---@param main number
---@param period number
---@param stones integer
function Clock:set(main, period, stones)
  local unlimited = (period > 0 and stones == 0) or (main <= 0 and period <= 0)
  self.limits = not unlimited and { main = main, period = period, stones = period > 0 and stones or 0 } or nil
  self:reset()
end

function Clock:reset()
  self.left = {}
end

---@param colour golua.Colour
---@param seconds number
---@param stones integer
function Clock:correct(colour, seconds, stones)
  self.left[colour] = { seconds = seconds, stones = stones }
end

---@private
---@param colour golua.Colour
---@return { seconds: number, stones: integer }?
function Clock:reading(colour)
  local limits = self.limits
  local left = limits and (self.left[colour] or { seconds = limits.main, stones = 0 })
  if limits and left and left.stones == 0 and left.seconds <= 0 and limits.stones > 0 then
    return { seconds = limits.period + left.seconds, stones = limits.stones }
  end
  return left
end

---@param colour golua.Colour
---@param seconds number that a move has taken
function Clock:spend(colour, seconds)
  local left = self:reading(colour)
  if left and left.stones == 1 then
    self:correct(colour, self.limits.period, self.limits.stones)
  elseif left then
    self:correct(colour, left.seconds - seconds, math.max(0, left.stones - 1))
  end
end

---The seconds that a side can spend on this move; nil if there is no limit.
---@param colour golua.Colour
---@param moves_to_come number a guess at how many more it must make
---@return number?
function Clock:allowance(colour, moves_to_come)
  local left, limits = self:reading(colour), self.limits
  if not (left and limits) then
    return nil
  elseif left.stones > 0 then
    return math.max(0, left.seconds / left.stones)
  end
  local spare = left.seconds - math.min(left.seconds, RESERVE_SHARE * limits.main + RESERVE_SECONDS)
  return math.max(spare / moves_to_come, limits.stones > 0 and limits.period / limits.stones or 0)
end

---@return golua.GtpClock
return function()
  return setmetatable({ left = {} }, Clock)
end
