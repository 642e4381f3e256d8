-- Plays the nodes of an SGF tree onto a board.
local errors = require "golua.internal.errors"
local go = require "golua.games.go"
local options = require "golua.internal.options"

local replay = {}

replay.COLOURS = { B = "black", W = "white", ["1"] = "black", ["2"] = "white" }

local COLOURS = replay.COLOURS
local SETUP = { { "AE" }, { "AB", "black" }, { "AW", "white" } }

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
    for _, value in ipairs(node[setup[1]] or {}) do
      local first, last = value:gsub("%s", ""):match "^([^:]*):?(.*)$"
      local x1, y1 = read_point(pos, first)
      local x2, y2 = read_point(pos, last ~= "" and last or first)
      if x1 and x2 then
        for x = math.min(x1, x2), math.max(x1, x2) do
          for y = math.min(y1, y2), math.max(y1, y2) do
            pos:set(pos:point(x, game.size + 1 - y) --[[@as string]], setup[2])
          end
        end
      elseif first ~= "" then
        local problem = "%s: %s[%s] is not on the %dx%d board"
        errors.fail(problem, game.locate(node), setup[1], value:sub(1, 20), game.size, game.size)
      end
    end
  end
end

---@param game golua.Record
---@param pos golua.Position
---@param node golua.SgfNode
---@param letter string
---@param value string
---@param number integer
---@return string move
local function play(game, pos, node, letter, value, number)
  local word = value:gsub("%s", ""):lower()
  local x, y = read_point(pos, word)
  local move
  if x then
    move = pos:point(x, game.size + 1 - y)
  elseif word == "" or word == "pass" or word == "tt" then
    move = "pass"
  end
  local problem = ("it is not on the %dx%d board"):format(game.size, game.size) --[[@as string?]]
  if move then
    problem = select(2, pos:replay(move, COLOURS[letter]))
  end
  if problem then
    errors.fail("%s: move %d, %s[%s]: %s", game.locate(node), number, letter, value:sub(1, 20), problem)
  end
  return move --[[@as string]]
end

---Whether the main line leaves the handicap stones to the reader: it sets up none, and Black does not play them.
---@param game golua.Record
---@return boolean
function replay.implies_handicap(game)
  local node = game.root
  while node and not (node.AB or node.B or node.W) do
    node = node[1]
  end
  return game.handicap > 0 and not (node and (node.AB or node.B))
end

---@param game golua.Record
---@return golua.Position
local function first_board(game)
  local pos = go.start(options.merge(game.rules, { size = game.size, komi = game.komi or 0, handicap = 0 }))
  if replay.implies_handicap(game) and game.handicap <= go.max_handicap(game.size) then
    for _, chain in ipairs(go.start({ size = game.size, handicap = game.handicap }):chains()) do
      for _, stone in ipairs(chain.stones) do
        pos:set(stone, "black")
      end
    end
    pos:set_turn "white"
  end
  return pos
end

---@class golua.ReplayOptions
---@field count? integer of the moves to play; by default all
---@field visit? fun(pos: golua.Position, node: golua.SgfNode) is called before each move
---@field line? golua.SgfNode[] from the root; by default the main line

---@param game golua.Record
---@param how golua.ReplayOptions
---@return golua.Position
---@return string[] moves
---@return golua.Colour[] colours
function replay.run(game, how)
  local pos, node, depth, moves, colours = first_board(game), game.root, 1, {}, {}
  while node do
    set_up(game, pos, node)
    if #moves == 0 and game.handicap > 0 and node.AB then
      pos:set_turn "white"
    end
    for _, letter in ipairs { "B", "W" } do
      for _, value in ipairs(node[letter] or {}) do
        if #moves == how.count then
          pos:set_turn(COLOURS[letter])
          return pos, moves, colours
        elseif pos:move_count() == 0 or how.visit then
          pos:set_turn(COLOURS[letter])
        end
        if how.visit then
          how.visit(pos, node)
        end
        local number = #moves + 1
        moves[number] = play(game, pos, node, letter, value, number)
        colours[number] = COLOURS[letter]
      end
    end
    local turn = node.PL and COLOURS[node.PL[1]:upper():match "%S"]
    if turn then
      pos:set_turn(turn)
    end
    depth = depth + 1
    if how.line then
      node = how.line[depth]
    else
      node = node[1]
    end
  end
  return pos, moves, colours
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
