-- What a run's report says of its neurons: where they come from, how long they live, and what the best respond to.
local islands = require "golua.learners.islands"
local repeatable = require "golua.internal.repeatable"
local responses = require "golua.play.explain.responses"
local zela = require "golua.papers.zela.method"

local MOST_VALUED = 3

---@param census golua.Census
---@return golua.ReportTable
local function of_origins(census)
  local sheet, living, champion = { { "operator", "neurons_made", "%_of_all", "%_of_champions'", "mean_life" } }, 0, 0
  for _, count in pairs(census) do
    living, champion = living + count.living, champion + count.champion
  end
  for operator, count in repeatable.pairs(census) do
    local made = count.of_age[1]
    local life = made > 0 and count.living / made
    sheet[#sheet + 1] = { operator, made, 100 * count.living / living, 100 * count.champion / champion, life }
  end
  return {
    name = "neuron_origins",
    title = "Where the neurons come from",
    caption = "Over both sides and all generations. Were the choice of champions blind, the two shares would be about "
      .. "equal. A life is in generations, and ends with the run.",
    sheet = sheet,
  }
end

---@param census golua.Census
---@return golua.ReportTable
local function of_lives(census)
  local sheet = { { "generations" } }
  for operator in repeatable.pairs(census) do
    table.insert(sheet[1], operator)
  end
  for power = 1, #census[sheet[1][2]].of_age - 1 do
    local row, any = { 1 << power }, false
    for _, count in repeatable.pairs(census) do
      row[#row + 1] = count.of_age[1] > 0 and 100 * count.of_age[power + 1] / count.of_age[1]
      any = any or count.of_age[power + 1] > 0
    end
    sheet[#sheet + 1] = any and row or nil
  end
  return {
    name = "neuron_lives",
    title = "How long neurons live",
    caption = "The percentage of each operator's neurons that took part in at least so many generations.",
    sheet = sheet,
  }
end

---Between generations, the first neurons of each island are those that were ranked highest in the last.
---@param state golua.Coevolution
---@param settings table
---@return golua.ReportTable
local function of_most_valued(state, settings)
  local sheet = { { "neuron", "operator", "born", "raised_by", "lowered_by" } }
  local shape = (state.black or state.white):shape()
  local names = responses.input_names(shape.sees, shape.inputs, zela.game(settings))
  local function add(name, population, neuron)
    local origin, raising, lowering = population:origin(neuron), responses.of_neuron(population, neuron, names)
    sheet[#sheet + 1] = { name or tostring(origin.id), origin.operator, origin.generation, raising, lowering }
  end
  for _, population in ipairs { state.black or state.white, state.black and state.white } do
    for turn = 0, math.min(MOST_VALUED, shape.neurons) - 1 do
      local island, rank = turn % settings.islands + 1, turn // settings.islands + 1
      add(nil, population, islands.before(shape.neurons, island, settings.islands) + rank)
    end
  end
  if state.vote and state.vote:shape().neurons == 1 then
    add("best.agent", state.vote, 1)
  end
  return {
    name = "valued_neurons",
    title = "What the most valued neurons respond to",
    caption = "The fittest neurons of the last generation, by their identities, and the inputs with their strongest "
      .. "weights. A few games rank them, so luck has a part.",
    sheet = sheet,
  }
end

---@param state golua.Coevolution
---@param settings table
---@return golua.ReportTable[]
return function(state, settings)
  if not state.census then
    return {}
  end
  return { of_most_valued(state, settings), of_origins(state.census), of_lives(state.census) }
end
