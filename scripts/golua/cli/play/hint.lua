-- A hint with its reasons, in a game that golua has a model for. What the move achieves is found by comparing it
-- with a pass.
local analysis = require "golua.play.analysis"
local game = require "golua.games"

local VISITS = 400

---A chain whose ownership moves by more than this, of a range of 2, lives or dies by the move.
local DECISIVE = 0.9

---@param with golua.Analysis
---@param without golua.Analysis after a pass
---@return string[]
local function compare(with, without)
  local pos, phrases = with.pos, {}
  local sign, largest = pos:to_play() == "black" and 1 or -1, {}
  for _, chain in ipairs(pos:chains()) do
    local stone, rival = chain.stones[1], largest[chain.colour]
    if sign * (with.ownership[stone] - without.ownership[stone]) > DECISIVE then
      largest[chain.colour] = rival and #rival >= #chain.stones and rival or chain.stones
    end
  end
  local own, theirs = largest[pos:to_play()], largest[game.opponent(pos:to_play())]
  if own then
    phrases[#phrases + 1] = "keeps your group at " .. own[1] .. " alive"
  end
  if theirs then
    phrases[#phrases + 1] = "attacks the group at " .. theirs[1]
  end
  if without.best == with.best then
    phrases[#phrases + 1] = "takes the point that your opponent wants"
  end
  local worth = math.max(0, sign * (with.score - without.score))
  phrases[#phrases + 1] = ("is worth about %.0f points more than a pass"):format(worth)
  return phrases
end

---@param pos golua.Position
---@return string
return function(pos)
  local analyse = analysis.new()
  local found = analyse(pos, { visits = VISITS })
  local best, reasons = assert(found.best), { "is enough, since nothing on the board is worth a move" }
  if best ~= "pass" then
    local passed = pos:copy()
    passed:play "pass"
    passed:set_turn(passed:to_play()) -- Play goes on, even if that was the second pass.
    local compared = compare(found, analyse(passed, { visits = VISITS // 2 }))
    reasons = game.kind_of(pos).reasons(pos, best)
    table.move(compared, 1, #compared, #reasons + 1, reasons)
  end
  return ("%s\nHint: %s\n  It %s."):format(analysis.list(found), best, table.concat(reasons, ".\n  It "))
end
