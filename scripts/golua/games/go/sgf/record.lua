-- Game records: reads an SGF tree as a game of Go, and builds the tree for a game that was played.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local go = require "golua.games.go"
local new_cursor = require "golua.games.go.sgf.cursor"
local options = require "golua.internal.options"
local replay = require "golua.games.go.sgf.replay"
local rulesets = require "golua.games.go.rulesets"
local spec = require "golua.internal.spec"
local surplus = require "golua.internal.surplus"
local text = require "golua.internal.text"

---One game of a file.
---@class golua.Record
---@field root golua.SgfNode
---@field size integer
---@field komi? number
---@field handicap integer
---@field black? string the player's name
---@field white? string
---@field result? string as written
---@field winner? golua.Colour|"draw" nil if the result is missing or not understood
---@field rules table options of Go, other than the size and the komi
---@field names_rules boolean whether the file says what they are
---@field warning? string
---@field locate fun(node: golua.SgfNode): string names a node's place in the file
local Record = {}
core.methods["golua.Record"] = Record

local class = {
  __index = Record,
  __metatable = "golua.Record",
  __tostring = function(self)
    local players = ("%s (B) against %s (W)"):format(self.black or "?", self.white or "?")
    return ("%dx%d, %s, %s"):format(self.size, self.size, players, self.result or "no result")
  end,
}

local record = {}

local LETTERS = { black = "B", white = "W" }

---The first value of a property along the main line, trimmed, and its node. An empty value gives nil.
---@param root golua.SgfNode
---@param name string
---@return string?
---@return golua.SgfNode?
local function look_up(root, name)
  local node = root
  while node and not node[name] do
    node = node[1]
  end
  local value = node and text.trim(node[name][1])
  return value ~= "" and value or nil, node
end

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

