-- An outside engine as a judge of Go, by KataGo's `kata-analyze` or Leela Zero's `lz-analyze`.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local text = require "golua.internal.text"

---Each is given the side to play, and reports every 5 centiseconds. `whole` is what it writes for a share of 100%.
local DIALECTS = {
  { name = "kata-analyze", format = "kata-analyze %s 5 ownership true", whole = 1 },
  { name = "lz-analyze", format = "lz-analyze %s 5", whole = 10000 },
}

---An engine whose visits stand still has reached a limit of its own. It is given so many times the longest that it has
---yet needed to make progress, and some seconds more unless it has stood still near there before.
local STALL_SECONDS, STALL_FACTOR = 2, 4

---A report's entries, each with the words that follow each name, and then the words after `ownership`.
---@param line string
---@return table<string, string[]>[]
---@return string[]
local function split(line)
  local entries, ownership = { {} }, {}
  local values = {}
  for word in line:gmatch "%S+" do
    if tonumber(word) or word:find "^%a%d+$" or word:lower() == "pass" then
      table.insert(values, word)
    elseif word == "ownership" then
      values = ownership
    elseif word == "info" or word == "rootInfo" then
      entries[#entries + 1] = {}
    else
      values = {}
      entries[#entries][word] = values
    end
  end
  return entries, ownership
end

---@param entry table<string, string[]>
---@param name string
---@return number?
local function number_in(entry, name)
  return tonumber(entry[name] and entry[name][1])
end

---As much of a line as is legal here, in golua's spelling.
---@param pos golua.Position
---@param moves string[]
---@return string[]
local function legal_part(pos, moves)
  local count = 0
  while moves[count + 1] and pos:play(moves[count + 1]) do
    count = count + 1
  end
  local line = pos:history(count)
  pos:undo(count)
  return line
end

---Whose the figures are. They should be the mover's, but KataGo can be set to give Black's or White's, and no command
---asks which. Its lower bounds tell: they are always lower for the mover.
---@param pos golua.Position
---@param entries table<string, string[]>[]
---@return golua.Colour
local function point_of_view(pos, entries)
  local margin = 0
  for _, entry in ipairs(entries) do
    local win_rate, bound = number_in(entry, "winrate"), number_in(entry, "lcb")
    margin = margin + (win_rate and bound and win_rate - bound or 0)
  end
  return margin < 0 and game.opponent(pos:to_play()) or pos:to_play()
end

---A report as golua's own search gives one, with Black's figures.
---@param line string
---@param pos golua.Position
---@param whole number
---@return golua.SearchResult
local function read_report(line, pos, whole)
  local entries, ownership = split(line)
  local sign = point_of_view(pos, entries) == "black" and 1 or -1
  local result = { candidates = {}, ownership = {}, visits = 1 }
  for i, entry in ipairs(entries) do
    local moves, win_rate = legal_part(pos, entry.pv or entry.move or {}), number_in(entry, "winrate")
    if moves[1] and win_rate then
      local score = number_in(entry, "scoreLead") or number_in(entry, "scoreMean")
      local one =
        { move = moves[1], line = moves, visits = number_in(entry, "visits") or 1, score = score and sign * score }
      one.win_rate, one.prior = 0.5 + sign * (win_rate / whole - 0.5), (number_in(entry, "prior") or 0) / whole
      one.merit = -(number_in(entry, "order") or i)
      table.insert(result.candidates, one)
      result.move = result.move or one.move
      result.visits = result.visits + (entry.isSymmetryOf and 0 or math.floor(one.visits))
    end
  end
  local size = pos:size()
  for i, share in ipairs(#ownership == size * size and ownership or {}) do -- Its rows run from the top.
    result.ownership[(size - 1 - (i - 1) // size) * size + (i - 1) % size + 1] = sign * (tonumber(share) or 0)
  end
  return result
end

---Listens until the engine has made so many visits, or makes no more.
---@param connection golua.Connection
---@param dialect table
---@param pos golua.Position
---@param visits integer
---@return golua.SearchResult
local function search(connection, dialect, pos, visits)
  local latest, since, slowest = { visits = 0 }, core.wall_seconds(), 0
  connection:listen(dialect.format:format(pos:to_play():sub(1, 1)), function(line)
    local report, now = read_report(line, pos, dialect.whole), core.wall_seconds()
    if report.move and report.visits > latest.visits then
      latest, slowest, since = report, math.max(slowest, now - since), now
      local expected = math.abs(report.visits / (connection.stalled_at or math.huge) - 1) < 0.25
      return report.visits >= visits and now or now + STALL_FACTOR * slowest + (expected and 0 or STALL_SECONDS)
    end
  end)
  if not latest.move then
    connection:fail(("gave no legal move with a win rate for '%s'"):format(dialect.name))
  elseif latest.visits < visits then
    connection.stalled_at = latest.visits
  end
  return latest
end

---Lends `work` the engine, which is then kept for the next question. One that is left in mid-reply is stopped.
---@generic T
---@param player golua.EnginePlayer
---@param pos golua.Position
---@param work fun(connection: golua.Connection): T
---@return T
local function with_engine(player, pos, work)
  if not game.kind_of(pos).standard_gtp then
    errors.misuse("an outside engine cannot judge %s", pos:game())
  end
  local connection = player:connect(pos)
  local _ <close> = errors.finally(function()
    if player.connection then
      player.connection:stop()
    end
  end)
  local result = work(connection)
  player:leave()
  return result
end

---@param agent golua.Agent
---@param start golua.Position
---@return string name the engine's own
---@return fun(pos: golua.Position, settings: golua.AnalysisSearch): golua.SearchResult
return function(agent, start)
  local player = agent.new_player() --[[@as golua.EnginePlayer]]
  local dialect ---@type table
  player.judging = true
  local name = with_engine(player, start, function(connection)
    for _, known in ipairs(DIALECTS) do
      dialect = dialect or connection:has(known.name) and known
    end
    if not dialect then
      errors.misuse("%s cannot analyse, since it has neither kata-analyze nor lz-analyze", agent.name)
    end
    local name, known, version = connection:ask "name", connection:try "version"
    return text.printable(text.trim(name .. " " .. (known and version or ""))):sub(1, 100)
  end)
  return name,
    function(pos, settings)
      return with_engine(player, pos, function()
        player:synchronise(pos, core.rng(0))
        return search(player.connection, dialect, pos:copy(), settings.visits)
      end)
    end
end
