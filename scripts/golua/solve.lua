-- The exact result of a small game.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.game"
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
---@field finished boolean the line ends the game; otherwise it has come round to an earlier position
---@field endless table<golua.Colour, boolean> whether each side can keep the game from ever ending

---@param start string|golua.Position
---@param given? { memory?: integer }
---@return golua.Solution
function solve.run(start, given)
  local chosen, pos = options.resolve("solve", solve.options, given), game.position(start)
  local rules, unlimited = pos:rules(), game.with_rules(pos, UNLIMITED)
  local go = pos:game() == "go"
  if go and rules.scoring ~= "area" then
    errors.misuse "solve needs scoring=area: prisoners give a game by territory endlessly many states"
  end
  local superko = go and rules.ko ~= "simple"
  local relaxed = superko and game.with_rules(unlimited, { ko = "simple" }) or unlimited
  local solution = core.solve(relaxed, chosen.memory, superko and unlimited or nil)
  for _, move in ipairs(solution.line) do
    assert(unlimited:play(move))
  end
  solution.game, solution.finished = pos:spec(), unlimited:over()
  return solution
end

return solve
