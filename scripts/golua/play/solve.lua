-- The exact result of a small game.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local options = require "golua.internal.options"

local solve = {}

solve.options = options.declare {
  memory = { default = 1000, type = "integer", min = 1, max = 1 << 20, placeholder = " MB", help = "the most to use" },
}

local UNLIMITED = { max_moves = 1000000 }

---@class golua.Solution
---@field game string
---@field winner golua.Colour|"none"
---@field states integer
---@field line string[]
---@field finished boolean whether the line ends the game; otherwise it ends by repeating a position
---@field endless table<golua.Colour, boolean> whether each side can keep the game from ever ending

---@param start string|golua.Position
---@param given? { memory?: integer }
---@return golua.Solution
function solve.run(start, given)
  local chosen, pos = options.resolve("solve", solve.options, errors.unless_record(given)), game.position(start)
  local unlimited, solver_rules = game.with_rules(pos, UNLIMITED), game.kind_of(pos).solver_rules
  local changes = solver_rules and solver_rules(pos)
  local solution, final
  if changes then -- the solver is given the true rules too, which its line must obey
    solution, final = core.solve(game.with_rules(unlimited, changes), chosen.memory, unlimited)
  else
    solution, final = core.solve(unlimited, chosen.memory)
  end
  solution.line = final:history(final:move_count() - unlimited:move_count())
  solution.game, solution.finished = pos:spec(), final:over()
  return solution
end

return solve
