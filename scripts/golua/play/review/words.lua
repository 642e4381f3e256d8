-- What a review says, for the terminal, the record and the page alike.
local analysis = require "golua.play.analysis"
local core = require "golua.internal.core"
local losses = require "golua.play.review.losses"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local words = {}

---Such as "Black E5".
---@param one { colour: golua.Colour, played: string }
---@return string
function words.move(one)
  return ("%s %s"):format(text.capitalise(one.colour), one.played)
end

---Such as "3.5" or, from a judge without a score, "12%".
---@param one golua.ReviewedMove
---@return string
function words.amount(one)
  return one.score and ("%.1f"):format(one.loss) or ("%.0f%%"):format(100 * one.loss)
end

---@param one golua.ReviewedMove
---@return boolean
function words.has_loss(one)
  return words.amount(one):find "[1-9]" ~= nil
end

---@param one golua.ReviewedMove
---@return string
function words.loss(one)
  return words.amount(one) .. (one.score and " points" or " of the chance of winning")
end

---Who judged, and what the figures can be trusted for.
---@param reviewed golua.Review
---@return string
function words.judge(reviewed)
  local judge = reviewed.judge
  local name = judge.is_engine and judge.name or ("%s in golua %s"):format(judge.name, core.version)
  local sentences = { ("Judged by %s, asked for %d visits a move."):format(text.printable(name), reviewed.visits) }
  local black, white = losses.is_outranked(reviewed, "black"), losses.is_outranked(reviewed, "white")
  if black or white then
    local sentence = "On this board it is too weak to judge %s rank; GOLUA_JUDGE can name an engine such as KataGo."
    sentences[2] = sentence:format(black and white and "players of their" or black and "Black's" or "White's")
  elseif not judge.is_engine then
    sentences[2] = "A loss is only as much as this judge can show."
  end
  if not reviewed.record.ruleset then
    sentences[#sentences + 1] = "The record names no rules, so it is counted by area; add RU[Japanese] for territory."
  end
  return table.concat(sentences, " ")
end

---For a review that names no mistake.
---@param reviewed golua.Review
---@return string
function words.none(reviewed)
  return reviewed.judge.is_engine and "No mistake was found." or "This judge can show no mistake."
end

local MOST_LISTED = 4

---@param numbers integer[]
---@return string
local function list(numbers)
  local shown = table.concat(numbers, ", ", 1, math.min(#numbers, MOST_LISTED))
  return #numbers > MOST_LISTED and ("%s and %d more"):format(shown, #numbers - MOST_LISTED) or shown
end

---A mistake's better line, and where that was overlooked again.
---@param one golua.ReviewedMove
---@return string
function words.advice(one)
  local line = table.concat(one.line, " ")
  return one.again[1] and ("%s (missed again at %s)"):format(line, list(one.again)) or line
end

---The moves that are not named, though they lose more than one that is; nil if there is none.
---@param reviewed golua.Review
---@return string?
function words.others(reviewed)
  local least, numbers = reviewed.worst[#reviewed.worst], {}
  for _, one in ipairs(least and reviewed.moves or {}) do
    if one.loss > least.loss and not one.mistake then
      numbers[#numbers + 1] = one.move
    end
  end
  repeatable.sort(numbers, function(a, b)
    return reviewed.moves[a].loss > reviewed.moves[b].loss
  end)
  return numbers[1] and ("Losses that repeat one of these, or were soon given back: move %s."):format(list(numbers))
end

---What the review says of a move, on one line.
---@param one golua.ReviewedMove
---@return string
function words.remark(one)
  local opinion = ("No loss can be shown against %s."):format(one.best)
  if one.played == one.best then
    opinion = "The judge's own choice."
  elseif one.mistake then
    opinion = ("Mistake %d: it loses %s against %s."):format(one.mistake, words.loss(one), one.best)
  elseif words.has_loss(one) then
    opinion = ("It seems to lose %s against %s."):format(words.loss(one), one.best)
  end
  return opinion .. " " .. analysis.verdict(one)
end

return words
