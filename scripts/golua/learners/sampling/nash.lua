-- The Nash memory of Ficici and Pollack (2003), against forgetting. An archive holds past champions of each colour,
-- with the results of all against all. Its Nash mixture is the most secure strategy that the run has found, and a
-- champion stays for as long as it is a part of that. A quarter of each side's games are against the other side's
-- mixture, and the rest are those of random sampling. The archive is kept in `ctx.state.nash`.
local members = require "golua.learners.sampling.members"
local nash = require "golua.internal.nash"
local random = require "golua.learners.sampling.random"

local COLOURS = { "black", "white" }

---Generations between newcomers; games between two champions; and how many that are in no mixture are kept, since one
---may be needed again.
local INTERVAL, GAMES, RESERVE = 10, 16, 8

local ARCHIVES_SHARE = 1 / 4

---@class golua.NashArchive
---@field generations table<golua.Colour, integer[]> of its champions, the one that has been unused for longest first
---@field mixtures table<golua.Colour, number[]> their weights
---@field results table<integer, table<integer, number>> Black's mean, by the generations of Black and White

---@param ctx golua.Context
---@return fun(colour: golua.Colour, generation: integer): golua.Agent? champion the run's one, if it has such
local function finder(ctx)
  local found = {}
  return function(colour, generation)
    local key = colour .. generation
    found[key] = found[key] or ctx:champion(generation) or ctx:champion(generation, colour)
    return found[key]
  end
end

---Plays the games that the archive lacks.
---@param archive golua.NashArchive
---@param find function
---@param ctx golua.Context
---@return number[][] matrix of its champions, in order
local function complete(archive, find, ctx)
  local pairs, cells, results, matrix = {}, {}, {}, {}
  for _, black in ipairs(archive.generations.black) do
    results[black] = {}
    for _, white in ipairs(archive.generations.white) do
      results[black][white] = (archive.results[black] or {})[white]
      for opening = 1, results[black][white] and 0 or GAMES do
        pairs[#pairs + 1], cells[#cells + 1] = { find("black", black), find("white", white), opening }, { black, white }
      end
    end
  end
  for k, result in ipairs(ctx.play(pairs)) do
    local row, white = results[cells[k][1]], cells[k][2]
    row[white] = (row[white] or 0) + result / GAMES
  end
  for i, black in ipairs(archive.generations.black) do
    matrix[i] = {}
    for j, white in ipairs(archive.generations.white) do
      matrix[i][j] = results[black][white]
    end
  end
  archive.results = results
  return matrix
end

---Keeps one colour's champions that are in its mixture, and the reserve.
---@param archive golua.NashArchive
---@param colour golua.Colour
---@param mixture number[]
local function keep(archive, colour, mixture)
  local generations, weights = {}, {}
  for k, generation in ipairs(archive.generations[colour]) do
    if mixture[k] == 0 then
      generations[#generations + 1], weights[#weights + 1] = generation, 0
    end
  end
  while #generations > RESERVE do
    table.remove(generations, 1)
    table.remove(weights)
  end
  for k, generation in ipairs(archive.generations[colour]) do
    if mixture[k] > 0 then
      generations[#generations + 1], weights[#weights + 1] = generation, mixture[k]
    end
  end
  archive.generations[colour], archive.mixtures[colour] = generations, weights
end

---Adds the last generation's champions, and finds the new mixtures.
---@param find function
---@param ctx golua.Context
local function admit(find, ctx)
  local archive = ctx.state.nash or { generations = { black = {}, white = {} }, mixtures = {}, results = {} }
  for _, colour in ipairs(COLOURS) do
    table.insert(archive.generations[colour], ctx.generation - 1)
  end
  local black, white = nash(complete(archive, find, ctx))
  keep(archive, "black", black)
  keep(archive, "white", white)
  ctx.state.nash = archive
end

---@param weights number[]
---@param rng golua.Rng
---@return integer
local function draw(weights, rng)
  local left = rng:float()
  for k = 1, #weights - 1 do
    left = left - weights[k]
    if left < 0 then
      return k
    end
  end
  return #weights
end

---@type golua.Sampling
return function(ctx)
  members(ctx, "nash", "sample", "rng generation champion state play")
  local pairs, find, last = random(ctx) --[[@as any[][] ]], finder(ctx), ctx.generation - 1
  if last % INTERVAL == 1 and not ctx.pretraining and find("black", last) and find("white", last) then
    admit(find, ctx)
  end
  local archive = ctx.state.nash
  local function champion(colour)
    return find(colour, archive.generations[colour][draw(archive.mixtures[colour], ctx.rng)])
  end
  for _, k in ipairs(archive and ctx.rng:sample(#pairs, math.ceil(ARCHIVES_SHARE * #pairs)) or {}) do
    pairs[k], pairs[#pairs + 1] = { pairs[k][1], champion "white" }, { champion "black", pairs[k][2] }
  end
  return pairs
end
