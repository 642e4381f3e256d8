---@meta

---@class golua.Shape
---@field inputs integer
---@field outputs integer
---@field neurons integer
---@field links integer
---@field blueprints integer
---@field min_size integer
---@field max_size integer
---@field sees "board"|"rings"|"features"|"result"|"file"
---@field linear boolean

---Neurons and blueprints are numbered from 1. A label says where a connection goes, and starts at 0.
---A label below `inputs` is that input, and any other is output `label - inputs`.
---@class golua.Population
local Population = {}

---@return golua.Shape
function Population:shape() end

---@return golua.Population
function Population:copy() end

---@param neuron integer
---@return integer[] labels
---@return number[] weights
function Population:neuron(neuron) end

---@param neuron integer
---@param labels integer[]
---@param weights number[]
function Population:set_neuron(neuron, labels, weights) end

---@param blueprint integer
---@return integer[] neurons
function Population:blueprint(blueprint) end

---@param blueprint integer
---@param neurons integer[]
function Population:set_blueprint(blueprint, neurons) end

---Each blueprint's fitness; false for one that has changed since its fitness was set.
---@return (number|false)[]
function Population:fitness() end

---@param values? number[] nil clears them
function Population:set_fitness(values) end

---For each neuron, the mean fitness of the blueprints that use it; false if none does.
---@return (number|false)[]
function Population:neuron_fitness() end

---How much the neurons differ from each other, over all pairs (Zela 2013, eq. 5.4 to 5.9).
---@param kind? "signed"|"unsigned"
---@param most? integer estimate the diversity from this many evenly spaced neurons
---@return number
function Population:diversity(kind, most) end

---Renumbers blueprints and neurons, fittest first. No blueprint's play changes.
function Population:rank() end

---Replaces a neuron with a random one.
---@param neuron integer
---@param spread number the weights' standard deviation
---@param rng golua.Rng
function Population:renew_neuron(neuron, spread, rng) end

---Redraws each label, and negates each weight, with probability `rate`.
---@param neuron integer
---@param rate number
---@param rng golua.Rng
function Population:mutate_neuron(neuron, rate, rng) end

---Adds uniform noise to each weight.
---@param neuron integer
---@param spread number its standard deviation
---@param rng golua.Rng
function Population:perturb_neuron(neuron, spread, rng) end

---@param mother integer
---@param father integer
---@param daughter integer overwritten with the mother's head and the father's tail
---@param son integer
---@param rng golua.Rng
function Population:cross_neurons(mother, father, daughter, son, rng) end

---Replaces a blueprint with a random one.
---@param blueprint integer
---@param rng golua.Rng
function Population:renew_blueprint(blueprint, rng) end

---@param blueprint integer
---@param rate number
---@param rng golua.Rng
function Population:mutate_blueprint(blueprint, rate, rng) end

---@param mother integer
---@param father integer
---@param daughter integer
---@param son integer
---@param rng golua.Rng
---@return boolean born false if either child's size would be out of range
function Population:cross_blueprints(mother, father, daughter, son, rng) end

---Adds gains[k] to every connection from these neurons to the k-th output.
---@param neurons integer[]
---@param gains number[]
function Population:reinforce(neurons, gains) end

---@class golua.Birth
---@field id integer
---@field parents integer[] their identities
---@field generation integer
---@field operator "initial"|"crossover"|"mutation"|"immigration"|"set"|"vote"|"unknown"
---@field immigrant? number the share of a neuron's links that came down from immigrants

---@param neuron integer
---@return golua.Birth
function Population:origin(neuron) end

---@param blueprint integer
---@return golua.Birth
function Population:blueprint_origin(blueprint) end

---What a population's agents inherit.
---@alias golua.PopulationDetails { game?: string, spare_eyes?: boolean }

---@class golua.Core
---@field population_details fun(population: golua.Population, details?: golua.PopulationDetails): table? sets any given
---@field begin_ancestry fun(population: golua.Population, first_id: integer, generation: integer, operator: string)
---@field set_generation fun(population: golua.Population, generation: integer)
---@field census fun(population: golua.Population): golua.Census, number, number
---@field rank_islands fun(population: golua.Population, islands: integer)
---@field take_island fun(population: golua.Population, island: integer, islands: integer): golua.Population
---@field return_island fun(population: golua.Population, island: integer, islands: integer, part: golua.Population)
