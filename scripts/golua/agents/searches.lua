-- The searches that golua ships, and their options. The core declares those that it reads. doc/search.md
-- describes them all.
local core = require "golua.internal.core"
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

local ALPHABETA = options.merge(core.alphabeta_options, {
  weights = { type = "any", help = "of the game's features: equal, (3,1,2) or (points=1); by default the game's" },
  evaluate = hook "function(pos), or a saved model with a value: the value for the side to play",
})

local MONTE_CARLO = options.merge(core.montecarlo_options, {
  policy = hook "function(pos, rng) or an agent: a playout's next move. Go also has light and informed",
  select = hook "function(choices, rng): the one to sample",
  update = hook "function(choices, chosen, result, later): changes their counts",
  value = hook "function(choice, total): what it is selected, or in montecarlo and amaf played, by",
  best = hook "function(choices, rng): the one to play",
})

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
add("amaf", "the same, counting all moves of a playout as first", CLOCKS, MONTE_CARLO, core.amaf_options)
add("ucb", "samples the move with the highest confidence bound", CLOCKS, MONTE_CARLO, core.ucb_options)
add("mixed", "montecarlo, until playouts are short enough for alphabeta", CLOCKS, MONTE_CARLO, ALPHABETA, {
  depth = options.merge(ALPHABETA.depth, { default = 10, help = "how short that is" }),
})
add("mcts", "Monte-Carlo tree search, with RAVE and priors", CLOCKS, MONTE_CARLO, core.uct_options, {
  prior = hook "function(pos) or an agent that ranks, such as champion. Go has its own, unless this is none",
})
add("puct", "AlphaZero's tree search, with a model's values and priors", CLOCKS, core.puct_options, {
  model = { type = "any", placeholder = "AGENT", help = "gives values and priors; by default the game's strongest" },
  resign = { default = 0, min = 0, max = 1, help = "resign after three moves running below this win rate" },
})

return searches
