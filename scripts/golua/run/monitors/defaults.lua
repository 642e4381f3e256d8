-- The game and the fixed opponents that a run's settings imply.
local agents = require "golua.agents"
local game = require "golua.games"

local defaults = {}

---The game of Zela (2013), which a run plays unless its settings name another.
local THESIS_GAME = "go"

---The game in the settings, or else Go by the thesis's rules. The move limit is golua's own addition,
---because networks can repeat a position for ever.
---@param settings table
---@return golua.Position
function defaults.game(settings)
  if settings.game then
    return settings.game
  end
  local size = settings.size
  return game.new(THESIS_GAME, { size = size, komi = settings.komi, ko = "simple", max_moves = 3 * size * size })
end

---The slot of a game that gives the default for each setting.
local SLOTS = { judge = "judge", pretrain_opponent = "training_opponent", opponent = "training_opponent" }

---The agent in a setting, or else one that suits the game.
---@param settings table
---@param name string
---@return golua.Agent
function defaults.opponent(settings, name)
  if settings[name] then
    return settings[name]
  end
  local kind = settings.game and game.kind_of(settings.game) or game.kind(THESIS_GAME)
  return agents.new(kind[SLOTS[name]] or "average")
end

return defaults
