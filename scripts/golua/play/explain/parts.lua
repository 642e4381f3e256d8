-- The parts of each kind of model, and the same agent with one of them silenced. doc/formats.md has the layouts.
local Neat = require "golua.models.neat"
local core = require "golua.internal.core"
local go_names = require "golua.games.go.input_names"
local networks = require "golua.models.neat.network"
local responses = require "golua.play.explain.responses"

---@class golua.Part
---@field name string
---@field without fun(): golua.Agent
---@field input? integer which of the inputs of local neurons it is
---@field about? fun(): string?

---@class golua.Parts
---@field inputs golua.Part[]
---@field neurons golua.Part[]
---@field sees? string as for local neurons

---A model without parts of its own has each of its genes as one, if there are no more than this.
local MOST_GENES = 1024

---A part that is some of an agent's genes.
---@param agent golua.Agent
---@param name string
---@param ... integer[] runs of genes, each with its first, its count and its stride
---@return golua.Part
local function of_genes(agent, name, ...)
  local runs = { ... }
  local function without()
    local genome = assert(agent:genome())
    for _, run in ipairs(runs) do
      for k = 0, run[2] - 1 do
        genome:set(run[1] + k * (run[3] or 1), 0)
      end
    end
    return agent:with_genome(genome)
  end
  return { name = name, without = without }
end

---Inputs that each have a row of genes.
---@param agent golua.Agent
---@param names string[]
---@param width integer
---@param before? integer rows that come first
---@return golua.Part[]
local function of_rows(agent, names, width, before)
  local list = {}
  for i, name in ipairs(names) do
    list[i] = of_genes(agent, name, { ((before or 0) + i - 1) * width + 1, width })
    list[i].input = i
  end
  return list
end

---@type table<string, fun(agent: golua.Agent, record: table, pos: golua.Position): golua.Parts>
local BY_KIND = {}

function BY_KIND.linear(agent, record, pos)
  return { inputs = of_rows(agent, responses.input_names("result", record.shape.inputs, pos), 1), neurons = {} }
end

function BY_KIND.search(agent, _, pos)
  local names = {}
  for i, feature in ipairs(pos:features()) do
    names[i] = feature.name
  end
  return { inputs = of_rows(agent, names, 1), neurons = {} }
end

function BY_KIND.mlp(agent, record, pos)
  local inputs, hidden, neurons = record.shape.inputs, record.shape.hidden, {}
  for j = 1, hidden do
    neurons[j] = of_genes(agent, "hidden unit " .. j, { (inputs + 1) * hidden + j, 1 })
  end
  return { inputs = of_rows(agent, responses.input_names("result", inputs, pos), hidden), neurons = neurons }
end

function BY_KIND.ntuple(agent, record, pos)
  local names, first, neurons = responses.input_names("result", record.shape.rows * record.shape.columns, pos), 1, {}
  for i, tuple in ipairs(core.tuple_tables(agent.model:core_shape(record.shape))) do
    local cells = {}
    for k, cell in ipairs(tuple) do
      cells[k] = names[cell]:gsub("^the point ", "")
    end
    local name = ("the tuple %s, and its images"):format(table.concat(cells, ", "))
    neurons[i], first = of_genes(agent, name, { first, tuple.weights }), first + tuple.weights
  end
  return { inputs = {}, neurons = neurons }
end

