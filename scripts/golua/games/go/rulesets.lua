-- Go's named sets of rules, as servers, editors and engines spell them.
local errors = require "golua.internal.errors"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local rulesets = {}

---@class golua.Ruleset
---@field scoring? "area"|"territory"
---@field ko? "positional"|"situational"|"simple"
---@field suicide? boolean
---@field bonus? "0"|"N"|"N-1" the points that White gets for N handicap stones

local JAPANESE = { scoring = "territory", ko = "simple", suicide = false, bonus = "0" }
local CHINESE = { scoring = "area", ko = "positional", suicide = false, bonus = "N" }
local AGA = { scoring = "area", ko = "situational", suicide = false, bonus = "N-1" }
local NEW_ZEALAND = { scoring = "area", ko = "situational", suicide = true, bonus = "0" }
local TROMP_TAYLOR = { scoring = "area", ko = "positional", suicide = true, bonus = "0" }
local ING = { scoring = "area", ko = "situational", suicide = true, bonus = "N" }

---The rules of a record that names none, and of a GTP server that is told none.
rulesets.DEFAULT = CHINESE

---The words that name each set.
---@type table<string, golua.Ruleset>
local NAMED = {}
for ruleset, words in next, {
  [JAPANESE] = "japanese japan jp jpn nihon korean korea kr territory 日本 日式 韩国 韓国 한국",
  [CHINESE] = "chinese china cn area 中国 中國 중국",
  [AGA] = "aga american bga british french",
  [NEW_ZEALAND] = "nz zealand newzealand",
  [TROMP_TAYLOR] = "tromp tromptaylor tt",
  [ING] = "ing ings goe sst 应氏 應氏",
} do
  for word in words:gmatch "[^ ]+" do
    NAMED[word] = ruleset
  end
end

---Words for what golua does not count, as in KataGo's aga-button, stone-scoring and ancient-territory.
local LACKING = { button = "a button", ancient = "a tax on groups", stone = "a tax on groups" }

---KataGo's rules, in lower case: for each, golua's name and values.
---@type table<string, [string, table<string, any>]>
local SPELLED = {
  ko = { "ko", { simple = "simple", positional = "positional", situational = "situational" } },
  scoring = { "scoring", { area = "area", territory = "territory" } },
  suicide = { "suicide", { ["true"] = true, ["false"] = false, ["1"] = true, ["0"] = false } },
  whitehandicapbonus = { "bonus", { ["0"] = "0", n = "N", ["n-1"] = "N-1" } },
}
SPELLED.score, SPELLED.sui, SPELLED.whb = SPELLED.scoring, SPELLED.suicide, SPELLED.whitehandicapbonus

---The keys of KataGo's short form, each before any that it begins with.
local SHORT_KEYS = { "komi", "ko", "scoring", "score", "tax", "sui", "button", "whb", "fpok" }

---The keys and values of KataGo's rules, as JSON or in the form "koSIMPLEscoreAREAtaxNONEsui0whbN".
---@param written string in lower case
---@return table<string, any>?
local function split_spelled(written)
  if written:find "^%s*{" then
    local readable, fields = errors.try(json.decode, written)
    return readable and fields or nil
  end
  local marked, fields = written:gsub("[%s:,]", ""), {}
  for i, key in ipairs(SHORT_KEYS) do
    marked = marked:gsub(key, (" %d="):format(i))
  end
  for i, value in marked:gmatch " (%d)=(%S*)" do
    fields[SHORT_KEYS[tonumber(i)]] = value
  end
  for key, rule in pairs(SPELLED) do
    if rule[2][fields[key]] ~= nil then
      return fields
    end
  end
end

---@param fields table<string, any>
---@param scoring string if the fields give none
---@return golua.Ruleset
---@return string? lacking
local function from_fields(fields, scoring)
  local found, lacking = { bonus = "0" }, nil
  scoring = fields.scoring or fields.score or scoring
  local followed = { tax = scoring == "territory" and "seki" or "none", hasbutton = "false", button = "0" }
  for key, given in repeatable.pairs(fields) do
    local rule, value = SPELLED[key], tostring(given)
    if rule and rule[2][value] ~= nil then
      found[rule[1]] = rule[2][value]
    elseif followed[key] ~= value and key ~= "friendlypassok" and key ~= "fpok" then
      lacking = text.printable(("%s=%s"):format(key, value))
    end
  end
  if scoring == "territory" and found.bonus ~= "0" then
    lacking = "points for a handicap in a count by territory"
  end
  return found, lacking
end

---@param written string such as "Japanese Rules", "JP" or "new_zealand"
---@param scoring? string for spelled-out rules that give none; by default area
---@return golua.Ruleset? nil if the rules are unknown
---@return string? lacking something in them that golua does not follow
function rulesets.named(written, scoring)
  written = written:sub(1, 1000):lower()
  local fields = split_spelled(written)
  if fields then
    return from_fields(fields, scoring or "area")
  end
  local found, lacking = NAMED[written:match "^[\x80-\xff][\x80-\xff][\x80-\xff][\x80-\xff][\x80-\xff][\x80-\xff]"], nil
  for word in written:gmatch "%a+" do
    found, lacking = found or NAMED[word], lacking or LACKING[word]
  end
  return found, lacking
end

---The name, for a record's RU, of the set that is nearest to some rules.
---@param rules golua.GoRules
---@param no_bonus boolean choose among those that give White nothing for a handicap
---@return string
function rulesets.nearest(rules, no_bonus)
  if rules.scoring == "territory" then
    return "Japanese"
  elseif rules.suicide or no_bonus then
    return rules.ko == "positional" and "Tromp-Taylor" or "NZ"
  end
  return rules.ko == "situational" and "AGA" or "Chinese"
end

---The points that a set of rules gives White for Black's handicap stones.
---@param ruleset golua.Ruleset
---@param stones integer
---@return integer
function rulesets.compensation(ruleset, stones)
  if stones < 2 then
    return 0
  end
  return ({ N = stones, ["N-1"] = stones - 1 })[ruleset.bonus] or 0
end

---A set of rules as options of Go.
---@param ruleset golua.Ruleset
---@param stones integer of handicap
---@return table
function rulesets.options(ruleset, stones)
  local chosen = options.merge(ruleset, { compensation = rulesets.compensation(ruleset, stones) })
  chosen.bonus = nil
  return chosen
end

return rulesets
