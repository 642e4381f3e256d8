-- One decision of a match's game, made again. The game is played through by the arena under its old seed and number,
-- so the agent has the state, the random numbers and the limits that it had then.
local arena = require "golua.play.arena"
local base = require "golua.agents.base"
local game = require "golua.games"
local options = require "golua.internal.options"
local source = require "golua.internal.source"
local text = require "golua.internal.text"

local decision = {}

---@class golua.Decision
---@field start golua.Position after the opening, which the agents did not play
---@field moves string[] from there up to the decision
---@field colour golua.Colour the agent's
---@field seed integer
---@field number integer of the game in its match
---@field epsilon? number
---@field move_time? number

---An agent that is asked for each move as the real one was, and plays the recorded move whatever it answers.
---@param agent? golua.Agent without one, nobody is asked
---@param wanted golua.Decision
---@param colour golua.Colour
---@return golua.Agent
local function follower(agent, wanted, colour)
  local stand_in = base.new { name = agent and agent.name or "the record", check = agent and agent.check }
  stand_in.isolated = agent and agent.isolated and "alone"

  function stand_in.begin(_, ...)
    ---@type table, boolean?, boolean?
    local player, trusted, calls_users = {}, true, false
    if agent then
      player, trusted, calls_users = agent:begin(...)
    end
    local follows = {}
    for _, method in ipairs { "leave", "dead_stones" } do
      follows[method] = player[method] and function(_, pos)
        return player[method](player, pos)
      end
    end

    function follows.move(_, pos, rng)
      local number = pos:move_count() - wanted.start:move_count() + 1
      if wanted.moves[number] then
        if player.move then
          player:move(pos, rng)
        end
        return wanted.moves[number]
      elseif colour == wanted.colour and number == #wanted.moves + 1 then
        return player:move(pos, rng)
      end
      return "resign"
    end

    return follows, trusted, calls_users, player.move
  end

  return stand_in
end

---Raises if the agent fails.
---@param agent golua.Agent
---@param wanted golua.Decision
---@return string? move nil if the game was over
function decision.replay(agent, wanted)
  local played = arena({
    black = follower(wanted.colour == "black" and agent or nil, wanted, "black"),
    white = follower(wanted.colour == "white" and agent or nil, wanted, "white"),
    game = wanted.start,
    seed = wanted.seed,
    first = wanted.number,
    epsilon = wanted.epsilon,
    move_time = wanted.move_time,
  }):get(1)
  return played.moves[#wanted.moves + 1] or (played.resigned and "resign" or nil)
end

local FLAGS = "game colour seed number epsilon move_time instruction_limit memory_limit opening moves"

---The command that replays the decision at which a game of a match was forfeited.
---@param played golua.PlayedGame
---@param opening golua.Position
---@param sides golua.Agent[]
---@param chosen table the match's options, and the game's `number`
---@return string? nil if a command line cannot name the agent or the position
function decision.command(played, opening, sides, chosen)
  local colour = game.opponent(assert(played.winner))
  local agent, first = sides[played[colour]], opening:history()
  if not agent.record or game.new(opening:spec()):hash() ~= opening:beginning():hash() then
    return nil
  end
  local flags = options.merge(chosen, { game = opening:spec(), colour = colour, opening = #first })
  flags.moves = table.concat(table.move(played.moves, 1, #played.moves, #first + 1, first), " ")
  local usual = { moves = "", epsilon = 0, instruction_limit = source.INSTRUCTION_LIMIT }
  local words = { "golua move", text.shell_operand(agent.name) }
  for name in FLAGS:gmatch "%S+" do
    if flags[name] and flags[name] ~= usual[name] then
      words[#words + 1] = text.shell_flag("--" .. name:gsub("_", "-"), tostring(flags[name]))
    end
  end
  return table.concat(words, " ")
end

return decision
