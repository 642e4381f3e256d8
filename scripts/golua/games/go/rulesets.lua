-- Go's named sets of rules, as servers, editors and engines spell them.
local options = require "golua.internal.options"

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

local KOS = { simple = "simple", positional = "positional", situational = "situational" }
local SCORINGS = { area = "area", territory = "territory" }

---KataGo's rules, as JSON or in the form "koSIMPLEscoreAREAtaxNONEsui0whbN".
---@param written string in lower case
---@return golua.Ruleset?
local function spelled_out(written)
  local flat = written:gsub('[%s":]', "")
  local suicide = flat:match "sui([01])" or flat:match "suicide([tf])"
  local found = {
    ko = KOS[flat:match "ko(simple)" or flat:match "ko(%a-tional)"],
    scoring = SCORINGS[flat:match "scor[eing]+(area)" or flat:match "scor[eing]+(territory)"],
    suicide = suicide and (suicide == "1" or suicide == "t"),
    bonus = (flat:match "whb(n%-?1?)" or flat:match "bonus([0n]%-?1?)" or "0"):upper(),
  }
  if found.ko or found.scoring or suicide then
    return found
  end
end

---@param written string such as "Japanese Rules", "JP" or "new_zealand"
---@return golua.Ruleset? nil if the rules are unknown
function rulesets.named(written)
  written = written:sub(1, 1000):lower()
  local found = spelled_out(written)
  for word in written:gmatch "%a+" do
    found = found or NAMED[word]
  end
  return found or NAMED[written:match "^[\x80-\xff][\x80-\xff][\x80-\xff][\x80-\xff][\x80-\xff][\x80-\xff]"]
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
