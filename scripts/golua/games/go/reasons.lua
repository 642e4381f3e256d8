-- What a move of Go does, in a beginner's words.
local text = require "golua.internal.text"

---@param pos golua.Position
---@param move string legal, and not a pass
---@return string[] phrases such as "captures 2 stones"
return function(pos, move)
  local phrases, colour, after = {}, pos:to_play(), pos:copy()
  after:play(move)
  local captured, catches = pos:captures()[move], pos:ladders()
  if captured then
    phrases[#phrases + 1] = "captures " .. text.count(captured, "stone")
  end
  for _, chain in ipairs(pos:chains(colour, 1)) do
    local now = after:chain(chain.stones[1])
    if now and #now.liberties > 1 then
      phrases[#phrases + 1] = ("takes %s out of atari"):format(chain.stones[1])
    end
  end
  local seen, joined = {}, 0
  for _, beside in ipairs(pos:neighbours(move)) do
    local chain = pos:chain(beside)
    if chain and not seen[chain.stones[1]] then
      seen[chain.stones[1]] = true
      if chain.colour == colour then
        joined = joined + 1
      elseif #chain.liberties == 2 then
        phrases[#phrases + 1] = ("puts %s in atari%s"):format(beside, catches[move] and ", with no escape" or "")
      end
    end
  end
  if joined > 1 then
    phrases[#phrases + 1] = "connects your stones"
  end
  return phrases
end
