-- The flag --moves, for the commands that can begin in the middle of a game.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local transcript = require "golua.play.transcript"

local first_moves = {}

first_moves.flags =
  options.declare { moves = { type = "string", placeholder = " 'A B...'", help = "begin with these moves" } }

---@param pos golua.Position
---@param chosen { moves?: string }
---@return golua.Position pos
function first_moves.play(pos, chosen)
  local problem = transcript.play(pos, chosen.moves or "")
  if problem then
    errors.misuse("--moves: %s", problem)
  end
  return pos
end

return first_moves
