-- Which of a review's losses are named as mistakes.
--
-- While both players overlook something, each of their moves loses points, and a list of the largest losses would be
-- that one story told ten times. So losses that belong together make a *spell*, of which two are named: the largest,
-- and the one that began it.
local losses = require "golua.play.review.losses"
local repeatable = require "golua.internal.repeatable"

local mistakes = {}

local MOST_MISTAKES = 10

---A move that seems to lose joins the spell of any of the three moves before it, or of an earlier move that missed
---the same point.
---@param reviewed golua.Review
---@return golua.ReviewedMove[][] spells each with those of its moves whose loss holds
local function find_spells(reviewed)
  local least, spells, by_move, by_point = losses.least(reviewed), {}, {}, {}
  for i, one in ipairs(reviewed.moves) do
    if losses.apparent(one) >= least then
      local spell = by_move[i - 1] or by_move[i - 2] or by_move[i - 3] or by_point[one.best]
      if not spell then
        spell = {}
        spells[#spells + 1] = spell
      end
      by_move[i], by_point[one.best] = spell, spell
      if one.loss >= least then
        spell[#spell + 1] = one
      end
    end
    by_point[one.played] = nil
  end
  return spells
end

---@param spell golua.ReviewedMove[]
---@return golua.ReviewedMove?
local function largest_of(spell)
  local largest = spell[1]
  for _, one in ipairs(spell) do
    if one.loss > largest.loss then
      largest = one
    end
  end
  return largest
end

---The moves to name, largest loss first.
---@param reviewed golua.Review
---@return golua.ReviewedMove[]
function mistakes.choose(reviewed)
  local chosen = {}
  for _, spell in ipairs(find_spells(reviewed)) do
    chosen[#chosen + 1] = spell[1]
    if largest_of(spell) ~= spell[1] then
      chosen[#chosen + 1] = largest_of(spell)
    end
  end
  repeatable.sort(chosen, function(a, b)
    return a.loss > b.loss
  end)
  return table.move(chosen, 1, MOST_MISTAKES, 1, {})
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
    one.mistake, one.again, one.spell = rank, missed_again(reviewed, one), {}
  end
  for _, spell in ipairs(find_spells(reviewed)) do
    local largest = largest_of(spell)
    for _, one in ipairs(largest and largest.mistake and spell or {}) do
      if not one.mistake then
        table.insert(assert(largest).spell, one)
      end
    end
  end
end

return mistakes
