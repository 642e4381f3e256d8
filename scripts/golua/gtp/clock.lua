-- Both sides' clocks under Canadian byo-yomi (GTP 2, section 4.2). The server keeps its own clocks, since
-- a controller need not say how much time is left.

---@class golua.GtpClock
---@field private limits? { main: number, period: number, stones: integer, japanese?: boolean }
---@field private left table<golua.Colour, { seconds: number, stones: integer }> `stones` is 0 during main time
local Clock = {}
Clock.__index = Clock

---The part of main time that is held in reserve, for the moves that come when the rest has run out.
local RESERVE_SHARE, RESERVE_SECONDS = 0.05, 0.05

---A period without stones, or no time at all, means no limit.
---@param main number
---@param period number
---@param stones integer
---@param japanese? boolean time_left counts periods, of which the spare ones are never used
function Clock:set(main, period, stones, japanese)
  local unlimited = (period > 0 and stones == 0) or (main <= 0 and period <= 0)
  if unlimited then
    self.limits = nil
  else
    self.limits = { main = main, period = period, stones = period > 0 and stones or 0, japanese = japanese }
  end
  self:reset()
end

function Clock:reset()
  self.left = {}
end

---@param colour golua.Colour
---@param seconds number
---@param stones integer or, under Japanese byo-yomi, periods
function Clock:set_time_left(colour, seconds, stones)
  if self.limits and self.limits.japanese then
    stones = math.min(stones, 1)
  end
  self.left[colour] = { seconds = seconds, stones = stones }
end

---What a side has left, moving it into byo-yomi if its main time has run out; nil if there is no limit.
---@private
---@param colour golua.Colour
---@return { seconds: number, stones: integer }?
function Clock:time_left(colour)
  local limits = self.limits
  if not limits then
    return nil
  end
  local left = self.left[colour] or { seconds = limits.main, stones = 0 }
  if left.stones == 0 and left.seconds <= 0 and limits.stones > 0 then
    return { seconds = limits.period + left.seconds, stones = limits.stones }
  end
  return left
end

---@param colour golua.Colour
---@param seconds number that a move has taken
function Clock:spend(colour, seconds)
  local left = self:time_left(colour)
  if left and left.stones == 1 then
    self:set_time_left(colour, self.limits.period, self.limits.stones)
  elseif left then
    self:set_time_left(colour, left.seconds - seconds, math.max(0, left.stones - 1))
  end
end

---The seconds that a side can spend on this move; nil if there is no limit.
---@param colour golua.Colour
---@param moves_to_come number a guess at how many more moves the side must make
---@return number?
function Clock:allowance(colour, moves_to_come)
  local left, limits = self:time_left(colour), self.limits
  if not (left and limits) then
    return nil
  elseif left.stones > 0 then
    return math.max(0, left.seconds / left.stones)
  end
  local spare = left.seconds - math.min(left.seconds, RESERVE_SHARE * limits.main + RESERVE_SECONDS)
  local in_byo_yomi = limits.stones > 0 and limits.period / limits.stones or 0
  return math.max(spare / moves_to_come, in_byo_yomi)
end

---@return golua.GtpClock
return function()
  return setmetatable({ left = {} }, Clock)
end
