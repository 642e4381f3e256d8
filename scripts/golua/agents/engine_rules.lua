-- Go's rules as outside engines take them, by flags or by commands, and what to say when an engine has others.
local game = require "golua.games"
local json = require "golua.internal.json"
local rulesets = require "golua.games.go.rulesets"
local text = require "golua.internal.text"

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
---@param friendly boolean
---@return string
local function katago_rules(rules, friendly)
  return (json.encode {
    ko = rules.ko:upper(),
    scoring = rules.scoring:upper(),
    suicide = rules.suicide,
    tax = rules.scoring == "area" and "NONE" or "SEKI",
    whiteHandicapBonus = "0",
    hasButton = false,
    friendlyPassOk = friendly,
  }:gsub(" ", ""))
end

---The argument of `kgs-rules`: the nearest of the four sets of rules that it can name.
---@param rules golua.GoRules
---@return string
local function kgs_rules(rules)
  if rules.scoring == "territory" then
    return "japanese"
  elseif rules.suicide then
    return "new_zealand"
  end
  return rules.ko == "situational" and "aga" or "chinese"
end

---The stones that a game starts with, and whether they are a handicap: two or more black stones and no white one, with
---White to play. Under `kgs-rules new_zealand`, Pachi gives White points for a handicap and other engines give none.
---So there the stones do not count as one, and are sent as moves, for which no engine gives points.
---@param start golua.Position
---@return string[] stones
---@return boolean is_handicap
local function first_stones(start)
  local stones = {}
  for _, point in ipairs(start:points()) do
    if start:at(point) then
      stones[#stones + 1] = point
    end
  end
  local only_black = #stones >= 2 and not start:chains("white")[1]
  return stones, only_black and start:to_play() == "white" and kgs_rules(start:rules()) ~= "new_zealand"
end

---Tells the engine a game's rules, by whichever commands it has, and its first stones. Its komi is adjusted, so that
---White gets for a handicap what this game gives, whatever the engine's rules do, and for prisoners already taken.
---@param connection golua.Connection
---@param start golua.Position
---@param seed? integer|false for GNU Go
function engine_rules.set_up(connection, start, seed)
  local rules = start:rules()
  local black_took, white_took = start:prisoners()
  local counting, owed = kgs_rules(rules), rules.scoring == "area" and rules.compensation or white_took - black_took
  connection:ask("boardsize " .. rules.size)
  connection:ask "clear_board"
  if not connection:offer("kgs-rules " .. counting) then
    counting = rules.scoring == "area" and "chinese" or "japanese"
  end
  local exact = connection:offer("kata-set-rules " .. katago_rules(rules, connection.use == "judge")) -- Last, it wins.
  connection:ask("komi " .. text.number(rules.komi))
  if seed then
    connection:ask("set_random_seed " .. seed)
  end
  local stones, is_handicap = first_stones(start)
  local placed = is_handicap and connection:offer("set_free_handicap " .. table.concat(stones, " "))
  if placed and not exact then
    owed = owed - rulesets.compensation(assert(rulesets.named(counting)), #stones)
  end
  if owed ~= 0 then
    connection:ask("komi " .. text.number(rules.komi + owed))
  end
  for i, point in ipairs(stones) do
    stones[i] = start:at(point) .. " " .. point
  end
  -- KataGo would take stones that are played for the latest moves.
  if stones[1] and not placed and connection:has "set_position" then
    placed = connection:try("set_position " .. table.concat(stones, " "))
  end
  for _, stone in ipairs(placed and {} or stones) do
    connection:ask("play " .. stone)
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
