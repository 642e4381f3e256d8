-- Gives every legal point the same value, as a baseline (Blackman 2003, 3.9.1).

---@param pos golua.Position
---@return golua.Advice
return function(pos)
  local values = {}
  for _, point in ipairs(pos:points()) do
    values[point] = 1
  end
  return values
end
