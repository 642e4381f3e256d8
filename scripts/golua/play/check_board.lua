-- The part of the conformance check that tests what a game says of its board: its symmetries, and where moves lie.
local board = require "golua.games.board"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local repeatable = require "golua.internal.repeatable"

local check_board = {}

---A second game, in which every move is the image of the first game's.
---@class golua.Twin
---@field pos golua.Position
---@field name string of the symmetry
---@field cells integer[] where it takes each cell

---Whether one position's inputs are another's, turned. Any that fill no plane stay as they are.
---@param pos golua.Position
---@param inputs integer[] the other's
---@param cells integer[]
---@return boolean
local function is_image(pos, inputs, cells)
  local turned, in_planes = pos:inputs(), #inputs - #inputs % #cells
  for i, input in ipairs(inputs) do
    local cell = (i - 1) % #cells + 1
    if turned[i <= in_planes and i - cell + cells[cell] or i] ~= input then
      return false
    end
  end
  return true
end

---A twin for one of the symmetries that leave the start as it is. No game of legal moves can test the others.
---@param start golua.Position
---@param rng golua.Rng
---@return golua.Twin?
function check_board.twin_of(start, rng)
  local twins = {}
  if core.game_info(start).inputs > 0 and start:move_count() == 0 then
    for turn, cells in repeatable.pairs(core.game_symmetries(start)) do
      if is_image(start, start:inputs(), cells) then
        twins[#twins + 1] = { pos = start:copy(), name = board.turns[turn], cells = cells }
      end
    end
  end
  return twins[1] and rng:choice(twins)
end

---The moves that may be the image of `move`, with the likeliest first.
---@param twin golua.Twin
---@param before golua.Position
---@param move string
---@return string[]
local function possible_images(twin, before, move)
  local place, in_twin, moves = core.move_places(before)[move], core.move_places(twin.pos), {}
  for _, other in ipairs(twin.pos:moves()) do
    local there = in_twin[other]
    if place and there and there.cell == twin.cells[place.cell] or not place and other == move then
      table.insert(moves, 1, other)
    else
      moves[#moves + 1] = other
    end
  end
  return moves
end

---@param twin golua.Twin
---@param before golua.Position
---@param move string
---@param image string
local function check_place(twin, before, move, image)
  local place, turned = core.move_places(before)[move], core.move_places(twin.pos)[image]
  if (place and twin.cells[place.cell]) ~= (turned and turned.cell) then
    errors.fail("the symmetry %s turns %s into %s, so it must turn its place too", twin.name, move, image)
  end
end

---Plays the image of the move that led from `before` to `after`.
---@param twin golua.Twin
---@param before golua.Position
---@param after golua.Position
function check_board.follow(twin, before, after)
  local move, inputs, pos = after:history(1)[1], after:inputs(), twin.pos
  if #pos:moves() ~= #before:moves() then
    errors.fail("the symmetry %s must give a position with as many moves, not\n%s", twin.name, pos)
  end
  for _, image in ipairs(possible_images(twin, before, move)) do
    pos:play(image)
    local alike = pos:to_play() == after:to_play() and pos:over() == after:over() and pos:winner() == after:winner()
    alike = alike and is_image(pos, inputs, twin.cells)
    pos:undo()
    if alike then
      check_place(twin, before, move, image)
      pos:play(image)
      return
    end
  end
  errors.fail("the symmetry %s must turn %s into a move with the same effect, in\n%s", twin.name, move, pos)
end

---A model could not tell apart two legal moves in one place.
---@param pos golua.Position
function check_board.distinct_moves(pos)
  local taken = {}
  for move, place in repeatable.pairs(core.move_places(pos)) do
    local key = place.cell .. " " .. place.index
    if taken[key] then
      errors.fail("the moves %s and %s lie on one cell, so place must give them different kinds", taken[key], move)
    end
    taken[key] = move
  end
end

return check_board
