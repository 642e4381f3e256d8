-- Designs: a kind of model with a shape, which turns genomes into agents. This is all that a learner needs of a model.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local model = require "golua.agents.model"
local models = require "golua.models"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local script_model = require "golua.agents.script_model"
local spec = require "golua.internal.spec"

local design = {}

---@class golua.Design
---@field genes integer how many a genome needs
---@field kind golua.ModelKind
---@field shape table
---@field game? string what its agents remember as their game
---@field first? golua.Genome the values that an agent file starts from, if it lists them
---@field new_agent? fun(genome: golua.Genome, given?: table): golua.Agent for an agent file
local Design = {}
core.methods["golua.Design"] = Design

local class = { __index = Design, __metatable = "golua.Design" }

---@param self golua.Design
local function check_self(self)
  errors.expect(getmetatable(self) == "golua.Design", "self", "what golua.model or golua.shared returns", self)
end

---@param self golua.Design
---@param name string
---@param genome any
local function check_genome(self, name, genome)
  local wanted = self.kind.wants(genome, self.genes, self.shape)
  errors.expect(not wanted, name, wanted or "", genome)
end

---@param genome golua.Member
---@param given? table the model's options for play, such as `temperature`
---@return golua.Agent
function Design:agent(genome, given)
  check_self(self)
  check_genome(self, "genome", genome)
  errors.expect(given == nil or type(given) == "table", "options", "a table", given)
  if self.new_agent then
    return self.new_agent(genome, given)
  end
  local record = self.kind:new_record(self.shape, genome, options.merge(given))
  record.game = self.game
  return model.build(record)
end

---A side for the arena, which stands for all the members of a cloud or a list of genomes.
---@param members golua.Members
---@return golua.Players|golua.Agent[]
function Design:players(members)
  check_self(self)
  local is_cloud = getmetatable(members) == "golua.Cloud"
  local wanted = ("a cloud with %d genes, or a list of such genomes"):format(self.genes)
  if is_cloud then
    errors.expect(#members:get(1) == self.genes, "members", wanted, members)
  else
    errors.expect(errors.is_list(members) and members[1], "members", wanted, members)
    local copies = {}
    for i, genome in ipairs(members) do
      check_genome(self, ("members[%d]"):format(i), genome)
      errors.expect(getmetatable(genome) == getmetatable(members[1]), "members", "all of one kind", genome)
      copies[i] = genome:copy() -- so that other ranks get the genes as they are now
    end
    members = copies
  end

  if not self.kind.in_lua then
    return models.players { kind = self.kind.name, shape = self.shape, weights = members }
  end
  local agents = {}
  for i = 1, #members do
    agents[i] = self:agent(is_cloud and members:get(i) or members[i])
  end
  return agents
end

---@param kind golua.ModelKind
---@param given? table
---@param pos? golua.Position
---@return golua.Design
local function new(kind, given, pos)
  local shape, genes = kind:design(given, pos)
  return setmetatable({ kind = kind, shape = shape, genes = genes, game = pos and game.label(pos) }, class)
end

---The names of the models that have genes.
---@type string[]
design.names = {}
for name, kind in repeatable.pairs(models.kinds) do
  if kind.has_genes then
    design.names[#design.names + 1] = name
  end
end

---The design of a model for a game.
---@param text string a spec, such as "linear", "shared:neurons=8" or "mine.lua"
---@param for_game? string|golua.Position by default, the default game
---@return golua.Design
function design.new(text, for_game)
  errors.expect(type(text) == "string", "spec", "a string such as 'linear'", text)
  local name, given, extension = spec.parse(text)
  if extension == "lua" then
    return setmetatable(script_model.design(name, given, for_game), class)
  end
  local kind = models.kinds[name]
  if not kind then
    errors.unknown("model", name, design.names)
  elseif not kind.has_genes then
    errors.misuse("a %s has no genome; golua.population makes those", name)
  end
  local pos = game.position(for_game or game.default)
  if kind.plays then
    base.only(name, kind.plays)(pos)
  end
  return new(kind, given, pos)
end

---The design of a network with shared weights, for any board.
---@param shape? { neurons?: integer, shape_neurons?: integer, senses?: string }
---@return golua.Design
function design.shared(shape)
  errors.expect(shape == nil or type(shape) == "table", "shape", "a table", shape)
  return new(models.kinds.shared, shape)
end

return design
