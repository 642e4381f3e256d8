---A rate that falls as 1 / sqrt(steps).
---@param first number
---@param halving number the steps until it has halved; 0 keeps it constant
---@param steps integer taken so far
---@return number
return function(first, halving, steps)
  return halving > 0 and first / math.sqrt(1 + 3 * steps / halving) or first + 0.0
end
