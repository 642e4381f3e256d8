-- Prefers the third and fourth lines, less strongly as the game goes on (Blackman 2003, 3.9.3).

---@param pos golua.Position
---@return golua.Advice
return function(pos)
  local values, size = {}, pos:size()
  local value = 1 / (1 + pos:move_count() / size)
  for _, point in ipairs(pos:points()) do
    local x, y = pos:coordinates(point)
    local line = math.min(x, y, size + 1 - x, size + 1 - y)
    if line == 3 or line == 4 then
      values[point] = value
    end
  end
  return values
end