function BY_KIND.shared(agent, record)
  local shape, names, neurons = agent.model:core_shape(record.shape), go_names.of_features(), {}
  local rows, width, BLOCK, WINDOW_ROWS = #names + 1, shape.neurons + 1, 8, 20 * 15
  for j = 0, shape.neurons do
    local window = { rows * width + j // BLOCK * WINDOW_ROWS * BLOCK + j % BLOCK + 1, WINDOW_ROWS, BLOCK }
    local name = j == shape.neurons and "the linear neuron" or "neuron " .. j + 1
    neurons[j + 1] = of_genes(agent, name, { j + 1, rows, width }, j < shape.shape_neurons and window or nil)
  end
  return { inputs = of_rows(agent, names, width, 1), neurons = neurons, sees = "features" }
end

function BY_KIND.advised(agent, record)
  local count, inputs = #record.advisers, {}
  for i, adviser in ipairs(record.advisers) do
    inputs[i] = of_genes(agent, "the adviser " .. adviser.name, { (i - 1) * record.nodes + 1, record.nodes })
  end
  local neurons = {}
  for node = 1, record.nodes do
    neurons[node] = of_genes(agent, "node " .. node, { count * record.nodes + node, 1 })
  end
  return { inputs = inputs, neurons = neurons }
end

function BY_KIND.neat(agent, record, pos)
  local network, sees = Neat.as_network(assert(agent:genome())), record.shape.features and "features" or "result"
  local count, seen, parts = record.shape.inputs, { [0] = true }, { inputs = {}, neurons = {}, sees = sees }
  local names = responses.input_names(sees, count, pos)
  for _, link in ipairs(network:links()) do
    local node = link.from
    local function without()
      local links = network:links()
      for _, other in ipairs(links) do
        other.enabled = other.enabled and other.from ~= node
      end
      return agent:with_genome(networks.of_links(count, 1, links))
    end
    if link.enabled and not seen[node] then
      local part = { name = names[node] or ("node " .. node), input = names[node] and node, without = without }
      table.insert(names[node] and parts.inputs or parts.neurons, part)
    end
    seen[node] = seen[node] or link.enabled
  end
  return parts
end

function BY_KIND.blueprint(agent, _, pos)
  local population = assert(agent:population())
  local shape, copies_of = population:shape(), {}
  local parts, names =
    { inputs = {}, neurons = {}, sees = shape.sees }, responses.input_names(shape.sees, shape.inputs, pos)

  ---@param neurons integer[]
  ---@param label? integer by default all
  ---@return golua.Agent
  local function without(neurons, label)
    local copy = population:copy()
    for _, neuron in ipairs(neurons) do
      local labels, weights = copy:neuron(neuron)
      for k = 1, #labels do
        weights[k] = labels[k] == (label or labels[k]) and 0 or weights[k]
      end
      copy:set_neuron(neuron, labels, weights)
    end
    return copy:agent(1)
  end

  ---@param copies integer[] of one neuron, which a blueprint may list twice
  ---@return golua.Part
  local function of_neuron(copies)
    local part = { name = "neuron " .. copies[1] }
    function part.without()
      return without(copies)
    end
    function part.about()
      local words = {}
      for k, strongest in ipairs { responses.of_neuron(population, copies[1], names) } do
        words[#words + 1] = strongest ~= ""
            and ("%s '%s'"):format(k == 1 and "for" or "against", strongest:match "[^;]*")
          or nil
      end
      return words[1] and "most " .. table.concat(words, ", and ")
    end
    return part
  end

  for _, neuron in ipairs(shape.neurons > 1 and population:blueprint(1) or {}) do
    local id = population:origin(neuron).id
    if not copies_of[id] then
      copies_of[id] = { neuron }
      table.insert(parts.neurons, of_neuron(copies_of[id]))
    else
      table.insert(copies_of[id], neuron)
    end
  end
  for i, name in ipairs(names) do
    parts.inputs[i] = {
      name = name,
      input = i,
      without = function()
        return without(population:blueprint(1), i - 1)
      end,
    }
  end
  return parts
end

---@param agent golua.Agent with a genome or a population
---@param pos golua.Position
---@return golua.Parts
return function(agent, pos)
  local of_kind, names = BY_KIND[agent.record.kind], {}
  if of_kind then
    return of_kind(agent, agent.record, pos)
  end
  local count = #assert(agent:genome())
  for gene = 1, count <= MOST_GENES and count or 0 do
    names[gene] = "gene " .. gene
  end
  return { inputs = of_rows(agent, names, 1), neurons = {} }
end
