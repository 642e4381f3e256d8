-- What is special about blueprints: their parameters are a population, and not a genome.
local core = require "golua.internal.core"
local options = require "golua.internal.options"

---An agent's record holds one blueprint with its own copy of its neurons, encoded. A record of many players holds
---the population itself.
---@class golua.BlueprintRecord: golua.AgentRecord
---@field population string|golua.Population
---@field spare_eyes? boolean

---@class golua.BlueprintKind: golua.ModelKind
local Blueprint = {}

---@param record golua.AgentRecord
---@param changes table
---@return golua.AgentRecord
function Blueprint:with_options(record, changes)
  return options.merge(record, changes)
end

---@param record golua.AgentRecord
---@return golua.OpenModel
function Blueprint:open(record)
  ---@cast record golua.BlueprintRecord
  local chosen = options.resolve("network", self.options, { spare_eyes = record.spare_eyes })
  local population = record.population
  if type(population) == "string" then
    population = core.extract_blueprint(core.decode_population(population), 1)
  end
  local opened = {
    record = options.merge(record, chosen),
    family = core.blueprint_family(population, chosen.spare_eyes),
    options = chosen,
    name = "network",
  }
  if record.generation then
    opened.name = ("%s of generation %d"):format(record.colour or "champion", record.generation)
  end
  return opened
end

return Blueprint