---@param root golua.SgfNode
---@param doubts string[] receives a warning
---@return number?
local function komi_of(root, doubts)
  local written = tonumber(((look_up(root, "KM") or ""):gsub(",", ".")))
  if not written then
    return nil
  end
  local from_fox = table.concat(root.AP or {}):find "foxwq" ~= nil
  local komi = root.XG and written or in_points(written, from_fox)
  if komi ~= written and not from_fox then
    doubts[#doubts + 1] = ("its komi of %g is taken to mean %g points"):format(written, komi)
  end
  if math.abs(komi + 0.0) <= 1000 then
    return komi
  end
  return nil
end

---The rules in an XG property, where golua's own records give theirs exactly. Raises if they are not valid.
---@param written string options, as in a spec
---@return golua.GoRules
local function exact_rules(written)
  local name, given = spec.parse("go:" .. written)
  errors.expect(name == "go", "XG", "options of Go", written)
  return go.start(given):rules()
end

---@param root golua.SgfNode
---@param stones integer of handicap
---@param doubts string[] receives a warning
---@return table rules
---@return boolean named
local function rules_of(root, stones, doubts)
  local is_exact, exact = errors.try(exact_rules, look_up(root, "XG") or "none")
  if is_exact then
    return exact, true
  end
  local written = look_up(root, "RU")
  local ruleset = written and rulesets.named(written)
  if written and not ruleset then
    doubts[#doubts + 1] = ("its rules, %s, are unknown, so they are ignored"):format(errors.show(written))
  end
  return options.merge(ruleset and rulesets.options(ruleset, stones), { max_moves = 1000000 }), ruleset ~= nil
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

---@param root golua.SgfNode
---@param locate fun(node: golua.SgfNode): string
---@return golua.Record
function record.new(root, locate)
  local kind, kind_node = look_up(root, "GM")
  if kind and tonumber(kind) ~= 1 then
    errors.fail("%s: GM is %s, so this is not a game of Go", locate(kind_node or root), errors.show(kind))
  end
  local written, size_node = look_up(root, "SZ")
  local width, height = (written or "19"):sub(1, 20):match "^(%d+)%s*:?%s*(%d*)$"
  local size = tonumber(width or "")
  if not size or size < 2 or size > 25 or (height ~= "" and tonumber(height) ~= size) then
    errors.fail("%s: SZ is %s, but boards are square, from 2 to 25", locate(size_node or root), errors.show(written))
  end
  local handicap, result = math.tointeger(tonumber((look_up(root, "HA")) or "")) or 0, look_up(root, "RE")
  if handicap < 2 or handicap >= size * size then
    handicap = 0
  end
  local doubts = {}
  local game = setmetatable({
    root = root,
    locate = locate,
    size = size,
    komi = komi_of(root, doubts),
    handicap = handicap,
    black = look_up(root, "PB"),
    white = look_up(root, "PW"),
    result = result,
    winner = winner_of(result),
  }, class)
  game.rules, game.names_rules = rules_of(root, handicap, doubts)
  if handicap > go.max_handicap(game.size) and replay.implies_handicap(game) then
    doubts[#doubts + 1] = ("it does not say where its %d handicap stones go, so they are left out"):format(handicap)
  end
  if doubts[1] then
    game.warning = table.concat(doubts, "; ")
  end
  return game
end

---@param value any
---@return boolean
function record.is_record(value)
  return getmetatable(value) == "golua.Record"
end

---@param value any
---@return boolean
function record.is_position(value)
  return getmetatable(value) == "golua.Position"
end

---@param self golua.Record
---@param how golua.ReplayOptions
---@return golua.Position, string[], golua.Colour[]
local function play_through(self, how)
  errors.expect(record.is_record(self), "self", "a record", self)
  return replay.run(self, how)
end

---Calls `visit` with each move of the main line, a copy of the position that it was made in, and its node.
---@param self golua.Record
---@param visit fun(pos: golua.Position, move: string, node: golua.SgfNode)
function record.each_move(self, visit)
  local _, moves = play_through(self, {})
  local number = 0
  play_through(self, {
    visit = function(pos, node)
      number = number + 1
      visit(pos:copy(), moves[number], node)
    end,
  })
end

---A cursor at the root, for stepping through the variations.
---@return golua.Cursor
function Record:walk()
  errors.expect(record.is_record(self), "self", "a record", self)
  return new_cursor(self)
end

---The position after `count` moves of the main line, or at its end.
---@param count? integer
---@return golua.Position
function Record:position(count)
  errors.expect(count == nil or (math.type(count) == "integer" and count >= 0), "count", "a number of moves", count)
  local pos, moves = play_through(self, { count = count })
  if count and #moves < count then
    errors.fail("%s: the game has only %s, not %d", self.locate(self.root), text.count(#moves, "move"), count)
  end
  return pos
end

---The main line's moves, passes included, and who made each.
---@return string[] moves
---@return golua.Colour[] colours
function Record:moves()
  local _, moves, colours = play_through(self, {})
  return moves, colours
end

local DETAILS = { black = "PB", white = "PW", result = "RE", comment = "C", event = "EV", date = "DT" }

---The result in SGF's notation, such as "B+3.5", or "0" for a draw.
---@param black number
---@param white number
---@return string
function record.result(black, white)
  if black == white then
    return "0"
  end
  return (black > white and "B+" or "W+") .. text.number(math.abs(black - white), 10)
end

---The record of a position's setup and moves.
---@param pos golua.Position
---@param details? { black?: string, white?: string, result?: string, comment?: string, event?: string, date?: string }
---@return golua.Record
function record.of_position(pos, details)
  errors.expect(record.is_position(pos), "pos", "a position", pos)
  details = surplus.drop(details)
  errors.expect(details == nil or type(details) == "table", "details", "a table", details)
  options.refuse_unknown("detail", DETAILS, details or {})
  local rules, start = pos:rules(), pos:beginning()

  local exact = "ko=%s,scoring=%s,suicide=%s,max_moves=%d"
  local root = {
    FF = { "4" },
    GM = { "1" },
    AP = { "golua:" .. core.version },
    SZ = { tostring(rules.size) },
    KM = { text.number(rules.komi) },
    RU = { rules.scoring == "area" and "Chinese" or "Japanese" },
    XG = { exact:format(rules.ko, rules.scoring, rules.suicide, rules.max_moves) },
  }
  if rules.compensation then
    root.XG[1] = root.XG[1] .. ",compensation=" .. rules.compensation
  end
  for name, value in pairs(details or {}) do
    errors.expect(type(value) == "string", name, "a string", value)
    root[DETAILS[name]] = { value }
  end
  for _, point in ipairs(start:points()) do
    local colour = start:at(point)
    if colour then
      local name = "A" .. LETTERS[colour]
      root[name] = root[name] or {}
      table.insert(root[name], replay.letters(pos, point))
    end
  end
  local white_starts = start:to_play() == "white"
  if white_starts and root.AB and #root.AB > 1 and not root.AW then
    root.HA = { tostring(#root.AB) }
  end
  if white_starts or root.AB or root.AW then
    root.PL = { LETTERS[start:to_play()] }
  end

  local node, moves, colours = root, pos:history()
  for i, move in ipairs(moves) do
    node[1] = { [LETTERS[colours[i]]] = { replay.letters(pos, move) } }
    node = node[1]
  end
  return record.new(root, function()
    return "the record"
  end)
end

return record
