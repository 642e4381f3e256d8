-- Live analysis for graphical boards, in the formats of Leela Zero and KataGo. Each command gives the server a
-- function that writes lines. Their figures are for the side to play.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local machine = require "golua.internal.machine"
local picture = require "golua.games.go.picture"
local read = require "golua.gtp.read"

---The search looks for input after each step of so many visits.
local STEP = 16

---What `genmove_analyze` may spend on analysis before its player moves: so many visits, and this share of the time.
local VISITS_BEFORE_MOVE, SHARE_BEFORE_MOVE = 400, 0.2

---@class golua.LiveRequest
---@field pos golua.Position
---@field interval number seconds between lines
---@field most integer moves on a line
---@field avoid string[]
---@field switches table<string, boolean> KataGo's, in lower case

---KataGo's options that take true or false. Only `ownership` and `rootInfo` change anything.
local SWITCHES = {
  ownership = true,
  rootinfo = true,
  ownershipstdev = true,
  movesownership = true,
  movesownershipstdev = true,
  pvvisits = true,
  pvedgevisits = true,
}

---Reads `avoid COLOUR MOVES UNTIL` or `allow COLOUR MOVES UNTIL`, which bind only the first move of a line.
---@param request golua.LiveRequest
---@param words string[]
---@param at integer
local function read_restriction(request, words, at)
  local colour, listed = read.colour(words, at + 1), {}
  for move in read.need(words, at + 2, "a list of moves", words[at + 2]):gmatch "[^,]+" do
    listed[move:lower()] = true
  end
  if read.count(words, at + 3) > 0 and colour == request.pos:to_play() then
    for _, move in ipairs(request.pos:moves()) do
      if (listed[move:lower()] or false) == (words[at]:lower() == "avoid") then
        table.insert(request.avoid, move)
      end
    end
  end
end

---The arguments are an optional colour, an optional interval in centiseconds, and then names with values.
---@param session golua.GtpSession
---@param words string[]
---@return golua.LiveRequest
local function read_request(session, words)
  local has_colour, colour = errors.try(read.colour, words, 1)
  local at, pos = has_colour and 2 or 1, session:turn_of(has_colour and colour or session.pos:to_play())
  local request = { pos = pos, interval = 1, most = math.maxinteger, avoid = {}, switches = {} }
  while words[at] do
    local name, taken = words[at]:lower(), 2
    if tonumber(name) then
      request.interval, taken = read.number(words, at, read.MOST_SECONDS) / 100, 1
    elseif name == "interval" then
      request.interval = read.number(words, at + 1, read.MOST_SECONDS) / 100
    elseif name == "maxmoves" then
      request.most = math.max(1, read.count(words, at + 1))
    elseif name == "minmoves" then
      read.count(words, at + 1)
    elseif name == "avoid" or name == "allow" then
      read_restriction(request, words, at)
      taken = 4
    else
      read.need(words, at, "a colour, an interval or an option of analysis", SWITCHES[name])
      local value = (words[at + 1] or ""):lower()
      read.need(words, at + 1, "true or false", value == "true" or value == "false")
      request.switches[name] = value == "true"
    end
    at = at + taken
  end
  local avoided, left = {}, false
  for _, move in ipairs(request.avoid) do
    avoided[move] = true
  end
  for _, move in ipairs(pos:moves()) do
    left = left or not avoided[move]
  end
  if not left then
    errors.fail "every legal move is to be avoided"
  end
  return request
end

---@param figures { win_rate: number, score: number } Black's
---@param pos golua.Position
---@return number win_rate for the side to play
---@return number score
local function for_mover(figures, pos)
  if pos:to_play() == "black" then
    return figures.win_rate, figures.score
  end
  return 1 - figures.win_rate, -figures.score
end

---A lower confidence bound, by one standard error.
---@param win_rate number
---@param visits integer
---@return number
local function lower_bound(win_rate, visits)
  return math.max(0, win_rate - math.sqrt(win_rate * (1 - win_rate) / math.max(1, visits)))
end

---@alias golua.LiveFormat fun(found: golua.Analysis, request: golua.LiveRequest): string

