---@meta

---@class golua.Rng: userdata
local Rng = {}

---Uniform from `low` to `high`, both included.
---@param low integer
---@param high integer
---@return integer
function Rng:int(low, high) end

---Uniform from 0 up to, but not including, 1.
---@return number
function Rng:float() end

---Normal, with mean 0 and standard deviation 1.
---@return number
function Rng:normal() end

---@generic T
---@param list T[]
---@return T
function Rng:choice(list) end

---Derives a new stream. Different lists of keys give unrelated streams, and this stream does not advance.
---@param ... integer|string
---@return golua.Rng
function Rng:branch(...) end

---Distinct whole numbers from 1 to `count`, in random order.
---@param count integer
---@param size? integer how many; by default all
---@return integer[]
function Rng:sample(count, size) end
