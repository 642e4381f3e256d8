-- NEAT's two mutations of structure (Stanley and Miikkulainen 2002, 3.1), and the innovation numbers that record them
-- (3.2). The same mutation gets the same numbers throughout a generation.
local core = require "golua.internal.core"
local networks = require "golua.models.neat.network"

local growth = {}

---How often to look for two nodes that can be linked.
local TRIES = 20

---The highest numbers so far.
---@class golua.Innovations
---@field link integer
---@field node integer

---@return golua.Innovations
function growth.new_history()
  return { link = 0, node = 0 }
end

---One generation's mutations.
---@class golua.Grower
---@field private history golua.Innovations
---@field private settings table
---@field private rng golua.Rng
---@field private links table<integer, integer> the innovation of each new link, by its two ends
---@field private nodes table<integer, integer> each new node, by the ends of the link that it split
local Grower = {}
Grower.__index = Grower

---@param from integer
---@param to integer
---@return integer
local function ends(from, to)
  return from << 32 | to
end

---Adds a link, whose innovation number must be the highest in the network.
---@private
---@param links golua.NetworkLink[]
---@param from integer
---@param to integer
---@param weight number
function Grower:append(links, from, to, weight)
  local history, key, last = self.history, ends(from, to), links[1] and links[#links].innovation or 0
  if (self.links[key] or 0) <= last then
    history.link = math.max(history.link, last) + 1
    self.links[key] = history.link
  end
  links[#links + 1] = { innovation = self.links[key], from = from, to = to, weight = weight, enabled = true }
end

---Splits a link: the way into the new node has the weight 1, and the way out has the link's.
---@param network golua.Network
---@return golua.Network
function Grower:add_node(network)
  local shape, links, enabled = network:shape(), network:links(), {}
  local highest = shape.inputs + shape.outputs
  for _, link in ipairs(links) do
    highest = math.max(highest, link.from, link.to)
    enabled[#enabled + 1] = link.enabled and link or nil
  end
  if not enabled[1] or shape.hidden == core.network_limits.hidden then
    return network
  end
  local split, history = self.rng:choice(enabled), self.history
  local key = ends(split.from, split.to)
  if (self.nodes[key] or 0) <= highest then
    history.node = math.max(history.node, highest) + 1
    self.nodes[key] = history.node
  end
  split.enabled = false
  self:append(links, split.from, self.nodes[key], 1)
  self:append(links, self.nodes[key], split.to, split.weight)
  return networks.of_links(shape.inputs, shape.outputs, links)
end

---Disabled links count too, since crossover may enable them.
---@param targets table<integer, table<integer, true>> the nodes that each is linked to
---@param from integer
---@param to integer
---@param seen table<integer, true>
---@return boolean
local function leads_to(targets, from, to, seen)
  seen[from] = true
  for node in next, targets[from] or {} do
    if not seen[node] and leads_to(targets, node, to, seen) then
      return true
    end
  end
  return from == to
end

---Links two nodes that had no link, if it finds such.
---@param network golua.Network
---@return golua.Network
function Grower:add_link(network)
  local shape, links, rng, nodes, targets = network:shape(), network:links(), self.rng, {}, {}
  for node = 0, shape.inputs + shape.outputs do
    nodes[node + 1], targets[node] = node, {}
  end
  for _, link in ipairs(links) do
    for _, node in ipairs { link.from, link.to } do
      if not targets[node] then
        nodes[#nodes + 1], targets[node] = node, {}
      end
    end
    targets[link.from][link.to] = true
  end
  for _ = 1, TRIES do
    local from, to = rng:choice(nodes), nodes[rng:int(shape.inputs + 2, #nodes)]
    if not targets[from][to] and (self.settings.recurrent or not leads_to(targets, to, from, {})) then
      self:append(links, from, to, math.min(self.settings.spread, self.settings.max_weight) * (2 * rng:float() - 1))
      return networks.of_links(shape.inputs, shape.outputs, links)
    end
  end
  return network
end

---@param history golua.Innovations
---@param settings table
---@param rng golua.Rng
---@return golua.Grower
function growth.new(history, settings, rng)
  return setmetatable({ history = history, settings = settings, rng = rng, links = {}, nodes = {} }, Grower)
end

return growth
