-- The game and the fixed opponents that a run's settings imply.
local golua = require "golua"

local terms = {}

---The game in the settings, or else Go by the thesis's rules. The move limit is golua's: networks
---can repeat a position for ever.
---@param settings table
---@return golua.Position
function terms.game(settings)
  local size = settings.size
  return settings.game
    or golua.game("go", { size = size, komi = settings.komi, ko = "simple", max_moves = 3 * size * size })
end

local IN_GO = { judge = "novice", pretrain_opponent = "novice:seed=1", opponent = "novice:seed=1" }

---The agent in a setting, or else one that suits the game.
---@param settings table
---@param name string
---@return golua.Agent
function terms.opponent(settings, name)
  local go = not settings.game or settings.game:game() == "go"
  return settings[name] or golua.agent(go and IN_GO[name] or "average")
end

return terms
