-- The method of Zela (2013, chapter 5). Black and White each have a population of neurons, and of blueprints that
-- assemble neurons into networks, and each evolves against the other. `step`, at the end, is one generation; before it
-- are the thesis's equations, in the order that it uses them. The operators that it takes from SANE are in sane.lua.
local compete = require "golua.learners.compete"
local context = require "golua.run.context"
local core = require "golua.internal.core"
local descriptions = require "golua.run.descriptions"
local draw_openings = require "golua.learners.openings"
local errors = require "golua.internal.errors"
local games = require "golua.games"
local local_neurons = require "golua.papers.zela.local_neurons"
local populations = require "golua.learners.populations"
local results = require "golua.learners.results"
local sane = require "golua.papers.zela.sane"
local vote = require "golua.papers.zela.vote"

local zela = {}

---@type table<string, golua.Metric>
local METRICS = {
  immigration = {
    title = "Immigration",
    unit = "% of worse neurons",
    caption = "The side that is winning takes in more.",
  },
  wins = descriptions.WINS,
  draws = descriptions.DRAWS,
}

---The state of a run.
---@class golua.Coevolution: { [golua.Colour]: golua.Population }
---@field previous? table<golua.Colour, golua.Previous>
---@field census? golua.Census
---@field vote? golua.Population the blueprint of blueprints
---@field streaks? table<golua.Colour, integer> the generations running that each side's best has won in pre-training

---The setting `game`, or else the thesis's Go. The limit on moves is golua's, since networks can repeat for ever.
---@param settings table
---@return golua.Position
function zela.game(settings)
  if settings.game then
    return settings.game
  elseif settings.ko == "positional" then
    return games.new("go", { size = settings.size, komi = settings.komi })
  end
  local size = settings.size
  return games.new("go", { size = size, komi = settings.komi, ko = "simple", max_moves = 3 * size * size })
end

---Competitive fitness sharing, CFS (eq. 3.18): a win is worth 1 / the games that the opponent lost.
---Augmented, CFSA (eq. 5.2): a loss also costs 1 / the games that the opponent won.
---@param augmented boolean
---@return golua.Fitness
local function sharing(augmented)
  return function(matrix, ctx)
    local lost, won = results.tally(matrix)
    local offset = ctx and ctx.settings and ctx.settings.sharing_offset or 0
    local function worth(result, _, opponent)
      if result == 1 then
        return 1 / (lost[opponent] + offset)
      elseif result == -1 and augmented then
        return -1 / (won[opponent] + offset)
      end
      return 0
    end
    if not ctx then
      return (results.sums(matrix, worth))
    end
    return results.sums(matrix, worth), results.credit(matrix, worth)
  end
end

zela.cfs, zela.cfsa = sharing(false), sharing(true)

---Mixed fitness: chi x sharing + alpha x the share of games won (eq. 5.10), or of the full score (eq. 5.11).
---By default chi cycles through the tenths, and alpha is 1 - chi (5.7).
---@param shared golua.Fitness
---@param by_score boolean
---@return golua.Fitness
function zela.mixed(shared, by_score)
  return function(matrix, ctx)
    context.expect(ctx, "a mixed fitness", "chi alpha", by_score and "scores full_score" or "")
    ---@cast ctx -?
    local chi, alpha, full = ctx.settings.chi, ctx.settings.alpha, by_score and ctx.full_score or 1
    local function payoff(result, i, j)
      return by_score and ctx.scores[i][j] or math.max(result, 0)
    end
    local fitness, credit = shared(matrix, ctx)
    local mean, played = results.means(matrix, payoff)
    for i = 1, #fitness do
      fitness[i] = chi * fitness[i] + alpha * mean[i] / full
    end
    return fitness, results.credit(matrix, function(result, i, j)
      return chi * assert(credit)[i][j] + alpha * payoff(result, i, j) / full / played[i]
    end)
  end
end

---Carry-over (eq. 5.12): each of last generation's breeders, if unchanged, gets the mean of its old and new fitness.
---@param population golua.Population
---@param fitness number[]
---@param settings table
local function carry_over(population, fitness, settings)
  local last, count = population:fitness(), settings.islands
  for island = 0, count - 1 do
    local before, size = #last * island // count, #last * (island + 1) // count - #last * island // count
    for breeder = before + 1, before + sane.breeders_among(size, settings) do
      if last[breeder] then
        fitness[breeder] = fitness[breeder] / 2 + last[breeder] / 2
      end
    end
  end
end

---Immigration (eq. 5.1): the side that is winning takes in more new neurons.
---@param beta number
---@param not_lost number the share of its games that it won or drew
---@return number percent
function zela.immigration_rate(beta, not_lost)
  errors.expect(math.type(not_lost), "not_lost", "a share of games", not_lost)
  return beta * core.exp(not_lost)
end

---New random neurons replace that percentage of the worse half.
---@type golua.Selection
function zela.immigrate(population, ctx)
  local settings = context.expect(ctx, "immigration", "immigration immigrant_spread", "rng not_lost")
  local count, chance = population:shape().neurons, zela.immigration_rate(settings.immigration, ctx.not_lost) / 100
  for rank = count - count // 2 + 1, count do
    if ctx.rng:float() < chance then
      population:renew_neuron(rank, settings.immigrant_spread, ctx.rng)
    end
  end
