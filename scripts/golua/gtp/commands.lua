-- The commands of GTP 2 (Farnebäck 2002) that suit any game. Each returns its reply or raises.
-- Where the standard prescribes a message, that is the whole message: controllers compare it.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local read = require "golua.gtp.read"
local record = require "golua.sgf.record"

---@alias golua.GtpCommand fun(session: golua.GtpSession, words: string[]): any

---@type table<string, golua.GtpCommand>
local commands = {}

function commands.protocol_version()
  return "2"
end

function commands.name()
  return "golua"
end

function commands.version()
  return core.version
end

function commands.quit() end

---In a game with rows and columns of its own, a second number is the columns.
function commands.boardsize(session, words)
  local rules, rows = session.pos:rules(), read.count(words, 1)
  local columns, changes = words[2] and read.count(words, 2) or rows, {}
  for name, value in pairs { size = rows, rows = rows, height = rows, cols = columns, width = columns } do
    changes[name] = rules[name] and value
  end
  local fits = next(changes) or (session.pos:game() == "tictactoe" and rows == 3)
  local sound, pos = errors.try(session.empty_board, session, changes)
  if not (fits and sound and errors.try(session.admit, session, pos)) then
    errors.fail "unacceptable size"
  end
  session:begin(pos)
end

function commands.clear_board(session)
  session:begin(session:empty_board())
end

function commands.play(session, words)
  local colour = read.colour(words, 1)
  local move = session:in_go() and read.vertex(words, 2) or read.need(words, 2, "a move", words[2])
  if not session:play(move, colour) then
    errors.fail "illegal move"
  end
end

function commands.reg_genmove(session, words)
  return session:choose(read.colour(words, 1))
end

function commands.genmove(session, words)
  local colour, began = read.colour(words, 1), core.wall_seconds()
  local move = session:choose(colour)
  if move ~= "resign" then
    assert(session:play(move, colour))
  end
  session.clock:spend(colour, core.wall_seconds() - began)
  return move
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

function commands.time_left(session, words)
  local colour, seconds = read.colour(words, 1), read.number(words, 2, read.MOST_SECONDS)
  session.clock:correct(colour, seconds, (words[3] or session:in_go()) and read.count(words, 3) or 0)
end

---In Go, with the stones of `final_status_list dead` taken off.
function commands.final_score(session)
  local pos = session.pos
  if session:in_go() then
    return record.result(pos:count(pos:dead_stones()))
  end
  local by_points = record.result(pos:score())
  local winner = not pos:over() and by_points or ({ black = "B+", white = "W+" })[pos:winner()] or "0"
  return by_points:sub(1, 2) == winner and by_points or winner
end

return commands
