-- Go's rules as outside engines take them, by flags or by commands, and what to say when an engine has others.
local game = require "golua.games"
local json = require "golua.internal.json"

local engine_rules = {}

local KO_FLAGS = { simple = "--simple-ko", positional = "--positional-superko", situational = "--situational-superko" }

---@param rules golua.GoRules
---@return string[]
function engine_rules.gnugo_flags(rules)
  local flags = { KO_FLAGS[rules.ko] }
  if rules.scoring == "area" then
    table.insert(flags, "--chinese-rules")
    table.insert(flags, "--capture-all-dead")
  else
    table.insert(flags, "--japanese-rules")
  end
  if rules.suicide then
    table.insert(flags, "--allow-suicide")
  end
  return flags
end

---The argument of KataGo's `kata-set-rules`. With no friendly pass, it captures dead stones before it passes.
---@param rules golua.GoRules
---@return string
function engine_rules.katago(rules)
  return (json.encode {
    ko = rules.ko:upper(),
    scoring = rules.scoring:upper(),
    suicide = rules.suicide,
    tax = rules.scoring == "area" and "NONE" or "SEKI",
    whiteHandicapBonus = "0",
    hasButton = false,
    friendlyPassOk = false,
  }:gsub(" ", ""))
end

---The argument of `kgs-rules`: the nearest of the four sets of rules that it can name.
---@param rules golua.GoRules
---@return string
function engine_rules.kgs(rules)
  if rules.scoring == "territory" then
    return "japanese"
  elseif rules.suicide then
    return "new_zealand"
  end
  return rules.ko == "situational" and "aga" or "chinese"
end

---The handicap stones that a game starts with: two or more black stones and no white one, with White to play.
---Under `kgs-rules new_zealand`, Pachi gives White points for a handicap and other engines give none. So there the
---stones do not count as one, and are sent as moves, for which no engine gives points.
---@param start golua.Position
---@return string[]?
function engine_rules.handicap(start)
  if engine_rules.kgs(start:rules()) == "new_zealand" then
    return nil
  end
  local stones = {}
  for _, point in ipairs(start:points()) do
    if start:at(point) == "white" then
      return nil
    elseif start:at(point) then
      stones[#stones + 1] = point
    end
  end
  if #stones >= 2 and start:to_play() == "white" then
    return stones
  end
end

local OTHER_RULES = {
  { "suicide", true },
  { "suicide", false },
  { "ko", "simple" },
  { "ko", "situational" },
  { "ko", "positional" },
}

---For a move that an engine and golua disagree about: words that name a rule which explains that, or "" if none does.
---@param pos golua.Position before the move
---@param move string
---@return string
function engine_rules.mismatch(pos, move)
  if not game.kind_of(pos).standard_gtp then
    return ""
  end
  local legal = pos:copy():play(move) == true
  for _, other in ipairs(OTHER_RULES) do
    local rule, value = other[1], other[2]
    if (game.with_rules(pos, { [rule] = value }):play(move) == true) ~= legal then
      local words = "; its rules seem to have %s=%s, but this game has %s=%s, so change the engine's rules or --game"
      return words:format(rule, value, rule, pos:rules()[rule])
    end
  end
  return ""
end

return engine_rules
