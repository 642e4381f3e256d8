-- What is special about networks with shared weights: users name the senses, which the core takes as bits.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"

---@class golua.SharedKind: golua.ModelKind
local Shared = {}

---In the order of their bits.
local SENSES = { "tactics", "ladders", "recency", "territory", "groups", "eyes" }

local IN_CORE = core.models.shared.shape

---These are settings of self-play too, where no schedule may change them.
Shared.shape = options.declare {
  neurons = options.merge(IN_CORE.neurons, { fixed = true }),
  shape_neurons = options.merge(IN_CORE.shape_neurons, {
    fixed = true,
    default_by = function(setting)
      return (tonumber(setting "neurons") or 8) < 8 and 0 or 8
    end,
  }),
  senses = { default = "all", help = "what it is told: none, all, all-eyes, or some of " .. table.concat(SENSES, "+") },
}

---@param names string such as "tactics+ladders" or "all-eyes"
---@return integer
local function bits_of(names)
  local bits, chosen = { none = 0, all = (1 << #SENSES) - 1 }, 0
  for i, name in ipairs(SENSES) do
    bits[name] = 1 << (i - 1)
  end
  if not names:find "%a" then
    errors.unknown("sense", names, SENSES)
  end
  for minus, name in names:lower():gsub("^%s*%-", "all-"):gmatch "(%-?)%s*([^%s,+-]+)" do
    if not bits[name] then
      errors.unknown("sense", name, SENSES)
    elseif minus == "" then
      chosen = chosen | bits[name]
    else
      chosen = chosen & ~bits[name]
    end
  end
  return chosen
end

---@param shape table
---@return table
function Shared:core_shape(shape)
  local resolved = options.resolve("shared", self.shape, shape)
  resolved.senses = bits_of(resolved.senses)
  return resolved
end

return Shared
