-- Arithmetic on users' numbers, which may be of any size. Multiplying by a power of two is exact, so it can bring
-- numbers to a size at which sums and squares are safe, and change no bit of a result that was safe already.
local magnitude = {}

---a - b as a float. Integers are subtracted before they are rounded, and do not wrap round.
---@param a number
---@param b number
---@return number
function magnitude.difference(a, b)
  if math.type(a) == "integer" and math.type(b) == "integer" and (a < 0) == (b < 0) then
    return (a - b) + 0.0
  end
  return (a + 0.0) - b
end

---The power of two that makes numbers up to this size safe to square and to sum; 1 if they are so already.
---@param size number
---@return number
local function scale_for(size)
  if size > 0x1p400 then
    return 0x1p-700
  elseif size < 0x1p-400 and size > 0 then
    return 0x1p700
  end
  return 1.0
end

---Floats that stand for finite numbers: each is (value - offset) x scale. The offset is 0 unless the values agree
---in their first twelve digits, and is then the least of them. The scale is 1 unless they are huge or tiny.
---@param values number[]
---@return number[] floats
---@return number offset
---@return number scale
function magnitude.standardise(values)
  local least, most = values[1], values[1]
  for _, value in ipairs(values) do
    least, most = math.min(least, value), math.max(most, value)
  end
  local size, offset = math.max(math.abs(least + 0.0), math.abs(most + 0.0)), 0
  if least < most and magnitude.difference(most, least) * 0x1p40 < size then
    offset = least
  end
  local floats, scale = {}, scale_for(size)
  for i, value in ipairs(values) do
    floats[i] = magnitude.difference(value, offset) * scale
  end
  return floats, offset, scale
end

return magnitude
