-- Following neurons through a selection scheme, which may rank their population again. It wraps
-- population:rank for that.
local core = require "golua.internal.core"

---Lists of neurons' numbers that are being kept up to date, by population.
local followed = setmetatable({}, { __mode = "k" })

---Keeps `neurons` pointing at the same neurons if the population is ranked again; nil stops that.
---@param subject golua.Population
---@param neurons? integer[]
local function follow(subject, neurons)
  followed[subject] = neurons
end

local methods = core.methods["golua.Population"]
local rank = methods.rank

---@param self golua.Population
function methods.rank(self)
  local neurons, new_number = followed[self], {}
  for number, old in ipairs(neurons and core.ranking(self:neuron_fitness()) or {}) do
    new_number[old] = number
  end
  rank(self)
  for i, old in ipairs(neurons or {}) do
    neurons[i] = new_number[old]
  end
end

return follow
