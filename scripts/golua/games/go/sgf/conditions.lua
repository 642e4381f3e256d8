-- What a record says of its whole game: the board, the players, the result, the komi, the handicap and the rules.
-- XG is golua's own property, for the exact rules. A value that cannot be read is never taken to be absent.
local errors = require "golua.internal.errors"
local go = require "golua.games.go"
local replay = require "golua.games.go.sgf.replay"
local rulesets = require "golua.games.go.rulesets"
local spec = require "golua.internal.spec"
local text = require "golua.internal.text"

local conditions = { MOST_MOVES = 1000000 }

local MOST_KOMI = 1000

---@param value? string
---@return string
local function show(value)
  return text.printable(errors.show(value))
end

---The first value of a property along the main line, trimmed, and its node. An empty value does not count.
---@param game golua.Record
---@param name string
---@return string?
---@return golua.SgfNode?
local function first(game, name)
  local node = game.root
  while node do
    for i = 1, node[name] and #node[name] or 0 do
      if node[name][i]:find "%S" then
        return text.trim(node[name][i]), node
      end
    end
    node = node[1]
  end
end

---@param game golua.Record
---@param name string
---@param wanted string what would be right
---@return any never
local function refuse(game, name, wanted)
  local value, node = first(game, name)
  return errors.fail("%s: %s is %s, but %s", game.locate(node or game.root), name, show(value), wanted)
end

---The value of a property on which the game depends, so that its node may not give it two different ones.
---@param game golua.Record
---@param name string
---@return string?
local function single(game, name)
  local value, node = first(game, name)
  for _, other in ipairs(node and node[name] or {}) do
    other = text.trim(other)
    if other ~= "" and (tonumber(other) or other) ~= (tonumber(value) or value) then
      refuse(game, name, ("also %s; keep one"):format(show(other)))
    end
  end
  return value
end

---@param result? string
---@return (golua.Colour|"draw")?
local function winner_of(result)
  result = (result or ""):upper()
  local letter = result:match "^([BW])%a*%s*%+" or result:match "^([BW])%a+ WINS"
  if result == "0" or result == "DRAW" or result == "JIGO" then
    return "draw"
  end
  return replay.COLOURS[letter]
end

---@param game golua.Record
---@return integer
local function read_size(game)
  local width, height = (single(game, "SZ") or "19"):sub(1, 20):match "^(%d+)%s*:?%s*(%d*)$"
  local size = tonumber(width or "")
  if not size or size < 2 or size > 25 or (height ~= "" and tonumber(height) ~= size) then
    refuse(game, "SZ", "boards are square, from 2 to 25")
  end
  return size --[[@as integer]]
end

---Splits a value into the number that begins it and the rest, in lower case and without spaces.
---@param written string
---@return number?
---@return string unit
local function split_number(written)
  local plain = written:sub(1, 100):lower():gsub("\u{2212}", "-"):gsub(",", "."):gsub(" 1/2", "½")
  plain = plain:gsub("\xef\xbc([\x8b-\x99])", function(last) -- full-width digits and signs
    return string.char(last:byte() - 0x60)
  end)
  local digits, unit = plain:match "^([+-]?[%d.]+e[+-]?%d+)(.*)$"
  if not digits then
    digits, unit = plain:match "^([+-]?[%d.]*)(.*)$"
  end
  return tonumber(digits == "-0" and "-0.0" or digits), (unit:gsub("%s", ""))
end

---@param words string
---@param word string
---@return boolean
local function is_among(words, word)
  return word == "" or (" " .. words .. " "):find(" " .. word .. " ", 1, true) ~= nil
end

local POINTS, STONES = "point points pt pts moku 目 点 點 집", "stone stones 子 子局 점"

---Komi in points. Chinese records may count it in stones, which are worth two points, and the Fox server writes
---hundredths of a stone or of a point.
---@param written number
---@param from_fox boolean
---@return number
local function in_points(written, from_fox)
  if written == 2.75 or written == 3.25 or written == 3.75 then
    return 2 * written
  elseif written >= 275 and written <= 375 and written % 25 == 0 then
    return written / 50
  elseif written == 50 or (written >= 550 and written <= 750 and written % 50 == 0) then
    return written / 100
  elseif from_fox and written >= 150 then
    return written / (written % 50 == 0 and 100 or 50)
  end
  return written
end