end

---The thesis's selection is SANE's, with immigration.
---@type golua.Selection
function zela.select(population, ctx)
  context.expect(ctx, "the selection scheme sane", sane.SETTINGS, "rng not_lost")
  sane.cross_neurons(population, ctx)
  sane.mutate_neurons(population, ctx)
  zela.immigrate(population, ctx)
  sane.breed_blueprints(population, ctx)
end

---Memory (algorithm 3): in the champion's neurons, each connection to the point of its k-th move gains
---memory_rate / (1 + e^k), with k from 0.
---@param population golua.Population
---@param neurons integer[] the champion's
---@param moves string[] of its best won game
---@param ctx golua.Context
---@param start? golua.Position of that game, if it had an opening
function zela.memorise(population, neurons, moves, ctx, start)
  local pos, gains, k = (start or zela.game(ctx.settings)):copy(), {}, 0
  local encoding = population:shape().sees == "board" and sane or local_neurons
  for _, move in ipairs(moves) do
    if k == encoding.REMEMBERED then
      break
    elseif pos:to_play() == ctx.colour then
      for connection, sign in pairs(encoding.connections(pos, move, population)) do
        gains[connection] = (gains[connection] or 0) + sign * ctx.settings.memory_rate / (1 + core.exp(k))
      end
      k = k + 1
    end
    pos:play(move)
  end
  encoding.reinforce(population, neurons, gains)
end

---Some neurons change sides, so that each side gains from what the other has learned.
---@param state golua.Coevolution
---@param ctx golua.Context
local function exchange(state, ctx)
  local count, rng = state.black:shape().neurons, ctx.rng:branch "exchange"
  for _, neuron in ipairs(rng:sample(count, math.floor(ctx.settings.exchange * count + 0.5))) do
    core.swap_neurons(state.black, neuron, state.white, neuron)
  end
end

---Steps 2 to 6, for one colour. Pre-training and evolution against a fixed opponent take them too.
---@param evolving golua.Evolving
---@param outcome golua.Results
---@param ctx golua.Context for that colour
---@return table<string, number> metrics
---@return integer champion its row in the results
function zela.evolve(evolving, outcome, ctx)
  local population, played, settings = evolving.players --[[@as golua.Population]], outcome:of(ctx.colour), ctx.settings

  -- 2. A blueprint's fitness comes from its games; by default it is eq. 5.11, with CFSA (eq. 5.2).
  local fitness, credit = results.fitness(played, ctx.pretraining and "pretrain_fitness" or "fitness", ctx)

  -- 3. The last generation's breeders keep half of their old fitness (eq. 5.12).
  if settings.carry_over then
    carry_over(population, fitness, settings)
  end

  -- 4. The fittest blueprint is the champion. Ranking renumbers neurons, so the core keeps this list up to date.
  local champion = core.ranking(fitness)[1]
  local neurons = sane.neurons_of(population, champion)
  core.follow_neurons(population, neurons)

  -- 5. Neurons are ranked by the mean fitness of their blueprints, and the champion is saved. Then both breed; by
  -- default by `zela.select`, with immigration (eq. 5.1).
  local metrics = evolving.breed(fitness, outcome, ctx)
  context.declare(ctx, METRICS)
  metrics.immigration = zela.immigration_rate(settings.immigration, played.not_lost)
  core.follow_neurons(population, nil)

  -- 6. The champion's neurons memorise its best won game, if it won any (algorithm 3).
  local best = settings.memory and results.best_win(played, champion, credit, ctx)
  if best then
    local moves, start = played.game(champion, best)
    zela.memorise(population, neurons, assert(moves), ctx, start)
  end
  return metrics, champion
end

---One generation: step 1, and then `zela.evolve` for each colour.
---@param state golua.Coevolution
---@param ctx golua.Context
---@return table<string, number> metrics
function zela.step(state, ctx)
  local settings, start, sides, votes = ctx.settings, zela.game(ctx.settings), {}, {}
  for _, colour in ipairs { "black", "white" } do
    sides[colour] = populations.of_blueprints(state, colour, settings, function(ranked)
      votes[colour] = settings.voters > 0 and vote.of_side(ranked, settings) or nil
    end)
  end

  -- 1. Every black blueprint plays every white one, unless the setting `sampling` picks their opponents (3.10).
  sides.openings = { start }
  if settings.opening > 0 then
    sides.openings = draw_openings(start, settings.opening, settings.blueprints, ctx)
  end
  local outcome = compete(sides, ctx)

  local totals = outcome.games:totals()
  local row = { black_wins = totals.black, white_wins = totals.white, draws = totals.draws }
  for _, colour in ipairs { "black", "white" } do
    for name, value in pairs((zela.evolve(sides[colour], outcome, ctx:side(colour)))) do
      row[colour .. "_" .. name] = value
    end
  end

  -- 7. Beyond the thesis: neurons change sides, and the best blueprints join the blueprint of blueprints (8.2).
  exchange(state, ctx)
  if votes.black then
    vote.crown(state, votes, start, ctx)
  end
  return row
end

return zela
