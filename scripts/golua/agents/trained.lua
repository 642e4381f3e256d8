-- The trained models that golua ships. Each is the file NAME.agent beside this one.
local core = require "golua.internal.core"
local options = require "golua.internal.options"
local serial = require "golua.internal.serial"

local trained = {}

trained.about = {
  champion = "a network evolved by self-play, without any search",
  expert = "a residual network trained by self-play, without any search",
}

---A shipped model's record. It has no origin, because the model plays on any board and is no run's champion.
---@param name string
---@param given? table its options
---@return golua.AgentRecord
function trained.record(name, given)
  local record = serial.unwrap("agent", assert(core.source("golua.agents." .. name .. ".agent")), name, serial.decode)
  record.game, record.colour, record.generation = nil, nil, nil
  record.options = options.merge(record.options, given)
  return record
end

return trained
