-- Game records: reads an SGF tree as a game of Go, and builds the tree for a game that was played.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local go = require "golua.games.go"
local options = require "golua.internal.options"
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
local COLOURS = { B = "black", W = "white", ["1"] = "black", ["2"] = "white" }
local SETUP = { { "AE" }, { "AB", "black" }, { "AW", "white" } }

local RULES = {
  japanese = { scoring = "territory", ko = "simple" },
  korean = { scoring = "territory", ko = "simple" },
  aga = { ko = "situational" },
  nz = { ko = "situational", suicide = true },
}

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

---@param root golua.SgfNode
---@return number?
local function komi_of(root)
  local komi = tonumber(((look_up(root, "KM") or ""):gsub(",", ".")))
  if komi and komi >= 150 and table.concat(root.AP or {}):find "foxwq" then
    -- The Fox server writes komi in hundredths of a point or, under Chinese rules, in hundredths of a
    -- stone, which is worth two points.
    komi = komi % 50 == 0 and komi / 100 or komi / 50
  end
  if komi and math.abs(komi + 0.0) <= 1000 then
    return komi
  end
  return nil
end

---@param result? string
---@return (golua.Colour|"draw")?
local function winner_of(result)
  result = (result or ""):upper()
  local letter = result:match "^([BW])%a*%s*%+" or result:match "^([BW])%a+ WINS"
  if result == "0" or result == "DRAW" or result == "JIGO" then
    return "draw"
  end
  return COLOURS[letter]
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
  return setmetatable({
    root = root,
    locate = locate,
    size = size,
    komi = komi_of(root),
    handicap = handicap > 1 and handicap or 0,
    black = look_up(root, "PB"),
    white = look_up(root, "PW"),
    result = result,
    winner = winner_of(result),
  }, class)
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

---The column and row of a point, counted from the top left. The value is SGF's "pd", or "Q16" as some
---programs write it. The column is nil if the point is not on the board.
---@param pos golua.Position
---@param value string
---@return integer? x
---@return integer y
local function read_point(pos, value)
  local x, y = value:lower():byte(1, 2)
  if value:find "^%a%a$" and pos:point(x - 96, y - 96) then
    return x - 96, y - 96
  end
  local ok, column, row = errors.try(pos.coordinates, pos, value)
  if not ok then
    return nil, 0
  end
  return column, pos:size() + 1 - row
end

---Applies a node's AE, AB and AW properties. Each value is a point, or a rectangle such as "aa:cc".
---@param self golua.Record
---@param pos golua.Position
---@param node golua.SgfNode
local function set_up(self, pos, node)
  for _, setup in ipairs(SETUP) do
    for _, value in ipairs(node[setup[1]] or {}) do
      local first, last = value:gsub("%s", ""):match "^([^:]*):?(.*)$"
      local x1, y1 = read_point(pos, first)
      local x2, y2 = read_point(pos, last ~= "" and last or first)
      if x1 and x2 then
        for x = math.min(x1, x2), math.max(x1, x2) do
          for y = math.min(y1, y2), math.max(y1, y2) do
            pos:set(pos:point(x, self.size + 1 - y) --[[@as string]], setup[2])
          end
        end
      elseif first ~= "" then
        local problem = "%s: %s[%s] is not on the %dx%d board"
        errors.fail(problem, self.locate(node), setup[1], value:sub(1, 20), self.size, self.size)
      end
    end
  end
end

---@param self golua.Record
---@param pos golua.Position
---@param node golua.SgfNode
---@param letter string
---@param value string
---@param number integer
---@return string move
local function play(self, pos, node, letter, value, number)
  local word = value:gsub("%s", ""):lower()
  local x, y = read_point(pos, word)
  local move
  if x then
    move = pos:point(x, self.size + 1 - y)
  elseif word == "" or word == "pass" or word == "tt" then
    move = "pass"
  end
  local problem = ("it is not on the %dx%d board"):format(self.size, self.size) --[[@as string?]]
  if move then
    problem = select(2, pos:replay(move, COLOURS[letter]))
  end
  if problem then
    errors.fail("%s: move %d, %s[%s]: %s", self.locate(node), number, letter, value:sub(1, 20), problem)
  end
  return move --[[@as string]]
