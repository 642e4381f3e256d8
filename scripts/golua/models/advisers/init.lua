-- Blackman's (2003, 3.8) player, as a kind of model: a summation network over a panel of advisers, on any Go board.
local Kind = require "golua.models.kind"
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
local Advised = {
  name = "advised",
  about = "a network that sums the opinions of a panel of advisers (Blackman 2003)",
  in_lua = true,
  plays = "go",
  has_genes = true,
  has_scores = true,
  wants = Kind.wants,
  genome = Kind.genome,
  with_genome = Kind.with_genome,
}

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
---@return table shape
---@return integer genes
function Advised:design(given)
  local shape = options.resolve("advised", self.shape, given)
  shape.advisers = panels.read(shape.advisers)
  return shape, panels.new(shape.advisers, shape.nodes).genes
end

---A shape, or a record's, in plain values.
---@param shape { advisers: { name: string }[], nodes: integer }
---@return { advisers: string, nodes: integer }
function Advised:core_shape(shape)
  local names = {}
  for i, adviser in ipairs(shape.advisers) do
    names[i] = adviser.name
  end
  return { advisers = table.concat(names, "+"), nodes = shape.nodes }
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

---The thesis never finishes a game. So that golua can, the player spares its own eyes, and passes when nothing else is
---left. A drawn move is picked by reservoir sampling.
---@param pos golua.Position
---@param shares table<string, number>
---@param draw boolean
---@param rng golua.Rng
---@return string
local function choose(pos, shares, draw, rng)
  local best, drawn, total = nil, nil, 0
  for _, move in ipairs(pos:candidates()) do
    local share = shares[move] or 0
    if not best or share > shares[best] then
      best = move
    end
    if draw and share > 0 then
      total = total + share
      drawn = total * rng:float() < share and move or drawn
    end
  end
  return drawn or best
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
    options = chosen,
    has_users_code = #users_among(record.advisers) > 0,
    new_player = function()
      local panel = new_panel(record)
      return {
        rank = function(_, pos)
          return panel:shares(pos, record.weights)
        end,
        move = function(_, pos, rng)
          return choose(pos, panel:shares(pos, record.weights), chosen.draw, rng)
        end,
      }
    end,
  }
end

return Advised
