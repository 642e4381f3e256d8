-- What the value head learns. A function here gets a game's values and its result, all for Black and from -1 to 1,
-- and returns a target for each move. A value is what the search expected before that move, or false if it has none.

---@type table<string, fun(values: (number|false)[], result: number, ctx: golua.Context): number[]>
local targets = {}

---The lambda-return (Sutton 1988): a mean of the later values and the result, whose weights fall by lambda a move.
---It is less noisy than the result alone.
function targets.lambda(values, result, ctx)
  local lambda, returns, later = ctx.settings.lambda, {}, result
  for move = #values, 1, -1 do
    if values[move] then
      later = (1 - lambda) * values[move] + lambda * later
    end
    returns[move] = later
  end
  return returns
end

return targets
