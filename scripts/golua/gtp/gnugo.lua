-- Those of GNU Go's own commands that its regression tests ask most: about life and death, and for a move.
local errors = require "golua.internal.errors"
local read = require "golua.gtp.read"

---@type table<string, golua.GtpCommand>
local commands = {}

local CODES = { succeeds = 1, ["good ko"] = 2, ["bad ko"] = 3 }

---@param session golua.GtpSession
---@param words string[]
---@return golua.Life
local function life_at(session, words)
  local point = read.vertex(words, 1)
  local on_board, stone = errors.try(session.pos.at, session.pos, point)
  if not (on_board and stone) then
    errors.fail "there is no stone at that vertex"
  end
  -- A suite often asks several questions of one group.
  local key = ("%d %d %s"):format(session.pos:size(), session.pos:hash(), point:upper())
  if not (session.life and session.life.key == key) then
    session.life = { key = key, found = session.pos:life(point) }
  end
  return session.life.found
end

---@param attempt golua.LifeAttempt
---@return string
local function owl_reply(attempt)
  return attempt.result == "fails" and "0" or ("%d %s"):format(CODES[attempt.result], attempt.move)
end

function commands.owl_attack(session, words)
  return owl_reply(life_at(session, words).attack)
end

function commands.owl_defend(session, words)
  return owl_reply(life_at(session, words).defence)
end

function commands.dragon_status(session, words)
  local found = life_at(session, words)
  return found.kill and ("critical %s %s"):format(found.kill, found.live) or found.status
end

commands.gg_genmove = require("golua.gtp.commands").reg_genmove

---Of the moves that follow the colour, the one that its player ranks highest.
function commands.restricted_genmove(session, words)
  local colour = read.colour(words, 1)
  local values = session.players[colour]:rank(session:turn_of(colour))
  if not values then
    return errors.fail "unknown command for a player that does not rank moves"
  end
  local best
  for i = 2, math.max(2, #words) do
    local move = read.vertex(words, i):upper():gsub("PASS", "pass")
    local is_better = not best or (values[move] or -math.huge) > (values[best] or -math.huge)
    if is_better and session:turn_of(colour):play(move) then
      best = move
    end
  end
  return best or errors.fail "none of the moves is legal"
end

return commands
