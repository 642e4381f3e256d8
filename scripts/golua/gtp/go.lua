-- The standard commands of GTP 2 that are about Go itself: komi, handicap, dead stones and SGF.
local errors = require "golua.internal.errors"
local game = require "golua.games"
local free_handicap = require "golua.games.go.handicap"
local options = require "golua.internal.options"
local read = require "golua.gtp.read"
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

return commands
