-- An engine that analyses, for tests. Black leads by ten points for each stone more than White that is off the first
-- line, less the komi. Its arguments are words:
--   lz            it has only lz-analyze          black, white  whose figures it gives
--   stalls        it stops at 6 visits            dies          it exits when it is asked to analyse
--   log=FILE      where it notes its commands
local golua = require "golua"

local flags = {}
for _, word in ipairs(arg) do
  flags[word:match "^%a+"] = word:match "=(.*)" or true
end
local pos, komi = golua.game "go", 0

local function lead()
  local points = -komi
  for _, point in ipairs(pos:points()) do
    if pos:at(point) and #pos:neighbours(point) == 4 then
      points = points + (pos:at(point) == "black" and 10 or -10)
    end
  end
  return points
end

local function report(colour, visits)
  local best = "pass"
  for _, point in ipairs(pos:points()) do
    if not pos:at(point) and #pos:neighbours(point) == 4 then
      best = point
    end
  end
  local view = flags.black and "b" or flags.white and "w" or colour
  local sign, ownership = view == "b" and 1 or -1, {}
  local score = sign * (lead() + (colour == "b" and 5 or -5))
  local win_rate = 0.5 + score / 100
  local bound = win_rate + (view == colour and -0.01 or 0.01)
  if flags.lz then
    local format = "info move %s visits %d winrate %.0f prior 5000 lcb %.0f order 0 pv %s"
    return format:format(best, visits, 1e4 * win_rate, 1e4 * bound, best)
  end
  for y = pos:size(), 1, -1 do
    for x = 1, pos:size() do
      ownership[#ownership + 1] = sign * (({ black = 1, white = -1 })[pos:at(pos:point(x, y))] or 0)
    end
  end
  local format = "info move %s visits %d winrate %g scoreLead %g prior 0.5 lcb %g order 0 pv %s pass Z99 ownership %s"
  return format:format(best, visits, win_rate, score, bound, best, table.concat(ownership, " "))
end

local function note(line)
  if flags.log then
    assert(io.open(flags.log, "a")):write(line, "\n"):close()
  end
end

local REPLIES = { name = "Mock", version = "1.0" }
REPLIES.list_commands = (flags.lz and "lz-analyze" or "kata-analyze") .. "\nkata-set-rules\nset_free_handicap"

note "started"
for line in io.lines() do
  note(line)
  local command, first, second = line:match "(%S+) ?(%S*) ?(%S*)"
  if command == "boardsize" then
    pos = golua.game("go:size=" .. first)
  elseif command == "komi" then
    komi = tonumber(first)
  elseif command == "play" then
    pos:replay(second, first)
  elseif command == "set_free_handicap" then
    for point in line:gmatch " (%S+)" do
      pos:set(point, "black")
    end
  end
  if command:find "analyze" then
    io.write "=\n"
    assert(not flags.dies, "out of cheese")
    io.write(report(first, 2), "\n", report(first, flags.stalls and 5 or 1000), "\n"):flush()
    io.write(io.read "l" and "\n= \n\n" or "")
  else
    io.write("= ", REPLIES[command] or "", "\n\n")
  end
  io.flush()
end
