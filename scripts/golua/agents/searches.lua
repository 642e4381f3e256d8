-- The searches that golua ships, and their options. doc/search.md describes them.
local options = require "golua.internal.options"

---@param help string
---@return golua.Option
local function hook(help)
  return { type = "any", placeholder = "FILE.lua", help = help }
end

local CLOCKS = {
  time = { type = "number", min = 0.001, max = 1000000, help = "seconds for each move" },
  clock = { type = "number", min = 0.001, max = 1000000, help = "seconds for the whole game" },
  share = { default = 0.08, min = 0.001, max = 1, help = "of what is left on that clock, for each move" },
  memory = { default = 128, type = "integer", min = 1, max = 1 << 20, help = "megabytes for its table or tree" },
}

local READING = {
  depth = { type = "integer", min = 1, max = 250, help = "moves ahead; 4, or as many as a time allows" },
  table = { default = true, help = "use a transposition table" },
  random_ties = { default = false, help = "choose at random among equal moves" },
  weights = { type = "any", help = "of the game's features: equal, (3,1,2) or (points=1); by default the game's" },
  evaluate = hook "function(pos): its value for the side to play",
}

local SAMPLING = {
  playouts = {
    type = "integer",
    min = 1,
    max = 2000000000,
    help = "in all; 2000 (14000 with a guide), or as many as a time allows",
  },
  policy = hook "function(pos, rng) or an agent: a playout's next move. Go also has light and informed",
  select = hook "function(choices, rng): the one to sample",
  update = hook "function(choices, chosen, result, later): changes their counts",
  value = hook "function(choice, total): what it is selected, or in montecarlo and amaf played, by",
  best = hook "function(choices, rng): the one to play",
}

local TREE = {
  c = { type = "number", min = 0, max = 1000, help = "weight of exploration; 0 in Go, otherwise 0.6" },
  rave = { type = "number", min = 0, max = 1e9, help = "visits until AMAF counts for half; 3000 in Go, otherwise 10" },
  expand = { default = 2, type = "integer", min = 1, max = 1000000, help = "visits before a leaf gets children" },
  prior = hook "function(pos) or an agent that ranks, such as champion. Go has its own, unless this is none",
  temperature = {
    default = 6,
    min = 0.001,
    max = 1000,
    help = "how evenly a prior with shared weights spreads its belief",
  },
  bias = { default = 0.2, min = 0, max = 1000, help = "how strongly that belief draws playouts" },
  prior_weight = { default = 20, min = 0, max = 1000000, help = "playouts that such a prior is worth" },
}

---@class golua.SearchKind
---@field about string
---@field options table<string, golua.Option>

---@param about string
---@param ... table
---@return golua.SearchKind
local function define(about, ...)
  return { about = about, options = options.declare(options.merge(...)) }
end

---@type table<string, golua.SearchKind>
return {
  random = define "a uniformly random move; in Go it spares its own eyes",
  greedy = define "a move that wins at once, or else a random one",
  safety = define "a move that allows no win at once, or else a random one",
  average = define "greedy, then safety, then random",
  alphabeta = define("minimax with pruning, iterative deepening and a transposition table", CLOCKS, READING),
  montecarlo = define("equal playouts for each move, and the best win rate", CLOCKS, SAMPLING),
  amaf = define("the same, counting all moves of a playout as first", CLOCKS, SAMPLING, {
    alpha = { default = 0.5, min = 0, max = 1, help = "weight of the all-moves-as-first rate" },
  }),
  ucb = define("samples the move with the highest confidence bound", CLOCKS, SAMPLING, {
    c = { default = 1.96, min = 0, max = 1000, help = "the critical value" },
  }),
  mixed = define("montecarlo, until playouts are short enough for alphabeta", CLOCKS, SAMPLING, READING, {
    depth = { default = 10, type = "integer", min = 1, max = 250, help = "how short that is" },
  }),
  mcts = define("Monte-Carlo tree search, with RAVE and priors", CLOCKS, SAMPLING, TREE),
}
