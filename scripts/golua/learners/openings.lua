-- The positions that a generation's games begin from, so that players who never vary still get different games.

---Copying a position is slow, and games from the same opening soon differ anyway.
local MOST_OPENINGS = 200

---@param start golua.Position
---@param most integer random moves in an opening; each has from none to this many
---@param games integer that are to be played
---@param ctx golua.Context
---@return golua.Position[]
return function(start, most, games, ctx)
  local rng, openings = ctx.rng:branch "openings", {}
  for i = 1, math.min(games, MOST_OPENINGS) do
    local pos = start:copy()
    for _ = 1, rng:int(0, most) do
      pos:play(rng:choice(pos:candidates()))
      if pos:over() then
        pos:undo()
      end
    end
    openings[i] = pos
  end
  return openings
end
