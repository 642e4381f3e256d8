-- Fuegito's extensions to GTP (Hunt 2012): choosing the game and the players, and their own commands.
local agents = require "golua.agents"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local read = require "golua.gtp.read"
local repeatable = require "golua.internal.repeatable"
local searches = require "golua.agents.searches"
local spec = require "golua.internal.spec"

---@type table<string, golua.GtpCommand>
local commands = {}

local COLOURS = { "black", "white" }

---The words from `first` on, since a path or a command line may have spaces.
---@param words string[]
---@param first integer
---@param wanted string
---@return string
local function spec_at(words, first, wanted)
  read.need(words, first, wanted, words[first])
  return table.concat(words, " ", first)
end

---Quarry looks for Go with a capital.
function commands.list_games()
  return (table.concat(game.shipped, "\n"):gsub("%f[%w]go%f[%W]", "Go"))
end

function commands.list_players()
  return table.concat(agents.shipped, "\n")
end

function commands.list_searches()
  return table.concat(searches.names, "\n")
end

function commands.setgame(session, words)
  session:begin(game.new(spec_at(words, 1, "a game")))
end

---Quarry's spelling, which keeps the rules if the game is the present one.
function commands.set_game(session, words)
  if spec_at(words, 1, "a game"):lower() == session.pos:game() then
    session:begin(session:empty_board())
  else
    commands.setgame(session, words)
  end
end

function commands.setsearch(session, words)
  local colour, text = read.colour(words, 1), spec_at(words, 2, "a search")
  local name = spec.parse(text)
  if not searches.kinds[name] then
    errors.unknown("search", name, searches.names)
  end
  session:set_player(colour, agents.new(text))
end

---Every search is a player here, so Fuegito's `search NAME` is just NAME.
function commands.setplayer(session, words)
  local first = 2
  if words[3] and words[2]:lower() == "search" then
    first = 3
  end
  session:set_player(read.colour(words, 1), agents.new(spec_at(words, first, "an agent")))
end

function commands.settings(session)
  local lines = { "game " .. session:empty_board():spec() }
  for _, colour in ipairs(COLOURS) do
    local player = session.players[colour]
    lines[#lines + 1] = ("%s %s"):format(colour, player.name)
    for name, value in repeatable.pairs(player.options or {}) do
      lines[#lines + 1] = ("%s %s %s"):format(colour, name, value)
    end
  end
  return table.concat(lines, "\n")
end

function commands.redo(session)
  if not session:redo() then
    errors.fail "cannot redo"
  end
end

function commands.getwinner(session)
  return session.pos:winner() or "none"
end

function commands.endofgame(session)
  return session.pos:over()
end

function commands.gettoplay(session)
  return session.pos:to_play()
end

function commands.getblack(session)
  return session.players.black.name
end

function commands.getwhite(session)
  return session.players.white.name
end

function commands.main_time(session, words)
  session.clock:set(read.number(words, 1, read.MOST_SECONDS), 0, 0)
end

---The colours that a player's command applies to. That is the colour in the first argument, if there is
---one, and otherwise each colour whose player has the command, beginning with the side to play.
---@param session golua.GtpSession
---@param words string[] the arguments, from which a colour is removed
---@param has_command fun(agent: golua.Agent): any
---@return golua.Colour[]
local function target_colours(session, words, has_command)
  local named, colour = errors.try(read.colour, words, 1)
  local candidates, found = { session.pos:to_play(), game.opponent(session.pos:to_play()) }, {}
  if named then
    candidates = { colour }
    table.remove(words, 1)
  end
  for _, candidate in ipairs(candidates) do
    if has_command(session.players[candidate]) then
      found[#found + 1] = candidate
    end
  end
  if #found == 0 then
    errors.fail("%s's player has no such command", colour)
  end
  return found
end

---A command that gives an option's value, or sets the option if it has an argument.
---@param name string
---@return golua.GtpCommand
local function option_command(name)
  return function(session, words)
    local colours = target_colours(session, words, function(agent)
      return (agent.fields or {})[name]
    end)
    if not words[1] then
      return (session.players[colours[1]].options or {})[name]
    end
    local changed, value = {}, table.concat(words, " "):gsub("^%((.*)%)$", "%1")
    for i, colour in ipairs(colours) do
      changed[i] = agents.new(session.players[colour].name, { [name] = value })
    end
    for i, colour in ipairs(colours) do
      session:set_player(colour, changed[i])
    end
  end
end

---@param agent golua.Agent
---@return table
local function own_commands(agent)
  local own = agent:present_player().commands
  return type(own) == "table" and own or {}
end

---@param name string
---@return golua.GtpCommand
local function agent_command(name)
  return function(session, words)
    local colours = target_colours(session, words, function(agent)
      return own_commands(agent)[name]
    end)
    local agent = session.players[colours[1]]
    return agent:ask(own_commands(agent)[name], session.pos, words)
  end
end

---A command for each of the players' options, and the commands that the players define themselves.
---@param session golua.GtpSession
---@return table<string, golua.GtpCommand>
local function of_players(session)
  local added = {}
  for _, colour in ipairs(COLOURS) do
    for name in pairs(session.players[colour].fields or {}) do
      added[name:lower()] = option_command(name)
    end
    for name, command in pairs(own_commands(session.players[colour])) do
      if type(name) == "string" and name:find "^%S+$" and type(command) == "function" then
        added[name:lower()] = agent_command(name)
      end
    end
  end
  return added
end

return { commands = commands, of_players = of_players }
