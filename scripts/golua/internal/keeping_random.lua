-- golua seeds math.random for each generation and game, so that users' code repeats. The caller has a stream of its
-- own in progress, which would otherwise begin again after every run with the same seed.
local swap_state = require("golua.internal.core").math_random_state

local RESTORING = {
  __close = function(saved)
    swap_state(saved.state)
  end,
}

---A function that calls `f`, and then puts math.random back as it was.
---@generic F: function
---@param f F
---@return F
return function(f)
  return function(...)
    local _ <close> = setmetatable({ state = swap_state() }, RESTORING)
    return f(...)
  end
end
