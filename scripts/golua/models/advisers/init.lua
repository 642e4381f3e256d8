-- What is special about Blackman's (2003) player: its inputs come from advisers, which are written in Lua.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local panels = require "golua.models.advisers.panel"
local text = require "golua.internal.text"

---A stored record knows a user's adviser by name alone, so it plays only once the caller has given that again.
---@class golua.AdvisedRecord: golua.AgentRecord
---@field advisers { name: string, users?: boolean }[]
---@field nodes integer
---@field weights number[]
---@field attached? golua.PanelMember[] the user's advisers, in order

---@class golua.AdvisedKind: golua.ModelKind
local Advised = {}

Advised.shape = options.declare {
  advisers = { type = "any", default = "thesis", placeholder = "A+B", help = "shipped advisers, and files" },
  nodes = { default = 3, type = "integer", min = 1, max = 16, help = "hidden nodes" },
}

Advised.options = options.declare {
  draw = { default = false, help = "draw a move by its share of the output, instead of taking the first highest" },
  advisers = { type = "any", placeholder = "A+B", help = "your own that it was trained with, in order" },
}

---@param members golua.PanelMember[]
---@return golua.PanelMember[]
local function users_among(members)
  local own = {}
  for _, member in ipairs(members) do
    if member.users then
      own[#own + 1] = member
    end
  end
  return own
end

---@param given? table
---@param pos golua.Position
---@return table shape
---@return integer genes
function Advised:design(given, pos)
  local shape = options.resolve("advised", self.shape, given)
  shape.advisers = panels.read(shape.advisers)
  local genes = panels.new(shape.advisers, shape.nodes).genes
  core.adapt("advised", { genes = genes }, pos)
  return shape, genes
end

---@param shape { advisers: golua.PanelMember[], nodes: integer }
---@param genome golua.Genome
---@param given table
---@return golua.AdvisedRecord
function Advised:new_record(shape, genome, given)
  options.refuse_unknown("advised option", { draw = true }, given)
  return {
    kind = "advised",
    advisers = shape.advisers,
    nodes = shape.nodes,
    weights = genome:list(),
    options = given,
    attached = users_among(shape.advisers),
  }
end

---@param record golua.AgentRecord
---@param changes table
---@return golua.AgentRecord
function Advised:with_options(record, changes)
  local changed = options.merge(record, { options = options.merge(record.options, changes) })
  if changes.advisers then
    changed.attached = users_among(panels.read(changes.advisers))
  end
  return changed
end

---@param record golua.AdvisedRecord
---@return boolean
local function is_sound(record)
  if not (errors.is_list(record.advisers) and errors.is_list(record.weights)) then
    return false
  end
  for _, adviser in ipairs(record.advisers) do
    if type(adviser) ~= "table" or type(adviser.name) ~= "string" then
      return false
    end
  end
  for _, weight in ipairs(record.weights) do
    if not errors.is_finite(weight) then
      return false
    end
  end
  local nodes, advisers = record.nodes, #record.advisers
  return math.type(nodes) == "integer" and nodes >= 1 and nodes <= 16 and advisers >= 1 and advisers <= 64
end

---Runs the user's advisers' files afresh.
---@param record golua.AdvisedRecord
---@return golua.Panel
local function new_panel(record)
  local members, names, attached = {}, {}, record.attached or {}
  for i, adviser in ipairs(record.advisers) do
    members[i] = adviser
    if adviser.users then
      names[#names + 1] = adviser.name
      members[i] = attached[#names]
    end
  end
  if #names ~= #attached then
    local wanted = names[1] and "give it the option advisers=" .. table.concat(names, "+") or "leave out `advisers`"
    errors.misuse("this agent has %s of your own; to run it, %s", text.count(#names, "adviser"), wanted)
  end
  local panel = panels.new(members, record.nodes)
  if panel.genes ~= #record.weights then
    errors.fail("these advisers need %d weights, but the agent has %d", panel.genes, #record.weights)
  end
  return panel
end

---@param given golua.AgentRecord
---@return golua.OpenModel
function Advised:open(given)
  ---@cast given golua.AdvisedRecord
  if not is_sound(given) then
    errors.fail "a panel needs 1 to 64 named advisers, 1 to 16 nodes, and a list of weights"
  end
  local record = options.merge(given, { advisers = {}, options = { draw = (given.options or {}).draw } })
  for i, adviser in ipairs(given.advisers) do
    if not adviser.users and not panels.shipped[adviser.name] then
      errors.fail("there is no adviser %s", adviser.name)
    end
    record.advisers[i] = { name = adviser.name, users = adviser.users }
  end
  local chosen = options.resolve("advised", self.options, record.options)
  return {
    record = record,
    family = core.genome_family("advised", { genes = #record.weights }, chosen, { core.reals(record.weights) }),
    options = chosen,
    has_users_code = #users_among(record.advisers) > 0,
    new_inputs = function()
      local panel = new_panel(record)
      return function(pos)
        panel.examples:clear()
        panel:add_example(pos, "pass")
        return panel.examples
      end
    end,
  }
end

return Advised
