-- The commands of GTP 2 (Farnebäck 2002) that suit any game. Each returns its reply or raises.
-- Where the standard prescribes an error message, nothing is added to it, because controllers compare the text.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local read = require "golua.gtp.read"
local record = require "golua.games.go.sgf.record"

---A command whose reply takes time opens a stream, and writes its lines there.
---@alias golua.GtpCommand fun(session: golua.GtpSession, words: string[], open_stream?: fun(): golua.GtpChannel): any

---@type table<string, golua.GtpCommand>
local commands = {}

function commands.protocol_version()
  return "2"
end

function commands.name(session)
  return session.name or "golua"
end

function commands.version(session)
  return session.version or core.version
end

function commands.quit() end

---In a game whose board need not be square, a second number gives the columns. A game without options
---for its size accepts only the size that it has.
function commands.boardsize(session, words)
  local rules, rows = session.pos:rules(), read.count(words, 1)
  local columns, changes = words[2] and read.count(words, 2) or rows, {}
  for name, value in pairs { size = rows, rows = rows, height = rows, cols = columns, width = columns } do
    if rules[name] then
      changes[name] = value
    end
  end
  local made, pos = errors.try(session.empty_board, session, changes)
  local fits = changes.cols or changes.width or next(changes) and columns == rows
  if made and not fits then
    local info = core.game_info(pos)
    fits = info.rows > 0 and info.rows == rows and (info.columns == columns or not words[2])
  end
  if not (fits and made and errors.try(session.admit, session, pos)) then
    errors.fail "unacceptable size"
  end
  session:begin(pos)
end

function commands.clear_board(session)
  session:begin(session:empty_board())
end

function commands.play(session, words)
  local colour = read.colour(words, 1)
  local move = session:kind().standard_gtp and read.vertex(words, 2) or read.need(words, 2, "a move", words[2])
  if not session:play(move, colour) then
    errors.fail "illegal move"
  end
end

function commands.reg_genmove(session, words)
  return session:choose(read.colour(words, 1))
end

function commands.genmove(session, words)
  return session:generate(read.colour(words, 1))
end

function commands.undo(session)
  if not session:undo() then
    errors.fail "cannot undo"
  end
end

function commands.showboard(session)
  return "\n" .. tostring(session.pos)
end

function commands.time_settings(session, words)
  local main, period = read.number(words, 1, read.MOST_SECONDS), read.number(words, 2, read.MOST_SECONDS)
  session.clock:set(main, period, read.count(words, 3))
end

---The number of stones may be left out, except in a game that is played with the standard commands.
function commands.time_left(session, words)
  local colour, seconds, stones = read.colour(words, 1), read.number(words, 2, read.MOST_SECONDS), 0
  if words[3] or session:kind().standard_gtp then
    stones = read.count(words, 3)
  end
  session.clock:set_time_left(colour, seconds, stones)
end

local WINNER_PREFIXES = { black = "B+", white = "W+" }

---A game with a counting phase is counted without the stones of `final_status_list dead`. Another game can
---be won by the side with fewer points, and then the reply gives no margin.
function commands.final_score(session)
  local pos, count = session.pos, session:kind().count
  if count then
    return (count(pos, pos:dead_stones()))
  end
  local by_points = record.result(pos:score())
  local winner = WINNER_PREFIXES[pos:winner()] or "0"
  if pos:over() and by_points:sub(1, 2) ~= winner then
    return winner
  end
  return by_points
end

return commands
