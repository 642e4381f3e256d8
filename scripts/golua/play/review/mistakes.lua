-- Which of a review's losses are named as mistakes.
--
-- While both players overlook something, each of their moves loses points and the next gives them back, and a list of
-- the largest losses would be that one story told ten times. So a loss is named if it is the game's largest, if it
-- lasts, or if it begins such a *spell*.
local losses = require "golua.play.review.losses"
local repeatable = require "golua.internal.repeatable"

local mistakes = {}

local MOST_MISTAKES = 10

---The moves whose loss is the first to hold in its spell. A move that seems to lose joins the spell of any of the three
---moves before it, or of an earlier move that missed the same point.
---@param reviewed golua.Review
---@return table<golua.ReviewedMove, true>
local function find_firsts(reviewed)
  local least, firsts, by_move, by_point = losses.least(reviewed), {}, {}, {}
  for i, one in ipairs(reviewed.moves) do
    if losses.apparent(one) >= least then
      local spell = by_move[i - 1] or by_move[i - 2] or by_move[i - 3] or by_point[one.best] or {}
      by_move[i], by_point[one.best] = spell, spell
      if one.loss >= least and not spell.has_begun then
        firsts[one], spell.has_begun = true, true
      end
    end
    by_point[one.played] = nil
  end
  return firsts
end

---The moves to name, largest loss first. A better move is named once, unless missing it begins a spell.
---@param reviewed golua.Review
---@return golua.ReviewedMove[]
function mistakes.choose(reviewed)
  local firsts, by_loss, chosen, named = find_firsts(reviewed), {}, {}, {}
  for _, one in ipairs(reviewed.moves) do
    if one.loss >= losses.least(reviewed) then
      by_loss[#by_loss + 1] = one
    end
  end
  repeatable.sort(by_loss, function(a, b)
    return a.loss > b.loss
  end)
  for i, one in ipairs(by_loss) do
    if #chosen < MOST_MISTAKES and (i == 1 or firsts[one] or not named[one.best] and losses.lasts(reviewed, one)) then
      chosen[#chosen + 1], named[one.best] = one, true
    end
  end
  return chosen
end

---The player's later moves that lost by missing the same better move, until someone played there.
---@param reviewed golua.Review
---@param one golua.ReviewedMove
---@return integer[]
local function missed_again(reviewed, one)
  local numbers = {}
  for i = one.move + 1, #reviewed.moves do
    local later = reviewed.moves[i]
    if later.played == one.best then
      break
    elseif later.colour == one.colour and later.best == one.best and later.loss > 0 then
      numbers[#numbers + 1] = i
    end
  end
  return numbers
end

---Makes them the review's `worst`.
---@param reviewed golua.Review
---@param chosen golua.ReviewedMove[]
function mistakes.name(reviewed, chosen)
  reviewed.worst = chosen
  for rank, one in ipairs(chosen) do
    one.mistake, one.again = rank, missed_again(reviewed, one)
  end
end

return mistakes