---@type golua.LiveFormat
local function as_leela(found, request)
  local parts = {}
  for i = 1, math.min(#found.moves, request.most) do
    local one = found.moves[i]
    local win_rate = for_mover(one, found.pos)
    parts[i] = ("info move %s visits %d winrate %.0f prior %.0f lcb %.0f order %d pv %s"):format(
      one.move,
      one.visits,
      10000 * win_rate,
      10000 * one.prior,
      10000 * lower_bound(win_rate, one.visits),
      i - 1,
      table.concat(one.line, " ")
    )
  end
  return table.concat(parts, " ")
end

---The network forecasts no spread of the score, so `scoreStdev` is 0.
---@param figures { win_rate: number, score: number, visits: integer }
---@param pos golua.Position
---@return string
local function kata_figures(figures, pos)
  local win_rate, score = for_mover(figures, pos)
  local format = "visits %d utility %.6f winrate %.6f scoreMean %.4f scoreStdev 0 scoreLead %.4f scoreSelfplay %.4f"
  return format:format(figures.visits, 2 * win_rate - 1, win_rate, score, score, score)
end

---@type golua.LiveFormat
local function as_katago(found, request)
  local parts, pos = {}, found.pos
  for i = 1, math.min(#found.moves, request.most) do
    local one = found.moves[i]
    local bound = lower_bound(for_mover(one, pos), one.visits)
    local format = "info move %s %s prior %.6f lcb %.6f utilityLcb %.6f order %d pv %s"
    local line = table.concat(one.line, " ")
    parts[i] = format:format(one.move, kata_figures(one, pos), one.prior, bound, 2 * bound - 1, i - 1, line)
  end
  if request.switches.rootinfo then
    parts[#parts + 1] = "rootInfo " .. kata_figures(found, pos)
  end
  if request.switches.ownership then
    local sign = pos:to_play() == "black" and 1 or -1
    local rows = picture.rows(pos, function(point)
      return ("%.4f"):format(sign * (found.ownership[point] or 0))
    end)
    parts[#parts + 1] = "ownership"
    for _, row in ipairs(rows) do
      parts[#parts + 1] = table.concat(row, " ")
    end
  end
  return table.concat(parts, " ")
end

---@param session golua.GtpSession
---@param request golua.LiveRequest
---@param last? golua.Analysis
---@return golua.Analysis
local function step(session, request, last)
  local visits = (last and last.visits or 0) + STEP
  return session:analyse(request.pos, { visits = visits, avoid = request.avoid, threads = machine.threads() })
end

---The first line comes after the first step, so that a board has something to show at once.
---@param format golua.LiveFormat
---@return golua.GtpCommand
local function analyze(format)
  return function(session, words)
    local request = read_request(session, words)
    ---@param channel golua.GtpChannel
    return function(channel)
      local found, due, wait = nil, 0, 0
      while not channel.input_ready(wait) do
        local before = found and found.visits
        found = step(session, request, found)
        -- A tree that is full or solved grows no more, so there is nothing to do but wait.
        wait = found.visits == before and math.min(math.max(request.interval, 0.01), 1) or 0
        if core.wall_seconds() >= due and not channel.input_ready(0) then
          due = core.wall_seconds() + request.interval
          if not channel.write(format(found, request) .. "\n") then
            return
          end
        end
      end
    end
  end
end

---@param format golua.LiveFormat
---@return golua.GtpCommand
local function genmove_analyze(format)
  return function(session, words)
    local request = read_request(session, words)
    ---@param channel golua.GtpChannel
    return function(channel)
      local move = session:generate(request.pos:to_play(), function(_, colour)
        local began, found, due = core.wall_seconds(), nil, core.wall_seconds() + request.interval
        local deadline = began + SHARE_BEFORE_MOVE * (session:allowance(colour) or math.huge)
        repeat
          local before = found and found.visits
          found = step(session, request, found)
          local now = core.wall_seconds()
          local done = found.visits >= VISITS_BEFORE_MOVE or found.visits == before or now >= deadline
          if done or now >= due then
            due = now + request.interval
            channel.write(format(found, request) .. "\n")
          end
        until done
        if request.avoid[1] then
          return assert(found.best)
        end
        return session:choose(colour, core.wall_seconds() - began)
      end)
      channel.write(("play %s\n"):format(move))
    end
  end
end

---@type table<string, golua.GtpCommand>
return {
  ["lz-analyze"] = analyze(as_leela),
  ["lz-genmove_analyze"] = genmove_analyze(as_leela),
  ["kata-analyze"] = analyze(as_katago),
  ["kata-genmove_analyze"] = genmove_analyze(as_katago),
}
