-- The game that some agents play when nobody names one: the one that the champions among them were made for.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local repeatable = require "golua.internal.repeatable"
local spec = require "golua.internal.spec"

---An agent's name, and the game that it or one of its models was made for.
---@alias golua.Origin { agent: string, game: string }

---Adds a game, if there is one, and those of the models that guide a search, however deeply they are nested.
---@param origins golua.Origin[]
---@param name string the agent's
---@param made_for? string
---@param record? golua.AgentRecord
local function add_origins(origins, name, made_for, record)
  if made_for then
    local file = game.file_in(made_for)
    if file then
      errors.misuse("%s was made for the game in %s; to run that file, give it as the game", name, file)
    end
    origins[#origins + 1] = { agent = name, game = made_for }
  end
  for _, step in repeatable.pairs(record and record.attached and record.attached.steps or {}) do
    add_origins(origins, name, step.record and step.record.game, step.record)
  end
end

---Whether `other` is the game `plain` on the same board, at most with more of its options changed.
---@param other string
---@param plain string
---@return boolean
local function is_variant(other, plain)
  local name, changed = spec.parse(plain)
  local other_name, other_changed = spec.parse(other)
  for option, value in pairs(changed) do
    if other_changed[option] ~= value then
      return false
    end
  end
  local board, other_board = core.game_info(game.new(plain)), core.game_info(game.new(other))
  return name == other_name and board.rows == other_board.rows and board.columns == other_board.columns
end

---@param origins golua.Origin[]
---@param plain string
---@return golua.Origin? the first whose game is no variant of `plain`
local function first_misfit(origins, plain)
  for _, other in ipairs(origins) do
    if other.game ~= plain and not is_variant(other.game, plain) then
      return other
    end
  end
end

---A model's shape fits many games, and so is never taken to name one.
---@param list golua.Agent[] none of which has a game
local function check_default_fits(list)
  for _, one in ipairs(list) do
    if one.players and next(one.model.from_game) then
      local fits, problem = errors.try(base.admit, one, game.new(game.default))
      if not fits then
        errors.misuse("%s; it does not say which game it was made for, so give the game", problem)
      end
    end
  end
end

---The game of the champions among these agents, or else the default game. Champions may differ only if one's game is
---the others' with fewer options changed, and that one is chosen. The order of the list never matters.
---@param list golua.Agent[]
---@return string spec
return function(list)
  local origins = {}
  for _, one in ipairs(list) do
    add_origins(origins, one.name, one.game, one.record)
  end
  if #origins == 0 then
    check_default_fits(list)
    return game.default
  end
  for _, candidate in ipairs(origins) do
    if not first_misfit(origins, candidate.game) then
      return candidate.game
    end
  end
  local one, other = origins[1], assert(first_misfit(origins, origins[1].game))
  local message = "%s was made for %s, and %s for %s; give the game that they are to play"
  return errors.misuse(message, one.agent, one.game, other.agent, other.game)
end
