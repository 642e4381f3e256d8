-- The commands of GTP 2 (Farnebäck 2002), and GoGui's for analysis. Each returns its reply or raises.
-- Where the standard prescribes a message, that is the whole message: controllers compare it.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local go = require "golua.go.position"
local heatmap = require "golua.heatmap"
local picture = require "golua.go.picture"
local record = require "golua.sgf.record"
local repeatable = require "golua.internal.repeatable"
local sgf = require "golua.sgf"
local text = require "golua.internal.text"

---@type table<string, fun(session: golua.GtpSession, words: string[]): string?>
local commands = {}

local MOST_SECONDS = 1 << 31

---@param words string[]
---@param i integer
---@param wanted string
---@param value any what the word was read as, or nil
---@return any
local function need(words, i, wanted, value)
  local found = words[i] and "not " .. errors.show(words[i]) or "and is missing"
  return value or errors.fail("syntax error: argument %d must be %s, %s", i, wanted, found)
end

---@param words string[]
---@param i integer
---@return golua.Colour
local function colour_at(words, i)
  local colours = { b = "black", black = "black", w = "white", white = "white" }
  return need(words, i, "a colour", colours[(words[i] or ""):lower()])
end

---@param words string[]
---@param i integer
---@return integer
local function count_at(words, i)
  return need(words, i, "a whole number", (words[i] or ""):find "^%d+$" and math.tointeger(tonumber(words[i])))
end

---@param words string[]
---@param i integer
---@param most number
---@return number
local function number_at(words, i, most)
  local value = tonumber(words[i] or "")
  return need(words, i, "a number up to " .. most, value and math.abs(value + 0.0) <= most and value)
end

---@param words string[]
---@param i integer
---@return string
local function move_at(words, i)
  local word = words[i] or ""
  return need(words, i, "a vertex", (word:find "^%a%d+$" or word:lower() == "pass") and word)
end

function commands.protocol_version()
  return "2"
end

function commands.name()
  return "golua"
end

function commands.version()
  return core.version
end

function commands.known_command(_, words)
  return tostring(commands[need(words, 1, "a command", words[1]):lower()] ~= nil)
end

function commands.list_commands()
  return table.concat(repeatable.keys(commands), "\n")
end

function commands.quit() end

function commands.boardsize(session, words)
  local size = count_at(words, 1)
  if size < 2 or size > 25 or size ~= (session.agent.size or size) then
    errors.fail "unacceptable size"
  end
  session:begin(session:empty_board { size = size })
end

function commands.clear_board(session)
  session:begin(session:empty_board())
end

function commands.komi(session, words)
  session.pos = go.with_rules(session.pos, { komi = number_at(words, 1, 1000) })
end

function commands.play(session, words)
  local colour = colour_at(words, 1)
  if not session:play(move_at(words, 2), colour) then
    errors.fail "illegal move"
  end
end

function commands.reg_genmove(session, words)
  local move = session:choose(colour_at(words, 1)):lower()
  return move:find "%d" and move:upper() or move
end

function commands.genmove(session, words)
  local move = commands.reg_genmove(session, words) --[[@as string]]
  if move ~= "resign" then
    assert(session:play(move, colour_at(words, 1)))
  end
  return move
end

function commands.undo(session)
  if not session.pos:undo() then
    errors.fail "cannot undo"
  end
end

function commands.showboard(session)
  return "\n" .. tostring(session.pos)
end

