-- What is special about NEAT's model. Its genome is a network, or else the reals that weigh the first network's links.
local Kind = require "golua.models.kind"
local core = require "golua.internal.core"
local networks = require "golua.models.neat.network"
local options = require "golua.internal.options"

---An agent's record has either `weights` or a packed `network`. In one of many players, `weights` may list networks.
---@class golua.NeatRecord: golua.ModelRecord
---@field network? string

---@class golua.NeatKind: golua.ModelKind
local Neat = {}

---Outside Go, it values positions.
local VALUING = { has_scores = false, has_logits = false, has_value = true }

---@param genome any
---@return boolean
local function is_network(genome)
  return getmetatable(genome) == networks.CLASS
end

---@param genome any
---@param genes integer
---@param shape table
---@return string?
function Neat.wants(genome, genes, shape)
  if not is_network(genome) then
    local reals = Kind.wants(genome, genes)
    return reals and "a network, or " .. reals
  elseif genome:shape().inputs ~= shape.inputs or genome:shape().outputs ~= 1 then
    return ("a network with %d inputs and 1 output"):format(shape.inputs)
  end
end

---@param record golua.AgentRecord
---@return golua.Genome|golua.Network
function Neat:genome(record)
  ---@cast record golua.NeatRecord
  return record.network and core.unpack_network(record.network) or Kind.genome(self, record)
end

---@param record golua.AgentRecord
---@param genome golua.Genome|golua.Network
---@return golua.AgentRecord
function Neat:with_genome(record, genome)
  local changed = options.merge(record)
  changed.weights, changed.network = nil, nil
  if is_network(genome) then
    return options.merge(changed, { network = core.pack_network(genome) })
  end
  return Kind.with_genome(self, changed, genome)
end

---Either kind of genome, as a network.
---@param genome golua.Genome|golua.Network
---@return golua.Network
function Neat.as_network(genome)
  return is_network(genome) and genome or networks.minimal(#genome - 1, 1, genome:list()) --[[@as golua.Network]]
end

---@param record golua.AgentRecord
---@param rng golua.Rng
---@return golua.AgentRecord
function Neat:scramble(record, rng)
  local network = Neat.as_network(self:genome(record))
  local links = network:links()
  for _, link in ipairs(links) do
    link.weight = link.weight * (2 * rng:int(0, 1) - 1)
  end
  return self:with_genome(record, networks.of_links(network:shape().inputs, 1, links))
end

---@param record golua.AgentRecord
---@return golua.OpenModel
function Neat:open(record)
  ---@cast record golua.NeatRecord
  local members = record.network and { self:genome(record) } or record.weights
  local opened
  if record.network then
    self:check_features(record)
  end
  if type(members) == "table" and is_network(members[1]) then
    local family = core.network_family(self:core_shape(record.shape), members)
    opened = { record = record, family = family, options = options.resolve("neat", self.options, record.options) }
  else
    opened = Kind.open(self, record)
  end
  if not record.shape.features then
    opened.kind = options.merge(self, VALUING)
  end
  return opened
end

return Neat
