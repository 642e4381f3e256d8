---@meta

---Advisers' boards for many positions. Weights are laid out as core/net/summation.h says.
---@class golua.Lessons: userdata
---@operator len: integer
local Lessons = {}

---Returns nothing; or, having added nothing, the number of an adviser and the point and value that are wrong.
---@param pos golua.Position
---@param boards table<integer, golua.Advice> all the advisers', end to end
---@param answer string
---@return integer? adviser
---@return any point
---@return any value
function Lessons:add(pos, boards, answer) end

function Lessons:clear() end

---The network's output for each legal point, in board order, before it is normalised.
---@param lesson integer
---@param weights number[]
---@return number[]
function Lessons:outputs(lesson, weights) end

---How many of some lessons' answers each list of weights predicts.
---@param weights number[][]
---@param first integer
---@param last integer
---@param threads integer
---@return integer[]
function Lessons:examine(weights, first, last, threads) end