end

---@param rules table options of Go, which are checked
---@return golua.Position
local function new_position(rules)
  return go.new(options.resolve("go", go.options, rules))
end

---The rules in an XG property, where golua's own records give theirs exactly. Raises if they are not valid.
---@param written string options, as in a spec
---@return golua.GoRules
local function exact_rules(written)
  local name, given = spec.parse("go:" .. written)
  errors.expect(name == "go", "XG", "options of Go", written)
  return new_position(given):rules()
end

---@param self golua.Record
---@return golua.Position
local function empty_board(self)
  local exact, rules = errors.try(exact_rules, look_up(self.root, "XG") or "none")
  if not exact then
    local named = RULES[(look_up(self.root, "RU") or ""):lower()]
    rules = options.merge(named, { max_moves = 1000000 })
  end
  return new_position(options.merge(rules, { size = self.size, komi = self.komi or 0, handicap = 0 }))
end

---Replays the main line, or only its first `count` moves.
---@param self golua.Record
---@param count? integer
---@param visit? fun(pos: golua.Position) is called with the position before each move
---@return golua.Position
---@return string[] moves
---@return golua.Colour[] colours
local function replay(self, count, visit)
  errors.expect(record.is_record(self), "self", "a record", self)
  local pos, node, moves, colours = empty_board(self), self.root, {}, {}
  while node do
    set_up(self, pos, node)
    local turn = node.PL and COLOURS[node.PL[1]:upper():match "%S"]
    if turn then
      pos:set_turn(turn)
    elseif #moves == 0 and self.handicap > 0 and node.AB then
      pos:set_turn "white"
    end
    for _, letter in ipairs { "B", "W" } do
      for _, value in ipairs(node[letter] or {}) do
        if #moves == count then
          pos:set_turn(COLOURS[letter])
          return pos, moves, colours
        elseif pos:move_count() == 0 or visit then
          pos:set_turn(COLOURS[letter])
        end
        if visit then
          visit(pos)
        end
        local number = #moves + 1
        moves[number] = play(self, pos, node, letter, value, number)
        colours[number] = COLOURS[letter]
      end
    end
    node = node[1]
  end
  return pos, moves, colours
end

---Calls `visit` with each move of the main line, and a copy of the position that it was made in.
---@param self golua.Record
---@param visit fun(pos: golua.Position, move: string)
function record.each_move(self, visit)
  local _, moves = replay(self)
  local number = 0
  replay(self, nil, function(pos)
    number = number + 1
    visit(pos:copy(), moves[number])
  end)
end

---The position after `count` moves of the main line, or at its end.
---@param count? integer
---@return golua.Position
function Record:position(count)
  errors.expect(count == nil or (math.type(count) == "integer" and count >= 0), "count", "a number of moves", count)
  local pos, moves = replay(self, count)
  if count and #moves < count then
    errors.fail("%s: the game has only %s, not %d", self.locate(self.root), text.count(#moves, "move"), count)
  end
  return pos
end

---The main line's moves, passes included, and who made each.
---@return string[] moves
---@return golua.Colour[] colours
function Record:moves()
  local _, moves, colours = replay(self)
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

  ---@param move string
  ---@return string
  local function letters(move)
    if move == "pass" then
      return ""
    end
    local x, y = pos:coordinates(move)
    return string.char(96 + x, 97 + rules.size - y)
  end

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
  for name, value in pairs(details or {}) do
    errors.expect(type(value) == "string", name, "a string", value)
    root[DETAILS[name]] = { value }
  end
  for _, point in ipairs(start:points()) do
    local colour = start:at(point)
    if colour then
      local name = "A" .. LETTERS[colour]
      root[name] = root[name] or {}
      table.insert(root[name], letters(point))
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
    node[1] = { [LETTERS[colours[i]]] = { letters(move) } }
    node = node[1]
  end
  return record.new(root, function()
    return "the record"
  end)
end

return record
