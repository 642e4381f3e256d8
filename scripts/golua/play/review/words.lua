-- What a review says, for the terminal, the record and the page alike.
local analysis = require "golua.play.analysis"
local core = require "golua.internal.core"
local losses = require "golua.play.review.losses"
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
  local sentences = { ("Judged by %s, with %d visits a move."):format(text.printable(name), reviewed.visits) }
  if not judge.is_engine then
    sentences[2] = "A loss is only as much as this judge can show."
  end
  for _, colour in ipairs { "black", "white" } do
    if losses.is_outranked(reviewed, colour) then
      local sentence = "It is too weak on this board to judge a player of %s's rank."
      sentences[#sentences + 1] = sentence:format(text.capitalise(colour))
    end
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

---A mistake's better line, and where that was overlooked again.
---@param one golua.ReviewedMove
---@return string
function words.advice(one)
  local line, again = table.concat(one.line, " "), assert(one.again)
  local more = #again > MOST_LISTED and (" and %d more"):format(#again - MOST_LISTED) or ""
  local numbers = table.concat(again, ", ", 1, math.min(#again, MOST_LISTED))
  return again[1] and ("%s (missed again at %s%s)"):format(line, numbers, more) or line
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
