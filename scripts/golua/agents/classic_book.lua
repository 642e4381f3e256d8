-- The corner sequences and local shapes that `classic` plays.
local patterns = require "golua.games.go.patterns"

local book = {}

---A tree of corner play. A move is {x, y} from the corner, and its replies follow it.
book.corner = {
  { 4, 4, { 3, 6, { 6, 3, { 3, 9 } } }, { 3, 3, { 3, 4, { 4, 3, { 5, 4, { 5, 3, { 6, 4 } } } } } } },
  { 3, 4, { 5, 3, { 4, 5, { 8, 3 } } }, { 5, 4, { 5, 3, { 6, 3, { 4, 3, { 6, 4 } } } } } },
  { 3, 3, { 4, 4, { 4, 3, { 5, 4, { 2, 5 } } } } },
}

---Each shape's value, and its pattern.
local SHAPES = {
  { 46, "? X O / o * X / ? o ?" }, -- connect against a cut
  { 44, "? O ? / X * X / ? x ?" }, -- block a push
  { 40, "O X / * O" }, -- cut
  { 38, "? X ? / O * O / ? o ?" }, -- push through
  { 34, "X O . / . * . / ? . ?" }, -- turn round the end of a stone
  { 30, "O X . / . * . / ? . ?" }, -- stretch from a contact
  { 28, "? X ? / O * . / # # #" }, -- block at the edge
  { 24, "? . . . . / X . . * . / ? . . . ." }, -- two-point extension
  { 22, "? . . o / X . * o / ? . . o" }, -- one-point jump
  { 20, "X . . / . . * / ? . ." }, -- knight's move
  { 18, "[X#] * x / [X#] . X / [X#] [X#] [X#]" }, -- make an eye
}

local diagrams = {}
book.shape_values = {}
for i, shape in ipairs(SHAPES) do
  book.shape_values[i], diagrams[i] = shape[1], shape[2]
end
book.shapes = patterns(diagrams)

return book
