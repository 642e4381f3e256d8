-- A hint with its reasons, in a game that golua has a model for. What the move achieves is found by comparing it
-- with a pass.
local analysis = require "golua.play.analysis"
local game = require "golua.games"

---A chain whose ownership moves by more than this, of a range of 2, lives or dies by the move.
local DECISIVE = 0.9

---@param with golua.Analysis
---@param without golua.Analysis after a pass
---@return string[]
local function compare(with, without)
  local pos, phrases = with.pos, {}
  local sign, largest = pos:to_play() == "black" and 1 or -1, {}
  for _, chain in ipairs(next(with.ownership) and pos:chains() or {}) do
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
  local chance = math.max(0, 100 * sign * (with.win_rate - without.win_rate))
  local worth = ("wins about %.0f%% more of the games than a pass"):format(chance)
  if with.score then
    worth = ("is worth about %.0f points more than a pass"):format(math.max(0, sign * (with.score - without.score)))
  end
  phrases[#phrases + 1] = worth
  return phrases
end

---@param judge golua.Judge
---@param pos golua.Position
---@return string
return function(judge, pos)
  local found = judge.analyse(pos, { visits = judge.visits // 2 })
  local best, reasons = assert(found.best), { "is enough, since nothing on the board is worth a move" }
  if best ~= "pass" then
    local passed = analysis.in_play(pos, game.opponent(pos:to_play()))
    local compared = compare(found, judge.analyse(passed, { visits = judge.visits // 4 }))
    reasons = game.kind_of(pos).reasons(pos, best)
    table.move(compared, 1, #compared, #reasons + 1, reasons)
  end
  return ("%s\nHint: %s\n  It %s."):format(analysis.list(found), best, table.concat(reasons, ".\n  It "))
end
