-- Where a Lua agent's time goes, by line. The clock is read every few instructions, and whenever a function
-- returns. The time since the last reading goes to the agent's innermost line, so a line pays for its calls into golua.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local repeatable = require "golua.internal.repeatable"

---A prime, so that the samples do not keep step with a loop.
local INSTRUCTIONS_PER_SAMPLE = 97

---@class golua.ProfiledLine
---@field source string as debug.getinfo gives it
---@field file string
---@field line integer
---@field seconds number

---@class golua.Profile
---@field lines golua.ProfiledLine[] the slowest first
---@field seconds number
---@field moves integer

---The innermost line of a user's file or, for an agent that golua ships, of that agent's.
---@param move function the agent's. If it has ended in a tail call, its first line stands for it.
---@return debuginfo?
local function running_line(move)
  local shipped
  for level = 3, math.maxinteger do
    local frame = debug.getinfo(level, "Sl")
    if not frame or frame.source == debug.getinfo(1, "S").source then
      local own = debug.getinfo(move, "S")
      own.currentline = own.linedefined
      return own.source:find "^@" and own or shipped
    elseif frame.currentline > 0 and frame.source:find "^@" then
      return frame
    elseif frame.currentline > 0 and frame.source:find "^=golua/agents/" then
      shipped = shipped or frame
    end
  end
end

---Plays games, in which the agent takes each side in turn.
---@param agent golua.Agent
---@param opponent golua.Agent
---@param start golua.Position
---@param chosen { games: integer, seed: integer }
---@return golua.Profile
return function(agent, opponent, start, chosen)
  local profile, by_place, last = { lines = {}, seconds = 0, moves = 0 }, {}, 0
  local player

  local function sample()
    local seconds, frame = core.wall_seconds() - last, running_line(player.move)
    if frame then
      local place = frame.source .. ":" .. frame.currentline
      if not by_place[place] then
        by_place[place] = { source = frame.source, file = frame.short_src, line = frame.currentline, seconds = 0 }
        table.insert(profile.lines, by_place[place])
      end
      by_place[place].seconds, profile.seconds = by_place[place].seconds + seconds, profile.seconds + seconds
    end
    last = core.wall_seconds()
  end

  ---An agent that does what `agent` does, with the hook on. It is trusted, since a limit would need the hook too.
  local watched = base.new { name = agent.name, trusted = true, check = agent.check }
  function watched.new_player()
    player = agent.new_player()
    return {
      move = function(_, pos, rng)
        local _ <close> = errors.finally(function()
          debug.sethook()
        end)
        profile.moves, last = profile.moves + 1, core.wall_seconds()
        debug.sethook(sample, "r", INSTRUCTIONS_PER_SAMPLE)
        return (player:move(pos, rng))
      end,
    }
  end

  for number = 1, chosen.games do
    local rng, pos = core.rng(chosen.seed, number), start:copy()
    local players = { [number % 2 == 1 and "black" or "white"] = watched }
    watched:reset()
    opponent:reset()
    repeat
      local move = (players[pos:to_play()] or opponent):move(pos, rng)
    until move == "resign" or not pos:play(move) or pos:over()
  end
  repeatable.sort(profile.lines, function(a, b)
    return a.seconds > b.seconds
  end)
  return profile
end
