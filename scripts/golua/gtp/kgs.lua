-- The commands that the KGS server sends, and KataGo's command for the rules.
local errors = require "golua.internal.errors"
local read = require "golua.gtp.read"
local rulesets = require "golua.games.go.rulesets"

---@type table<string, golua.GtpCommand>
local commands = {}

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
