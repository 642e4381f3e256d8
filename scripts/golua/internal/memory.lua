-- The one estimate of memory, by which a run that cannot fit is refused before it starts. It errs on the low side, so
-- that nothing is refused that would have fitted.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"

local memory = {}

---What is to be held at once.
---@class golua.Needs
---@field links? number of neurons
---@field genes? number reals, each with its copies for breeding and for a checkpoint
---@field cells? number in Lua tables
---@field games? number each with its outcome, and two copies of its moves
---@field bytes? number of anything else

---@param bytes number
---@return string
local function show(bytes)
  return bytes < 1e9 and ("%.0f MB"):format(bytes / 1e6) or ("%.1f GB"):format(bytes / 1e9)
end

---A message if these would not fit in memory.
---@param needs golua.Needs
---@param causes string the settings to lower
---@param pos? golua.Position of the games, which are taken to last one move for each of a network's inputs
---@return string?
function memory.shortage(needs, causes, pos)
  local moves = pos and math.min(core.game_info(pos).inputs, pos:rules().max_moves) or 0
  local each, bytes = { links = 6, genes = 40, cells = 16, games = 72 + 4 * moves, bytes = 1 }, 0.0
  for name, count in pairs(needs) do
    bytes = bytes + 1.0 * count * each[name]
  end
  -- Small needs are not checked, because asking the system takes longer than making a small population.
  local available = bytes > 1e6 and core.memory() or math.huge
  if bytes > available then
    return ("this needs at least %s of memory, and there is %s; lower %s"):format(show(bytes), show(available), causes)
  end
end

---Raises that message.
---@param needs golua.Needs
---@param causes string
function memory.expect(needs, causes)
  local shortage = memory.shortage(needs, causes)
  if shortage then
    errors.misuse("%s", shortage)
  end
end

return memory
