-- Pareto layers (Ficici and Pollack 2001; Zela 2013, eq. 3.19). Each opponent is an objective. Those
-- whom nobody dominates are the first layer, the same among the rest the second, and so on.

---Whether `a` did as well against every opponent that both met, and better against one.
---@param a (integer|false)[]
---@param b (integer|false)[]
---@return boolean
local function dominates(a, b)
  local better = false
  for j = 1, #a do
    if a[j] and b[j] then
      if a[j] < b[j] then
        return false
      end
      better = better or a[j] > b[j]
    end
  end
  return better
end

---0 for the first layer, -1 for the second, and so on.
---@param results golua.Results
---@return number[]
return function(results)
  local beneath, masters, values = {}, {}, {}
  for i = 1, #results do
    beneath[i], masters[i] = {}, 0
  end
  for i, a in ipairs(results) do
    for k, b in ipairs(results) do
      if dominates(a, b) then
        beneath[i][#beneath[i] + 1], masters[k] = k, masters[k] + 1
      end
    end
  end
  local left, depth = #results, 0
  while left > 0 do
    -- With games unplayed, dominance can run in a circle; then the least dominated go next.
    local layer, fewest = {}, math.huge
    for i = 1, #results do
      if not values[i] and masters[i] <= fewest then
        layer, fewest = masters[i] < fewest and {} or layer, masters[i]
        layer[#layer + 1] = i
      end
    end
    for _, i in ipairs(layer) do
      values[i] = -depth
      for _, k in ipairs(beneath[i]) do
        masters[k] = masters[k] - 1
      end
    end
    left, depth = left - #layer, depth + 1
  end
  return values
end
