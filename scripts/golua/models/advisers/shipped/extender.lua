-- Extends from its own stones in seven shapes (Blackman 2003, 3.9.6). It asks for a gene for each, and
-- gives a board for each, so evolution decides what each shape is worth.
local patterns = require "golua.games.go.patterns"

local SHAPES = {}
for gene, diagram in ipairs {
  "X *", -- extension
  "X . *", -- one-point jump
  "X . . *", -- two-point jump
  "X . . . *", -- three-point jump
  "X . / . *", -- diagonal
  "X . . / . . *", -- knight's move
  "X . . . / . . . *", -- large knight's move
} do
  SHAPES[gene] = patterns { diagram }
end

---@param pos golua.Position
---@return golua.Advice[]
local function advise(pos)
  local boards = {}
  for gene, shape in ipairs(SHAPES) do
    boards[gene] = {}
    for _, point in ipairs((pos:match(shape))) do
      boards[gene][point] = 1
    end
  end
  return boards
end

return { genes = #SHAPES, advise = advise }
