-- Plays the nodes of an SGF tree onto a board.
local errors = require "golua.internal.errors"
local go = require "golua.games.go"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

local replay = {}

replay.LETTERS = { black = "B", white = "W" }
replay.COLOURS = { B = "black", W = "white", ["1"] = "black", ["2"] = "white" }

local COLOURS = replay.COLOURS
local SETUP = { { "AE" }, { "AB", "black" }, { "AW", "white" } }
local MOVES, NONE = { "B", "W" }, {}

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
  elseif not value:find "%d" then
    return nil, 0
  end
  local ok, column, row = errors.try(pos.coordinates, pos, value)
  if not ok then
    return nil, 0
  end
  return column, pos:size() + 1 - row
end

---Applies a node's AE, AB and AW properties. Each value is a point, or a rectangle such as "aa:cc".
---@param game golua.Record
---@param pos golua.Position
---@param node golua.SgfNode
local function set_up(game, pos, node)
  for _, setup in ipairs(SETUP) do
    for _, value in ipairs(node[setup[1]] or NONE) do
      local first, last = value:gsub("%s", ""):match "^([^:]*):?(.*)$"
      local x1, y1 = read_point(pos, first)
      local x2, y2 = read_point(pos, last ~= "" and last or first)
      if x1 and x2 then
        for x = math.min(x1, x2), math.max(x1, x2) do
          for y = math.min(y1, y2), math.max(y1, y2) do
            pos:set(pos:point(x, game.size + 1 - y) --[[@as string]], setup[2])
          end
        end
      elseif value:find "%S" then
        local problem = "%s: %s[%s] is not on the %dx%d board"
        errors.fail(problem, game.locate(node), setup[1], text.printable(value:sub(1, 20)), game.size, game.size)
      end
    end
  end
end

---A record as far as it has been played.
---@class golua.Replay
---@field game golua.Record
---@field pos golua.Position
---@field moves string[]
---@field colours golua.Colour[]

---The move that a value of a node's B or W names.
---@param state golua.Replay just before that move
---@param node golua.SgfNode
---@param letter string
---@param value string
---@return string
function replay.read_move(state, node, letter, value)
  local word, size = value:gsub("%s", ""):lower(), state.game.size
  local x, y = read_point(state.pos, word)
  if x then
    return state.pos:point(x, size + 1 - y) --[[@as string]]
  elseif word == "" or word == "pass" or word == "tt" then
    return "pass"
  end
  local problem, shown = "%s: move %d, %s[%s]: it is not on the %dx%d board", text.printable(value:sub(1, 20))
  return errors.fail(problem, state.game.locate(node), #state.moves + 1, letter, shown, size, size)
end

---Whether the main line leaves the handicap stones to the reader: it sets up none, and Black does not play them.
---@param game golua.Record
---@return boolean
function replay.implies_handicap(game)
  local node = game.root
  while node and not (node.AB or node.B or node.W) do
    node = node[1]
  end
  return not (node and (node.AB or node.B))
end

---The board before the root node. A record without KM has no komi.
---@param game golua.Record
---@return golua.Replay
function replay.start(game)
  local pos = go.start(options.merge(game.rules, { size = game.size, komi = game.komi or 0, handicap = 0 }))
  if game.handicap > 0 and game.handicap <= go.max_handicap(game.size) and replay.implies_handicap(game) then
    for _, chain in ipairs(go.start({ size = game.size, handicap = game.handicap }):chains()) do
      for _, stone in ipairs(chain.stones) do
        pos:set(stone, "black")
      end
    end
    pos:set_turn "white"
  end
  return { game = game, pos = pos, moves = {}, colours = {} }
end

---@class golua.ReplayOptions
---@field count? integer of the moves to play; by default all
---@field visit? fun(pos: golua.Position, move: string, node: golua.SgfNode) is called before each move

---Plays one node.
---@param state golua.Replay
---@param node golua.SgfNode
---@param how golua.ReplayOptions
---@return boolean whole false if it stopped at `how.count`
function replay.apply(state, node, how)
  local game, pos, moves = state.game, state.pos, state.moves
  set_up(game, pos, node)
  if #moves == 0 and game.handicap > 0 and node.AB then
    pos:set_turn "white"
  end
  for _, letter in ipairs(MOVES) do
    local colour = COLOURS[letter]
    for _, value in ipairs(node[letter] or NONE) do
      if #moves == how.count or pos:move_count() == 0 or how.visit then
        pos:set_turn(colour)
      end
      if #moves == how.count then
        return false
      end
      local move = replay.read_move(state, node, letter, value)
      if how.visit then
        how.visit(pos, move, node)
      end
      assert(pos:replay(move, colour))
      moves[#moves + 1], state.colours[#moves + 1] = move, colour
    end
  end
  local initial = node.PL and node.PL[1]:upper():match "%S"
  if COLOURS[initial] then
    pos:set_turn(COLOURS[initial])
  elseif initial then
    local shown = text.printable(errors.show(node.PL[1]))
    errors.fail("%s: PL is %s, but the side to play must be B or W", game.locate(node), shown)
  end
  return true
end

---Takes back the node that was played last, if it holds nothing that a position's history forgets.
---@param state golua.Replay
---@param node golua.SgfNode
---@return boolean done
function replay.take_back(state, node)
  local count = #(node.B or NONE) + #(node.W or NONE)
  if node.AB or node.AW or node.AE or node.PL or (count > 0 and count >= state.pos:move_count()) then
    return false
  end
  for _ = 1, count do
    state.pos:undo()
    table.remove(state.moves)
    table.remove(state.colours)
  end
  return true
end

---Plays the main line.
---@param game golua.Record
---@param how golua.ReplayOptions
---@return golua.Position
---@return string[] moves
---@return golua.Colour[] colours
function replay.run(game, how)
  local state, node = replay.start(game), game.root
  while node and replay.apply(state, node, how) do
    node = node[1]
  end
  return state.pos, state.moves, state.colours
end

---A move as SGF spells it.
---@param pos golua.Position
---@param move string
---@return string
function replay.letters(pos, move)
  if move == "pass" then
    return ""
  end
  local x, y = pos:coordinates(move)
  return string.char(96 + x, 97 + pos:size() - y)
end

return replay
