-- Networks with shared weights, as agents.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"

local shared = {}

---In the order of their bits.
local SENSES = { "tactics", "ladders", "recency", "territory", "groups", "eyes" }

---What fixes a network's genes and their meaning.
shared.fields = options.declare {
  neurons = { default = 16, type = "integer", min = 0, max = 31, fixed = true, help = "hidden neurons" },
  shape_neurons = {
    default = 8,
    default_by = function(setting)
      return (tonumber(setting "neurons") or 8) < 8 and 0 or 8
    end,
    type = "integer",
    min = 0,
    max = 16,
    fixed = true,
    help = "those of them that see the 20 nearest points: 0, 8 or 16",
  },
  senses = { default = "all", help = "what it is told: none, all, all-eyes, or some of " .. table.concat(SENSES, "+") },
}

local STYLE = options.declare {
  temperature = { default = 0, min = 0, max = 1000, help = "above 0, it sometimes plays a lesser move" },
}

---@param names string
---@return integer
local function mask_of(names)
  local bits, mask = { none = 0 }, 0
  for i, name in ipairs(SENSES) do
    bits[name] = 1 << (i - 1)
  end
  bits.all = (1 << #SENSES) - 1
  local _ = names:find "%a" or errors.unknown("sense", names, SENSES)
  for minus, name in names:lower():gsub("^%s*%-", "all-"):gmatch "(%-?)%s*([^%s,+-]+)" do
    local bit = bits[name] or errors.unknown("sense", name, SENSES)
    mask = minus == "" and mask | bit or mask & ~bit
  end
  return mask
end

---@param given? table
---@param genes? golua.Genome|golua.Cloud
---@param temperature? number
---@return golua.SharedEntry
local function entry_of(given, genes, temperature)
  local shape = options.resolve("shared", shared.fields, given)
  if shape.shape_neurons % 8 ~= 0 or shape.shape_neurons > shape.neurons then
    errors.misuse("shape_neurons must be 0, 8 or 16, and no more than neurons, not %d", shape.shape_neurons)
  end
  return {
    shape_neurons = shape.shape_neurons,
    fact_neurons = shape.neurons - shape.shape_neurons,
    senses = mask_of(shape.senses),
    genes = genes,
    temperature = temperature or 0,
  }
end

---@param record { shape: table, weights: string, options?: table }
---@return golua.Agent
function shared.build(record)
  local chosen = options.resolve("shared", STYLE, record.options)
  local entry = entry_of(record.shape, core.unpack_weights(record.weights), chosen.temperature)
  local compiled = core.shared_network(entry)
  local kept = { kind = "shared", shape = record.shape, weights = record.weights, options = record.options }
  local player = {
    move = function(_, pos, rng)
      return compiled:move(pos, rng)
    end,
    rank = function(_, pos)
      return compiled:rank(pos)
    end,
  }
  return base.new {
    name = "shared",
    shared = entry,
    compiled = compiled,
    record = kept,
    recipe = kept,
    fields = STYLE,
    options = chosen,
    trusted = true,
    check = base.only("a network with shared weights", "go"),
    new_player = function()
      return options.merge(player)
    end,
  }
end

---A kind of network, which turns genomes into players.
---@class golua.SharedDesign
---@field genes integer how many a genome needs
---@field private shape table
local Design = {}
core.methods["golua.SharedDesign"] = Design

local class = { __index = Design, __metatable = "golua.SharedDesign" }

---@param design golua.SharedDesign
---@param name string
---@param kind string
---@param genes any
local function check(design, name, kind, genes)
  errors.expect(getmetatable(design) == "golua.SharedDesign", "self", "what golua.shared returns", design)
  local fits = getmetatable(genes) == kind and #(kind == "golua.Cloud" and genes:get(1) or genes) == design.genes
  errors.expect(fits, name, ("a %s with %d genes"):format(name, design.genes), genes)
end

---@param genome golua.Genome
---@param style? { temperature?: number }
---@return golua.Agent
function Design:agent(genome, style)
  check(self, "genome", "golua.Genome", genome)
  errors.expect(style == nil or type(style) == "table", "options", "a table", style)
  return shared.build { shape = self.shape, weights = core.pack_weights(genome), options = options.merge(style) }
end

---A side for the arena, which stands for all the members of a cloud.
---@param cloud golua.Cloud
---@return golua.SharedEntry
function Design:players(cloud)
  check(self, "cloud", "golua.Cloud", cloud)
  return setmetatable(entry_of(self.shape, cloud), { __metatable = "golua.SharedCloud" })
end

---@param shape? { neurons?: integer, shape_neurons?: integer, senses?: string }
---@return golua.SharedDesign
function shared.design(shape)
  errors.expect(shape == nil or type(shape) == "table", "shape", "a table", shape)
  shape = options.resolve("shared", shared.fields, shape)
  return setmetatable({ shape = shape, genes = core.shared_genes(entry_of(shape)) }, class)
end

return shared
