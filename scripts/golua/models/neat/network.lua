-- NEAT's networks, to and from plain links. The core holds them, and activates them.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"

local network = { CLASS = "golua.Network" }

---Node 0 is the bias. The inputs follow it, then the outputs, and then the hidden nodes.
---@class golua.NetworkLink
---@field innovation integer
---@field from integer
---@field to integer
---@field enabled boolean
---@field weight number

local HEADING, LINK, HIGHEST = "<i4i4", "<i4i4i4Bd", 1 << 30

---The inputs and outputs that a network may have.
network.sizes = options.declare {
  inputs = { type = "integer", min = 1, max = core.network_limits.inputs },
  outputs = { type = "integer", min = 1, max = core.network_limits.outputs },
}

local NUMBER = { type = "integer", min = 0, max = HIGHEST }
local LINK_FIELDS = options.declare {
  innovation = NUMBER,
  from = NUMBER,
  to = NUMBER,
  enabled = true,
  weight = { type = "number" },
}

---@param inputs integer
---@param outputs integer
---@param links golua.NetworkLink[] whole, and of the right types
---@return golua.Network
function network.of_links(inputs, outputs, links)
  local parts = { HEADING:pack(inputs, outputs) }
  for i, link in ipairs(links) do
    parts[i + 1] = LINK:pack(link.innovation, link.from, link.to, link.enabled and 1 or 0, link.weight)
  end
  return core.unpack_network(table.concat(parts))
end

---golua.network. A link without an innovation number has the one after that of the link before.
---@param given { inputs: integer, outputs: integer, links: table[] }
---@return golua.Network
function network.new(given)
  errors.expect(type(given) == "table", "network", "a table of inputs, outputs and links", given)
  local inputs = options.read("inputs", network.sizes.inputs, given.inputs)
  local outputs, links = options.read("outputs", network.sizes.outputs, given.outputs), {}
  errors.expect(errors.is_list(given.links), "links", "a list", given.links)
  for i, link in ipairs(given.links) do
    local name = ("link %d"):format(i)
    local is_whole = type(link) == "table" and link.from and link.to and link.weight
    errors.expect(is_whole, name, "a table with from, to and weight", link)
    links[i] = options.resolve(name, LINK_FIELDS, link)
    links[i].innovation = links[i].innovation or (i > 1 and links[i - 1].innovation or 0) + 1
  end
  return network.of_links(inputs, outputs, links)
end

---The network that NEAT starts from (3.4), in which each input and then the bias is linked to each output.
---@param inputs integer
---@param outputs integer
---@param weights? number[] by default 0
---@return golua.Network
function network.minimal(inputs, outputs, weights)
  local links = {}
  for i = 1, (inputs + 1) * outputs do
    local from, to = i % (inputs + 1), inputs + 1 + (i - 1) // (inputs + 1)
    links[i] = { innovation = i, from = from, to = to, enabled = true, weight = weights and weights[i] or 0 }
  end
  return network.of_links(inputs, outputs, links)
end

---@class golua.Network
local Network = core.methods[network.CLASS]

---@return golua.NetworkLink[]
function Network:links()
  local bytes, links = core.pack_network(self), {}
  for at = HEADING:packsize() + 1, #bytes, LINK:packsize() do
    local innovation, from, to, enabled, weight = LINK:unpack(bytes, at)
    links[#links + 1] = { innovation = innovation, from = from, to = to, enabled = enabled == 1, weight = weight }
  end
  return links
end

return network
