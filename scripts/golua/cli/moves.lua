-- The flag --moves, for the commands that can begin in the middle of a game.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"

local first_moves = {}

first_moves.flags =
  options.declare { moves = { type = "string", placeholder = " 'A B...'", help = "begin with these moves" } }

---@param pos golua.Position
---@param chosen { moves?: string }
---@return golua.Position pos
function first_moves.play(pos, chosen)
  for move in (chosen.moves or ""):gmatch "%S+" do
    local played, why = pos:play(move)
    if not played then
      errors.misuse("--moves: %s", why)
    end
  end
  return pos
end

return first_moves
