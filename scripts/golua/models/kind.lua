-- What every kind of model can do. A model that is written in C gets these methods as they are, and needs no Lua.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"

---The record of a model: its kind, its design and its parameters. In an agent's record the weights are one
---genome, packed. In a record of many players they are a cloud or a list of genomes.
---@class golua.ModelRecord: golua.AgentRecord
---@field shape table
---@field weights string|golua.Cloud|golua.Genome[]
---@field options? table as they were given
---@field go_features? integer the version of Go's features that its weights are for; 1 if it names none

---A record, checked and ready to play.
---@class golua.OpenModel
---@field record golua.AgentRecord
---@field family golua.Family unless the kind is `in_lua`
---@field options table<string, any> with their defaults
---@field kind? golua.ModelKind if it differs from others of its kind
---@field fields? table<string, golua.Option> likewise, the options that it takes
---@field name? string if it is not the kind's
---@field has_users_code? boolean
---@field new_player? fun(): golua.Player if the kind is `in_lua`

---@class golua.ModelKind: golua.ModelDescription
---@field in_lua? boolean its players are Lua code, which the core can neither compile nor search with
---@field plays? string the one game that such a kind understands
local Kind = {}

---A stored shape as the core reads it.
---@param shape table
---@return table
function Kind:core_shape(shape)
  for name, value in pairs(shape) do
    errors.expect(type(value) ~= "string" or not value:find "\0", tostring(name), "text without a zero byte", value)
  end
  return options.resolve(self.name, options.merge(self.shape, self.from_game), shape)
end

---Completes the shape that a user has asked for.
---@param given? table
---@param pos? golua.Position the game, which only a kind with a `from_game` needs
---@return table shape
---@return integer genes
function Kind:design(given, pos)
  local shape = options.resolve(self.name, self.shape, given)
  if pos then
    shape = options.merge(shape, core.adapt(self.name, self:core_shape(shape), pos))
  end
  return shape, core.gene_count(self.name, self:core_shape(shape))
end

---What a genome must be, unless this one is that.
---@param genome any
---@param genes integer
---@param _? table the shape
---@return string?
function Kind.wants(genome, genes, _)
  if getmetatable(genome) ~= "golua.Genome" or #genome ~= genes then
    return ("a genome with %d genes"):format(genes)
  end
end

---@param record golua.AgentRecord
---@return golua.Member
function Kind:genome(record)
  local weights = (record --[[@as golua.ModelRecord]]).weights
  if self.in_lua then
    return core.reals(weights --[[@as number[] ]])
  end
  return core.unpack_weights(self.name, weights --[[@as string]])
end

---@param record golua.AgentRecord
---@param genome golua.Genome
---@return golua.AgentRecord
function Kind:with_genome(record, genome)
  return options.merge(record, { weights = self.in_lua and genome:list() or core.pack_weights(self.name, genome) })
end

---@param shape table from `design`
---@param genome golua.Member
---@param given table its options
---@return golua.AgentRecord
function Kind:new_record(shape, genome, given)
  return self:with_genome({ kind = self.name, shape = shape, options = given, go_features = self.go_features }, genome)
end

---@param record golua.AgentRecord
---@param changes table
---@return golua.AgentRecord
function Kind:with_options(record, changes)
  return options.merge(record, { options = options.merge(record.options, changes) })
end

---Some numbers, each with a random sign.
---@param weights number[] which it changes
---@param rng golua.Rng
---@return number[]
function Kind.scramble_signs(weights, rng)
  local bits = 0
  for i, weight in ipairs(weights) do
    bits = i % 62 == 1 and rng:int(0, math.maxinteger) or bits >> 1
    weights[i] = bits & 1 == 0 and weight or -weight
  end
  return weights
end

---A model like this one that knows nothing, since its weights have random signs.
---@param record golua.AgentRecord
---@param rng golua.Rng
---@return golua.AgentRecord
function Kind:scramble(record, rng)
  return self:with_genome(record, core.reals(self.scramble_signs(self:genome(record):list(), rng)))
end

---Raises if an agent's weights are for other features of Go than this golua has.
---@param record golua.ModelRecord
function Kind:check_features(record)
  local version = record.go_features or 1
  if self.go_features and version ~= self.go_features then
    errors.fail("its weights are for version %s of Go's features, and this golua has %d", version, self.go_features)
  end
end

---Raises if the record is damaged.
---@param record golua.AgentRecord
---@return golua.OpenModel
function Kind:open(record)
  ---@cast record golua.ModelRecord
  local chosen, members = options.resolve(self.name, self.options, record.options), record.weights
  if type(members) == "string" then
    self:check_features(record)
    members = { core.unpack_weights(self.name, members) }
  end
  local family = core.genome_family(self.name, self:core_shape(record.shape), chosen, members)
  return { record = record, family = family, options = chosen }
end

return Kind
