-- The commands that are about Go itself: those of GTP 2 for komi, handicap, dead stones and SGF, and then those that
-- the KGS server sends, with KataGo's for the rules.
local errors = require "golua.internal.errors"
local game = require "golua.games"
local free_handicap = require "golua.games.go.handicap"
local options = require "golua.internal.options"
local read = require "golua.gtp.read"
local rulesets = require "golua.games.go.rulesets"
local sgf = require "golua.games.go.sgf"
local text = require "golua.internal.text"

---@type table<string, golua.GtpCommand>
local commands = {}

function commands.komi(session, words)
  session.pos = game.with_rules(session.pos, { komi = read.number(words, 1, 1000) })
end

---@param pos golua.Position
---@param keep? fun(point: string): boolean tests one stone of each chain; by default every chain is listed
---@param separator? string between chains
---@return string
local function list_stones(pos, keep, separator)
  local chains = {}
  for _, chain in ipairs(pos:chains()) do
    if not keep or keep(chain.stones[1]) then
      chains[#chains + 1] = table.concat(chain.stones, " ")
    end
  end
  return table.concat(chains, separator or " ")
end

---@param session golua.GtpSession
local function require_empty_board(session)
  if session.pos:chains()[1] then
    errors.fail "board not empty"
  end
end

---@param session golua.GtpSession
---@param stones integer placed at the fixed points
---@return golua.Position
local function handicap_board(session, stones)
  local ok, pos = errors.try(session.empty_board, session, { handicap = stones })
  if not ok then
    errors.fail "invalid number of stones"
  end
  return pos
end

function commands.fixed_handicap(session, words)
  local stones = read.count(words, 1)
  require_empty_board(session)
  if stones < 2 then
    errors.fail "invalid number of stones"
  end
  session:begin(handicap_board(session, stones), stones)
  return list_stones(session.pos)
end

function commands.place_free_handicap(session, words)
  local stones, size = read.count(words, 1), session.pos:size()
  if stones < 2 or stones >= size * size then
    require_empty_board(session)
    errors.fail "invalid number of stones"
  end
  commands.set_free_handicap(session, free_handicap(size, stones))
  return list_stones(session.pos)
end

function commands.set_free_handicap(session, words)
  require_empty_board(session)
  local pos = handicap_board(session, 0)
  for i, point in ipairs(words) do
    local on_board, stone = errors.try(pos.at, pos, read.vertex(words, i))
    if not on_board or stone then
      errors.fail "bad vertex list"
    end
    pos:set(point, "black")
  end
  if #words < 2 or #words == pos:size() ^ 2 then
    errors.fail "bad vertex list"
  end
  pos:set_turn "white"
  session:begin(pos, #words)
end

function commands.final_status_list(session, words)
  local wanted, statuses = (words[1] or ""):lower(), {}
  read.need(words, 1, "alive, dead or seki", wanted == "alive" or wanted == "dead" or wanted == "seki")
  local dead = session.pos:dead_stones()
  for status, stones in next, { dead = dead, seki = select(4, session.pos:count(dead)) } do
    for _, point in ipairs(stones) do
      statuses[point] = status
    end
  end
  return list_stones(session.pos, function(point)
    return wanted == (statuses[point] or "alive")
  end, "\n")
end

---Stops before the numbered move, and replies with the side to play.
function commands.loadsgf(session, words)
  local path, before = read.need(words, 1, "a file", words[1]), words[2] and read.count(words, 2)
  local how = { charset = session.charset }
  if session.folder and not path:find "^/" then
    path = session.folder .. "/" .. path
  end
  local ok, pos, loaded = errors.try(sgf.position, path, before and math.max(0, before - 1), how)
  if not ok and before then -- a number beyond the last move means the end
    ok, pos, loaded = errors.try(sgf.position, path, nil, how)
  end
  if not ok then
    local problem, kind = pos, loaded
    errors.explain(kind, "cannot load file: %s", problem)
  end
  if loaded.warning then
    io.stderr:write("golua: warning: ", text.printable(loaded.warning), "\n")
  end
  if loaded.ruleset then
    session:begin(pos)
    session.handicap, session.bonus = loaded.handicap, loaded.ruleset.bonus or session.bonus
  else -- the server's rules stay, but the komi is the record's, as it is everywhere
    local own = { size = loaded.size, komi = pos:rules().komi, handicap = 0, compensation = 0 }
    session:begin(game.with_rules(pos, options.merge(session.pos:rules(), own)), loaded.handicap)
  end
  return pos:to_play()
end

function commands.printsgf(session, words)
  if not words[1] then
    return sgf.format(session.pos)
  end
  sgf.write(words[1], session.pos)
end

commands["kgs-rules"] = function(session, words)
  read.need(words, 1, "rules, such as japanese", words[1])
  local written = table.concat(words, " ")
  local ruleset, lacking = rulesets.named(written, session.pos:rules().scoring)
  if not ruleset then
    errors.fail("unknown rules %s; try japanese, chinese, aga or new_zealand", errors.show(written))
  elseif lacking then
    errors.fail("unsupported rules: golua cannot play with %s", lacking)
  end
  session:set_rules(assert(ruleset))
end

commands["kata-set-rules"] = commands["kgs-rules"]

commands["kgs-time_settings"] = function(session, words)
  local system = (words[1] or ""):lower()
  if system == "none" then
    return session.clock:set(0, 0, 0)
  end
  local known = system == "absolute" or system == "byoyomi" or system == "canadian"
  read.need(words, 1, "none, absolute, byoyomi or canadian", known)
  local main = read.number(words, 2, read.MOST_SECONDS)
  if system == "absolute" then
    return session.clock:set(main, 0, 0)
  end
  local period, count = read.number(words, 3, read.MOST_SECONDS), read.count(words, 4)
  if system == "canadian" then
    session.clock:set(main, period, count)
  else
    session.clock:set(main, count > 0 and period or 0, 1, true)
  end
end

local CLEANUP_VISITS = 64

---The player's move, unless that is a pass while the opponent has dead stones. Then it is the best of the moves that
---take a liberty from them.
---@param session golua.GtpSession
---@param colour golua.Colour
---@return string
local function choose_cleanup(session, colour)
  local move, pos = session:choose(colour), session:turn_of(colour)
  if move ~= "pass" then
    return move
  end
  local liberties, legal, avoid = {}, pos:moves(), {}
  for _, stone in ipairs(pos:dead_stones()) do
    for _, liberty in ipairs(pos:at(stone) ~= colour and assert(pos:chain(stone)).liberties or {}) do
      liberties[liberty] = true
    end
  end
  for _, other in ipairs(legal) do
    if not liberties[other] then
      avoid[#avoid + 1] = other
    end
  end
  if #avoid == #legal then
    return move
  end
  return assert(session:analyse(pos, { visits = CLEANUP_VISITS, avoid = avoid }).best)
end

commands["kgs-genmove_cleanup"] = function(session, words)
  return session:generate(read.colour(words, 1), choose_cleanup)
end

return commands
