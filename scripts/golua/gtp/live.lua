-- Live analysis for graphical boards, in the formats of Leela Zero and KataGo. Each command gives the server a
-- function that writes lines. Their figures are for the side to play.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local limits = require "golua.internal.limits"
local picture = require "golua.games.go.picture"
local read = require "golua.gtp.read"
local statistics = require "golua.play.match.statistics"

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

---The moves of a list such as "C3,pass,A1:J2", where a colon joins the corners of a rectangle.
---@param pos golua.Position
---@param words string[]
---@param at integer
---@return string[]
local function read_moves(pos, words, at)
  local moves, wanted = {}, "a list of moves on the board, such as C3,pass,A1:B2"
  for item in read.need(words, at, wanted, words[at]):lower():gmatch "[^,]+" do
    if item == "pass" or item == "resign" then
      moves[#moves + 1] = item
    else
      local first, x1, y1 = errors.try(pos.coordinates, pos, item:match "^[^:]*")
      local last, x2, y2 = errors.try(pos.coordinates, pos, item:match ":(.*)" or item)
      read.need(words, at, wanted, first and last)
      for x = math.min(x1, x2), math.max(x1, x2) do
        for y = math.min(y1, y2), math.max(y1, y2) do
          moves[#moves + 1] = pos:point(x, y)
        end
      end
    end
  end
  return moves
end

---Reads `avoid COLOUR MOVES UNTIL` or `allow COLOUR MOVES UNTIL`, which bind only the first move of a line.
---@param named table<string, table<string, true>> receives the moves, under "avoid" or "allow"
---@param pos golua.Position
---@param words string[]
---@param at integer
local function read_restriction(named, pos, words, at)
  local kind, colour, moves = words[at]:lower(), read.colour(words, at + 1), read_moves(pos, words, at + 2)
  if read.count(words, at + 3) > 0 and colour == pos:to_play() then
    named[kind] = named[kind] or {}
    for _, move in ipairs(moves) do
      named[kind][move] = true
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
  local named = { avoid = {} }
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
      read_restriction(named, pos, words, at)
      taken = 4
    else
      read.need(words, at, "a colour, an interval or an option of analysis", SWITCHES[name])
      local value = (words[at + 1] or ""):lower()
      read.need(words, at + 1, "true or false", value == "true" or value == "false")
      request.switches[name] = value == "true"
    end
    at = at + taken
  end
  local legal = pos:moves()
  for _, move in ipairs(legal) do
    if named.avoid[move] or (named.allow and not named.allow[move]) then
      table.insert(request.avoid, move)
    end
  end
  if #request.avoid == #legal then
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

---The low end of Wilson's 95% interval for a win rate, with each visit as a sample.
---@param win_rate number
---@param visits integer
---@return number
local function lower_bound(win_rate, visits)
  return visits > 0 and statistics.interval(win_rate * visits, visits) or 0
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

---Only the figures that the search has. A model that forecasts no ownership has no score either.
---@param figures { win_rate: number, score: number, visits: integer }
---@param found golua.Analysis
---@return string
local function kata_figures(figures, found)
  local win_rate, score = for_mover(figures, found.pos)
  local scores = next(found.ownership) and (" scoreMean %.4f scoreLead %.4f"):format(score, score) or ""
  return ("visits %d winrate %.6f%s"):format(figures.visits, win_rate, scores)
end

---@type golua.LiveFormat
local function as_katago(found, request)
  local parts, pos = {}, found.pos
  for i = 1, math.min(#found.moves, request.most) do
    local one = found.moves[i]
    local bound = lower_bound(for_mover(one, pos), one.visits)
    local format = "info move %s %s prior %.6f lcb %.6f order %d pv %s"
    local line = table.concat(one.line, " ")
    parts[i] = format:format(one.move, kata_figures(one, found), one.prior, bound, i - 1, line)
  end
  if request.switches.rootinfo then
    parts[#parts + 1] = "rootInfo " .. kata_figures(found, found)
  end
  if request.switches.ownership and next(found.ownership) then
    local sign = pos:to_play() == "black" and 1 or -1
    local rows = picture.rows(pos, function(point)
      return ("%.4f"):format(sign * found.ownership[point])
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
  return session:analyse(request.pos, { visits = visits, avoid = request.avoid, threads = limits.threads() })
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
