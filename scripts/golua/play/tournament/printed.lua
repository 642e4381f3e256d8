-- What an entrant prints. Its games are played in silence, on many cores at once. But they repeat, so one of them is
-- played again, with only that entrant thinking, and someone listening.
local base = require "golua.agents.base"
local decision = require "golua.play.decision"
local entrants = require "golua.play.entrants"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local output = require "golua.internal.output"

local printed = {}

local MOST_HEARD, MOST_SHOWN = 1 << 20, 2000

---The listener may be in a fork that is killed, so it writes to a file.
---@param contest golua.HeldContest
---@param f function
---@param ... any
---@return string
local function listen_to(contest, f, ...)
  local path, heard = contest.folder .. "/.printed", 0
  files.open(path, "wb"):close()
  local _ <close> = errors.finally(function()
    os.remove(path)
  end)
  local _ <close> = output.divert(function(text)
    if heard < MOST_HEARD then
      files.append(path, text:sub(1, MOST_HEARD))
    end
    heard = heard + #text + 10
  end)
  errors.try(f, ...)
  return files.read(path)
end

---The beginning and the end of a long text, with a count in place of a line's repeats.
---@param heard string
---@return string
local function shorten(heard)
  local lines, before, times = {}, nil, 0
  for line in heard:gmatch "[^\n]+" do
    times, before = line == before and times + 1 or 1, line
    lines[#lines + (times == 1 and 1 or 0)] = times == 1 and line or ("%s  [%d times]"):format(line, times)
  end
  local text = table.concat(lines, "\n")
  if #text <= MOST_SHOWN then
    return text
  end
  local head, tail = text:sub(1, MOST_SHOWN // 2), text:sub(-MOST_SHOWN // 2)
  return ("%s\n[...]\n%s"):format(head:match "^(.+)\n" or head, tail:match "\n(.+)" or tail)
end

---@param agent golua.Agent
---@param played golua.KeptGame
---@param colour golua.Colour the agent's
---@param contest golua.HeldContest
---@return string
function printed.in_game(agent, played, colour, contest)
  local chosen = contest.chosen
  if not base.has_users_code(agent) then
    return ""
  end
  local wanted = { start = chosen.game:copy(), moves = played.moves, colour = colour, number = played.number }
  wanted.seed, wanted.epsilon, wanted.move_time = played.seed, chosen.epsilon, chosen.move_time
  for _, move in ipairs(played.opening) do
    wanted.start:play(move)
  end
  return shorten(listen_to(contest, decision.replay, agent, wanted))
end

---@param spec string of an entrant that cannot be loaded
---@param contest golua.HeldContest
---@return string
function printed.on_loading(spec, contest)
  return shorten(listen_to(contest, entrants.load, { spec }, contest.chosen, true, true))
end

return printed