---@param game golua.Record
---@param doubts string[] receives a warning
---@return number?
local function read_komi(game, doubts)
  local written = single(game, "KM")
  if not written then
    return nil
  end
  local komi, unit = split_number(written)
  local plain_unit = unit:gsub("½", ""):gsub("半", ""):gsub("반", "")
  if komi and komi % 1 == 0 and plain_unit ~= unit then -- "and a half"
    komi, unit = komi + (1 / komi < 0 and -0.5 or 0.5), plain_unit == "" and "points" or plain_unit
  end
  if komi and unit == "子" then
    komi = 2 * komi
  elseif komi and unit == "" and not game.root.XG then
    local from_fox, stated = table.concat(game.root.AP or {}):find "foxwq" ~= nil, komi
    komi = in_points(stated, from_fox)
    if komi ~= stated and not from_fox then
      doubts[#doubts + 1] = ("its komi of %s is taken to mean %s points"):format(text.number(stated), text.number(komi))
    end
  elseif not is_among(POINTS, unit) then
    komi = nil
  end
  if not komi or math.abs(komi + 0.0) > MOST_KOMI then
    refuse(game, "KM", "komi must be a number of points up to 1000, such as 6.5")
  end
  return komi
end

---@param game golua.Record
---@param doubts string[] receives a warning
---@return integer stones 0 for an even game
local function read_handicap(game, doubts)
  local number, unit = split_number(single(game, "HA") or "0")
  local stones = number and is_among(STONES, unit) and math.tointeger(number)
  if not stones or stones < 0 or stones >= game.size * game.size then
    refuse(game, "HA", "a handicap must be a number of stones that fits the board, such as 2")
  elseif stones > math.max(1, go.max_handicap(game.size)) and replay.implies_handicap(game) then
    doubts[#doubts + 1] = ("it does not say where its %d handicap stones go, so they are left out"):format(stones)
  end
  return stones > 1 and stones or 0
end

---The KM that gives White, under a named set of rules, what the exact rules do.
---@param rules golua.GoRules
---@param ruleset golua.Ruleset
---@param stones integer of handicap
---@return number
local function komi_under(rules, ruleset, stones)
  if rules.scoring ~= "area" then
    return rules.komi
  end
  return rules.komi + (rules.compensation - rulesets.compensation(ruleset, stones))
end

---@param written string options, as in a spec
---@return golua.GoRules
---@return boolean has_komi
local function parse_exact(written)
  local name, given = spec.parse("go:" .. written)
  errors.expect(name == "go", "XG", "options of Go", written)
  return go.start(given):rules(), given.komi ~= nil
end

---The rules in XG, and any komi that it gives. An editor that changes RU or KM leaves XG as it was, so XG counts only
---while they agree with it.
---@param game golua.Record
---@param ruleset? golua.Ruleset its RU
---@param doubts string[] receives a warning
---@return golua.GoRules?
---@return number? komi
local function read_exact(game, ruleset, doubts)
  local written = first(game, "XG")
  if not written then
    return nil
  end
  local readable, rules, has_komi = errors.try(parse_exact, written)
  if not readable then
    doubts[#doubts + 1] = ("its XG, %s, is not rules of golua's, so it is ignored"):format(show(written))
    return nil
  elseif ruleset and ruleset.scoring ~= rules.scoring then
    return nil
  elseif not has_komi then
    return rules
  elseif ruleset and game.komi == komi_under(rules, ruleset, game.handicap) then
    return rules, rules.komi
  end
end

---Fills in the fields of a record that has only its tree.
---@param game golua.Record
---@param doubts string[] receives warnings
function conditions.read(game, doubts)
  if tonumber(single(game, "GM") or 1) ~= 1 then
    local kind, node = first(game, "GM")
    errors.fail("%s: GM is %s, so this is not a game of Go", game.locate(assert(node)), show(kind))
  end
  game.black, game.white, game.result = first(game, "PB"), first(game, "PW"), (first(game, "RE"))
  game.size, game.winner = read_size(game), winner_of(game.result)
  game.komi, game.handicap = read_komi(game, doubts), read_handicap(game, doubts)
  local written = first(game, "RU")
  local ruleset, lacking = rulesets.named(written or "")
  local exact, komi = read_exact(game, ruleset, doubts)
  if exact then
    game.rules, game.komi, game.ruleset = exact, komi or game.komi, ruleset or {}
    return
  elseif ruleset and lacking then
    doubts[#doubts + 1] = ("its rules have %s, which golua's count leaves out"):format(lacking)
  elseif written and not ruleset then
    doubts[#doubts + 1] = ("its rules, %s, are unknown, so they are ignored"):format(show(written))
  end
  game.rules, game.ruleset = rulesets.options(ruleset or rulesets.DEFAULT, game.handicap), ruleset
  game.rules.max_moves = conditions.MOST_MOVES
end

---How many stones Black plays before White's first. Some programs take two or more for a handicap.
---@param pos golua.Position
---@return integer
local function black_head_start(pos)
  local count, moves, colours = 0, pos:history()
  for i, move in ipairs(moves) do
    if move ~= "pass" and colours[i] == "white" then
      break
    elseif move ~= "pass" then
      count = count + 1
    end
  end
  return count
end

---The name of the rules for RU. It is the nearest set if that gives White for the handicap what this game does, and
---otherwise one that gives nothing, so that KM can hold any such points.
---@param rules golua.GoRules
---@param stones integer of handicap
---@param in_doubt boolean programs would disagree on the handicap
---@return string
local function name_rules(rules, stones, in_doubt)
  local nearest = rulesets.nearest(rules, false)
  if not in_doubt and rulesets.compensation(assert(rulesets.named(nearest)), stones) == rules.compensation then
    return nearest
  end
  return rulesets.nearest(rules, true)
end

---Adds a position's conditions to a root that has its setup, so that a program which ignores XG gets golua's count.
---@param root golua.SgfNode
---@param pos golua.Position
function conditions.write(root, pos)
  local rules, stones, apparent = pos:rules(), 0, 0
  if not root.AW then
    apparent = #(root.AB or {}) + black_head_start(pos)
  end
  if apparent > 1 and apparent == #(root.AB or {}) and root.PL[1] == "W" then
    stones, root.HA = apparent, { tostring(apparent) }
  end
  local name = name_rules(rules, stones, apparent > 1 and stones == 0)
  local komi = komi_under(rules, assert(rulesets.named(name)), stones)
  local exact = "ko=%s,scoring=%s,suicide=%s,max_moves=%d"
  exact = exact:format(rules.ko, rules.scoring, rules.suicide, rules.max_moves)
  if komi > MOST_KOMI then -- no program would read that, and the winner is not in doubt
    komi = rules.komi
  elseif stones > 0 or komi ~= rules.komi then
    exact = exact .. ",komi=" .. text.number(rules.komi)
  end
  if rules.compensation > 0 then
    exact = exact .. ",compensation=" .. rules.compensation
  end
  root.KM, root.RU, root.XG = { text.number(komi) }, { name }, { exact }
end

return conditions
