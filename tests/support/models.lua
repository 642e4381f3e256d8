-- Random models of any kind, and small games for them, for the tests that run over the list of models.
local errors = require "golua.internal.errors"
local golua = require "golua"
local kinds = require("golua.models").kinds
local repeatable = require "golua.internal.repeatable"

local models = { names = repeatable.keys(kinds) }

local SMALL_RULES = {
  go = "size=4",
  clobber = "rows=3,cols=4",
  connect4 = "rows=4,cols=4",
  hex = "size=4",
  othello = "size=4",
  kolibrat = "width=2,height=3,goals=2,max_moves=40",
}

-- The specs of all the shipped games, on small boards.
models.games = {}
for i, name in ipairs(require("golua.games").shipped) do
  models.games[i] = SMALL_RULES[name] and name .. ":" .. SMALL_RULES[name] or name
end

local MEMBERS = 4

-- Four random models of one kind. `agents` has each as an agent, and `sides` has each other way of giving them all
-- to the arena, by name. A kind with genes also gives its `genomes`. Raises if the kind cannot play the game.
function models.family(name, game, seed)
  local rng, agents = golua.rng(seed or 1), {}
  if not kinds[name].has_genes then
    local population = golua.population({ game = game, neurons = 40, links = 8, blueprints = MEMBERS }, rng)
    for i = 1, MEMBERS do
      agents[i] = population:agent(i)
    end
    return { agents = agents, sides = { population = population } }
  end
  local design, genomes = golua.model(name, game), {}
  local cloud = golua.reals(design.genes, rng, 0.1):cloud(MEMBERS // 2, 0.1, rng)
  for i = 1, MEMBERS do
    genomes[i] = cloud:get(i)
    agents[i] = design:agent(genomes[i])
  end
  local sides = { cloud = design:players(cloud), list = design:players(genomes) }
  return { agents = agents, genomes = genomes, sides = sides }
end

-- The first of the small games that a kind can play.
function models.first_game(name)
  for _, game in ipairs(models.games) do
    if errors.try(models.family, name, game) then
      return game
    end
  end
  error(name .. " plays no shipped game")
end

-- Every move of the games in which each of a side's entrants plays an opponent, once with each colour.
function models.transcript(side, game, threads, opponent)
  local lines = {}
  for _, colour in ipairs { "black", "white" } do
    local batch = { game = game, seed = 1, threads = threads }
    batch[colour], batch[golua.opponent(colour)] = side, opponent or "random"
    local games = golua.arena(batch)
    for number = 1, #games do
      lines[#lines + 1] = table.concat(games:get(number).moves, " ")
    end
  end
  return table.concat(lines, "\n")
end

return models
