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

local ALPHABETA = {
  depth = { type = "integer", min = 1, max = 250, help = "moves ahead; 4, or as many as a time allows" },
  table = { default = true, help = "use a transposition table" },
  random_ties = { default = false, help = "choose at random among equal moves" },
  weights = { type = "any", help = "of the game's features: equal, (3,1,2) or (points=1); by default the game's" },
  evaluate = hook "function(pos), or a saved model with a value: the value for the side to play",
}

local MONTE_CARLO = {
  playouts = {
    type = "integer",
    min = 1,
    max = 2000000000,
    help = "in all; 2000 (14000 with a network as prior), or as many as a time allows",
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
    help = "of the softmax that turns a network's logits into priors",
  },
  bias = { default = 0.2, min = 0, max = 1000, help = "weight of the PUCT term for those priors" },
  prior_weight = { default = 20, min = 0, max = 1000000, help = "playouts that a prior is worth" },
}

local PUCT = {
  model = { type = "any", placeholder = "AGENT", help = "gives values and priors; by default the game's strongest" },
  visits = { type = "integer", min = 1, max = 2000000000, help = "for each move; 400, or as many as a time allows" },
  threads = { default = 1, type = "integer", min = 1, max = 1024, help = "that evaluate a batch; no move changes" },
  batch = { default = 16, type = "integer", min = 1, max = 256, help = "the most leaves evaluated side by side" },
  c = { default = 0.7, min = 0, max = 1000, help = "weight of exploration" },
  fpu = { default = 0.2, min = 0, max = 1000, help = "first-play urgency: how much worse an untried move is held" },
  temperature = {
    type = "number",
    min = 0.001,
    max = 1000,
    help = "of the softmax that turns logits into priors; 1.4, or 6 for a model without a value",
  },
  point = { default = 0.02, min = 0, max = 1, help = "what a point of lead is worth, where a win is 1" },
  resign = { default = 0, min = 0, max = 1, help = "resign after three moves running below this win rate" },
  reuse = { default = true, help = "keep the tree between moves" },
  stop_early = { default = true, help = "stop when more visits would change little" },
}

---@class golua.SearchKind
---@field about string
---@field options table<string, golua.Option>

---@class golua.Searches
---@field names string[] in the order in which they are listed
---@field kinds table<string, golua.SearchKind>
local searches = { names = {}, kinds = {} }

---@param name string
---@param about string
---@param ... table its options
local function add(name, about, ...)
  searches.names[#searches.names + 1] = name
  searches.kinds[name] = { about = about, options = options.declare(options.merge(...)) }
end

add("random", "a uniformly random move; in Go it spares its own eyes")
add("greedy", "a move that wins at once, or else a random one")
add("safety", "a move that allows no win at once, or else a random one")
add("average", "greedy, then safety, then random")
add("alphabeta", "minimax with pruning, iterative deepening and a transposition table", CLOCKS, ALPHABETA)
add("montecarlo", "equal playouts for each move, and the best win rate", CLOCKS, MONTE_CARLO)
add("amaf", "the same, counting all moves of a playout as first", CLOCKS, MONTE_CARLO, {
  alpha = { default = 0.5, min = 0, max = 1, help = "weight of the all-moves-as-first rate" },
})
add("ucb", "samples the move with the highest confidence bound", CLOCKS, MONTE_CARLO, {
  c = { default = 1.96, min = 0, max = 1000, help = "the critical value" },
})
add("mixed", "montecarlo, until playouts are short enough for alphabeta", CLOCKS, MONTE_CARLO, ALPHABETA, {
  depth = { default = 10, type = "integer", min = 1, max = 250, help = "how short that is" },
})
add("mcts", "Monte-Carlo tree search, with RAVE and priors", CLOCKS, MONTE_CARLO, TREE)
add("puct", "AlphaZero's tree search, with a model's values and priors", CLOCKS, PUCT)

return searches
