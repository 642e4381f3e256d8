-- Analysis for graphical boards: live, in the formats of Leela Zero and KataGo, and as GoGui's drawings of an agent's
-- opinions. All figures are for the side to play.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local heatmap = require "golua.play.heatmap"
local limits = require "golua.internal.limits"
local picture = require "golua.games.go.picture"
local read = require "golua.gtp.read"
local statistics = require "golua.play.match.statistics"
local text = require "golua.internal.text"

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

---@param figures golua.Figures
---@param pos golua.Position
---@return number win_rate for the side to play
---@return number? score
local function for_mover(figures, pos)
  if pos:to_play() == "black" then
    return figures.win_rate, figures.score
  end
  return 1 - figures.win_rate, figures.score and -figures.score
end

---An entry for each of the best moves. Its lower bound is that of Wilson's 95% interval, with each visit as a sample.
---@param found golua.Analysis
---@param request golua.LiveRequest
---@param figures fun(one: golua.Candidate, win_rate: number, bound: number): string
---@return string[]
local function list_moves(found, request, figures)
  local parts = {}
  for i = 1, math.min(#found.moves, request.most) do
    local one = found.moves[i]
    local win_rate, line = for_mover(one, found.pos), table.concat(one.line, " ")
    local bound = one.visits > 0 and statistics.interval(win_rate * one.visits, one.visits) or 0
    parts[i] = ("info move %s %s order %d pv %s"):format(one.move, figures(one, win_rate, bound), i - 1, line)
  end
  return parts
end

---@alias golua.LiveFormat fun(found: golua.Analysis, request: golua.LiveRequest): string[]

---@type golua.LiveFormat
local function as_leela(found, request)
  return list_moves(found, request, function(one, win_rate, bound)
    local format = "visits %d winrate %.0f prior %.0f lcb %.0f"
    return format:format(one.visits, 10000 * win_rate, 10000 * one.prior, 10000 * bound)
  end)
end

---@param figures golua.Analysis|golua.Candidate
---@param found golua.Analysis
---@return string
local function kata_figures(figures, found)
  local win_rate, score = for_mover(figures, found.pos)
  local scores = score and (" scoreMean %.4f scoreLead %.4f"):format(score, score) or ""
  return ("visits %d winrate %.6f%s"):format(figures.visits, win_rate, scores)
end

---A value for each point, row by row from the top.
---@param pos golua.Position
---@param separator string between rows
---@param value fun(point: string): string
---@return string
local function list_points(pos, separator, value)
  local lines = {}
  for i, row in ipairs(picture.rows(pos, value)) do
    lines[i] = table.concat(row, " ")
  end
  return table.concat(lines, separator)
end

---@type golua.LiveFormat
local function as_katago(found, request)
  local parts = list_moves(found, request, function(one, _, bound)
    return ("%s prior %.6f lcb %.6f"):format(kata_figures(one, found), one.prior, bound)
  end)
  if request.switches.rootinfo then
    parts[#parts + 1] = "rootInfo " .. kata_figures(found, found)
  end
  if request.switches.ownership and next(found.ownership) then
    local sign = found.pos:to_play() == "black" and 1 or -1
    parts[#parts + 1] = "ownership " .. list_points(found.pos, " ", function(point)
      return ("%.4f"):format(sign * found.ownership[point])
    end)
  end
  return parts
end

---Searches a little further. A tree that is full or solved grows no more.
---@param session golua.GtpSession
---@param request golua.LiveRequest
---@param last? golua.Analysis
---@return golua.Analysis
---@return boolean grew
local function step(session, request, last)
  local before = last and last.visits
  local search = { visits = (before or 0) + STEP, avoid = request.avoid, threads = limits.threads() }
  local found = session:analyse(request.pos, search)
  return found, found.visits ~= before
end

---@type table<string, fun(session: golua.GtpSession, words: string[], open_stream: fun(): golua.GtpChannel): any>
local commands = {}

for prefix, format in pairs { lz = as_leela, kata = as_katago } do
  -- The first line comes after the first step, so that a board has something to show at once.
  commands[prefix .. "-analyze"] = function(session, words, open_stream)
    local request = read_request(session, words)
    local channel, found, grew, due = open_stream(), nil, true, 0
    while not channel.input_ready(grew and 0 or math.min(math.max(request.interval, 0.01), 1)) do
      found, grew = step(session, request, found)
      if core.wall_seconds() >= due and not channel.input_ready(0) then
        due = core.wall_seconds() + request.interval
        if not channel.write(table.concat(format(found, request), " ") .. "\n") then
          return
        end
      end
    end
  end

  commands[prefix .. "-genmove_analyze"] = function(session, words, open_stream)
    local request = read_request(session, words)
    local channel, began, found, grew = open_stream(), core.wall_seconds(), nil, nil
    local move = session:generate(request.pos:to_play(), function(_, colour)
      local due = began + request.interval
      local deadline = began + SHARE_BEFORE_MOVE * (session:allowance(colour) or math.huge)
      repeat
        found, grew = step(session, request, found)
        local now = core.wall_seconds()
        local done = found.visits >= VISITS_BEFORE_MOVE or not grew or now >= deadline
        if done or now >= due then
          due = now + request.interval
          channel.write(table.concat(format(found, request), " ") .. "\n")
        end
      until done
      return request.avoid[1] and found.best or session:choose(colour, core.wall_seconds() - began)
    end)
    channel.write(("play %s\n"):format(move))
  end
end

commands["gogui-analyze_commands"] = function()
  return table.concat({
    "gfx/Heat map/golua-heatmap",
    "dboard/Move values/golua-values",
    "pspairs/Best moves/golua-best_moves",
    "plist/Dead stones/final_status_list dead",
    "string/Final score/final_score",
  }, "\n")
end

---@param session golua.GtpSession
---@return golua.Heat
local function heat_of(session)
  return heatmap.measure(session.players[session.pos:to_play()], session:turn_of(session.pos:to_play()))
end

commands["golua-heatmap"] = function(session)
  local measured, lines = heat_of(session), {}
  for _, move in ipairs(measured.moves) do
    local heat = measured.heat[move]
    if heat then
      local red = math.floor(255 * heat)
      lines[#lines + 1] = ("COLOR #%02x50%02x %s"):format(red, 255 - red, move)
      lines[#lines + 1] = ("LABEL %s %d"):format(move, math.floor(9 * heat + 1e-9))
    end
  end
  lines[#lines + 1] = "TEXT best move: " .. (measured.moves[1] or "none")
  return table.concat(lines, "\n")
end

commands["golua-values"] = function(session)
  local heat = heat_of(session).heat
  return list_points(session.pos, "\n", function(point)
    return text.number(heat[point] or 0, 3)
  end)
end

commands["golua-best_moves"] = function(session)
  return table.concat(heatmap.best(heat_of(session), 10), " ")
end

return commands