---@param pos golua.Position
---@param keep fun(point: string): any
---@param separator? string between chains
---@return string
local function list_stones(pos, keep, separator)
  local chains = {}
  for _, chain in ipairs(pos:chains()) do
    chains[#chains + 1] = keep(chain.stones[1]) and table.concat(chain.stones, " ") or nil
  end
  return table.concat(chains, separator or " ")
end

---@param session golua.GtpSession
---@param stones integer placed at the fixed points
---@return golua.Position
local function handicap_board(session, stones)
  if session.pos:chains()[1] then
    errors.fail "board not empty"
  end
  local ok, pos = pcall(session.empty_board, session, { handicap = stones })
  return ok and pos or errors.fail "invalid number of stones"
end

function commands.fixed_handicap(session, words)
  local stones = count_at(words, 1)
  session:begin(handicap_board(session, stones >= 2 and stones or -1))
  return list_stones(session.pos, tostring)
end

---The fixed points first, and after those the agent's choices, or any point if it would pass.
function commands.place_free_handicap(session, words)
  local stones, size = count_at(words, 1), session.pos:size()
  local fixed = math.min(stones, go.max_handicap(size))
  local pos = handicap_board(session, stones >= 2 and stones < size * size and fixed or -1)
  for _ = fixed + 1, stones do
    pos:set_turn "black"
    local move = session.agent:move(pos, session.rng)
    pos:set(move:find "%d" and move or pos:moves()[1], "black")
  end
  pos:set_turn "white"
  session:begin(pos)
  return list_stones(pos, tostring)
end

function commands.set_free_handicap(session, words)
  local pos = handicap_board(session, 0)
  for i, point in ipairs(words) do
    local on_board, stone = pcall(pos.at, pos, move_at(words, i))
    if not on_board or stone then
      errors.fail "bad vertex list"
    end
    pos:set(point, "black")
  end
  if #words < 2 or #words == pos:size() ^ 2 then
    errors.fail "bad vertex list"
  end
  pos:set_turn "white"
  session:begin(pos)
end

function commands.time_settings(session, words)
  local main, period = number_at(words, 1, MOST_SECONDS), number_at(words, 2, MOST_SECONDS)
  session.clock, session.left = { main = main, period = period, stones = count_at(words, 3) }, {}
end

function commands.time_left(session, words)
  session.left[colour_at(words, 1)] = { seconds = number_at(words, 2, MOST_SECONDS), stones = count_at(words, 3) }
end

---With the stones of `final_status_list dead` taken off.
function commands.final_score(session)
  return record.result(session.pos:count(session.pos:dead_stones()))
end

---Stones in seki are listed as alive, which the standard allows.
function commands.final_status_list(session, words)
  local status, dead = (words[1] or ""):lower(), {}
  need(words, 1, "alive, dead or seki", status == "alive" or status == "dead" or status == "seki")
  for _, point in ipairs(session.pos:dead_stones()) do
    dead[point] = true
  end
  return list_stones(session.pos, function(point)
    return status == (dead[point] and "dead" or "alive")
  end, "\n")
end

---Stops before the numbered move, and replies with the side to play.
function commands.loadsgf(session, words)
  local path, before = need(words, 1, "a file", words[1]), words[2] and count_at(words, 2)
  local ok, pos, loaded = pcall(sgf.position, path, before and math.max(0, before - 1))
  if not ok and before then -- a number beyond the last move means the end
    ok, pos, loaded = pcall(sgf.position, path)
  end
  if not ok then
    errors.fail("cannot load file: %s", pos)
  end
  local rules = session.pos:rules()
  rules.size, rules.komi, rules.handicap = loaded.size, loaded.komi or rules.komi, 0
  session:begin(go.with_rules(pos, rules))
  return pos:to_play()
end

function commands.printsgf(session, words)
  if not words[1] then
    return sgf.format(session.pos)
  end
  sgf.write(words[1], session.pos)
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
  return heatmap.measure(session.agent, session:turn_of(session.pos:to_play()))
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
  local heat, lines = heat_of(session).heat, {}
  for i, row in ipairs(picture.rows(session.pos, function(point)
    return text.number(heat[point] or 0, 3)
  end)) do
    lines[i] = table.concat(row, " ")
  end
  return table.concat(lines, "\n")
end

commands["golua-best_moves"] = function(session)
  local measured, best = heat_of(session), {}
  for i = 1, math.min(10, #measured.moves) do
    best[i] = measured.moves[i] .. " " .. text.number(measured.values[measured.moves[i]], 3)
  end
  return table.concat(best, " ")
end

return commands
