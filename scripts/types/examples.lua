---@meta

---Advisers' boards for many positions. Weights are laid out as core/models/advisers/summation.h says.
---@class golua.Examples: userdata
---@operator len: integer
local Examples = {}

---Returns nothing; or, having added nothing, the number of an adviser and the point and value that are wrong.
---@param pos golua.Position
---@param boards table<integer, golua.Advice> all the advisers', end to end
---@param target string
---@return integer? adviser
---@return any point
---@return any value
function Examples:add(pos, boards, target) end

function Examples:clear() end

---The share of the network's output that each legal point of the first example gets, in the order of `pos:moves()`.
---@param weights number[]
---@return number[]
function Examples:shares(weights) end

---How many of some examples' moves each list of weights predicts.
---@param weights number[][]
---@param first integer
---@param last integer
---@param threads integer
---@return integer[]
function Examples:count_hits(weights, first, last, threads) end
