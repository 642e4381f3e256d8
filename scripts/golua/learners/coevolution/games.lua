-- A generation's games. One population plays both colours, so a sampling scheme sees it as both of its sides.
local arena = require "golua.play.arena"
local base = require "golua.agents.base"
local context = require "golua.run.context"
local errors = require "golua.internal.errors"
local opponent = require("golua.games").opponent
local results = require "golua.learners.results"
local sparse = require "golua.internal.sparse"

local games = {}

local COLOURS, MATRICES = { "black", "white" }, { "results", "scores", "opponent_scores" }

---A generation has only this many openings for all its pairs, because copying a position is slow.
local DISTINCT_OPENINGS = 200

---What the next generation's sampling scheme may see of this one.
---@class golua.PastGeneration
---@field members golua.Genome[]
---@field results table<golua.Colour, golua.Results>

---@class golua.Round
---@field design golua.Design
---@field members golua.Members
---@field players golua.Side the members, for the arena
---@field rng golua.Rng
---@field ctx golua.Context
local Round = {}
Round.__index = Round

---@param members golua.Members
---@param number integer
---@return golua.Genome
local function genome_of(members, number)
  if getmetatable(members) == "golua.Cloud" then
    return (members --[[@as golua.Cloud]]):get(number)
  end
  return members[number]
end

---A position after a few random moves, so that players who never vary still get different games.
---@return golua.Position
function Round:draw_opening()
  local pos = self.ctx.settings.game:copy()
  for _ = 1, self.rng:int(0, self.ctx.settings.opening) do
    pos:play(self.rng:choice(pos:candidates()))
    if pos:over() then
      pos:undo()
    end
  end
  return pos
end

---@param batch table the sides, the starts and any pairs
---@return golua.Games
function Round:play(batch)
  local settings = self.ctx.settings
  batch.seed, batch.threads, batch.instruction_limit = self.rng, settings.threads, settings.instruction_limit
  return arena(batch)
end

---@param value any
---@return boolean
function Round:is_member(value)
  return math.type(value) == "integer" and value >= 1 and value <= #self.members
end

---@param given any the pairs that a sampling scheme has given
---@return golua.Games
function Round:play_pairs(given)
  if type(given) ~= "table" or given[1] == nil then
    errors.fail("sampling must give nothing, pairs, or a panel for each colour, not %s", errors.show(given))
  end
  local starts, pairings = {}, {}
  for i = 1, math.min(#given, DISTINCT_OPENINGS) do
    starts[i] = self:draw_opening()
  end
  for k, pair in ipairs(given) do
    if type(pair) ~= "table" or not (self:is_member(pair[1]) and self:is_member(pair[2])) then
      errors.fail("sampling: pair %d must be { black, white }, each a member from 1 to %d", k, #self.members)
    end
    pairings[k] = { pair[1], pair[2], self.rng:int(1, #starts) }
  end
  return self:play { game = starts, black = self.players, white = self.players, pairs = pairings }
end

---Some matrices with the same rows, side by side.
---@param parts golua.Matrices[]
---@return golua.Matrices
local function join(parts)
  local joined = {}
  for _, name in ipairs(MATRICES) do
    joined[name] = {}
    for i = 1, #parts[1][name] do
      local rows = {}
      for k, part in ipairs(parts) do
        rows[k] = part[name][i]
      end
      joined[name][i] = sparse.join(rows)
    end
  end
  return joined
end

---Every member meets an opponent from the same opening, so that a column is one test for them all.
---@param colour golua.Colour the members'
---@param panel any
---@return golua.Matrices
function Round:play_panel(colour, panel)
  if type(panel) ~= "table" or #panel == 0 then
    errors.fail("sampling: %s's panel must be a list of opponents, not %s", colour, errors.show(panel))
  end
  local columns = {}
  for j = 1, #panel do
    local agent = panel[j]
    if self:is_member(agent) then
      agent = self.design:agent(genome_of(self.members, agent))
    elseif not base.is_agent(agent) then
      local wanted = ("an agent, or a member from 1 to %d"):format(#self.members)
      errors.fail("sampling: opponent %d of %s's panel must be %s, not %s", j, colour, wanted, errors.show(agent))
    end
    local played = self:play { game = self:draw_opening(), [colour] = self.players, [opponent(colour)] = agent }
    columns[j] = results.of(played, colour)
  end
  return join(columns)
end

---Calls the sampling scheme, with all that it would have in Zela's co-evolution.
---@param past? golua.PastGeneration
---@return any
function Round:sample(past)
  local ctx, previous = self.ctx, {}
  for colour, matrix in pairs(past and past.results or {}) do
    local function agent(_, number)
      errors.expect(past and past.members[number], "member", "a row of the results", number)
      return self.design:agent(assert(past).members[number])
    end
    previous[colour] = { population = { agent = agent }, results = matrix }
  end
  ctx.settings.blueprints = #self.members
  return context.derive(ctx, {
    previous = previous,
    play = function(given)
      return (self:play_pairs(given):outcomes())
    end,
    champion = function(_, generation)
      return ctx:champion(generation)
    end,
  }):call "sampling"
end

---@param count integer
---@return integer[][]
local function all_pairs(count)
  local list = {}
  for black = 1, count do
    for white = 1, count do
      list[#list + 1] = { black, white }
    end
  end
  return list
end

---@param agent golua.Agent
---@param sample integer games for each member
---@return table<golua.Colour, golua.Opponents>
local function panels_of(agent, sample)
  local panel = {}
  for j = 1, (sample + 1) // 2 do
    panel[j] = agent
  end
  return { black = panel, white = panel }
end

---Plays the members against the fixed opponent if there is one, and otherwise as the sampling scheme directs.
---@param design golua.Design
---@param members golua.Members
---@param past? golua.PastGeneration
---@param ctx golua.Context
---@return golua.Matrices all the games as Black, and then those as White
---@return table<golua.Colour, golua.Results> results by the members' colour
function games.play(design, members, past, ctx)
  local settings, own = ctx.settings, {}
  local fields = { design = design, members = members, players = design:players(members), ctx = ctx }
  local round = setmetatable(fields, Round)
  round.rng = ctx.rng:branch "games"
  local sample
  if settings.opponent then
    sample = panels_of(settings.opponent, settings.sample)
  else
    sample = round:sample(past)
  end
  if type(sample) == "table" and (sample.black or sample.white) then
    for i, colour in ipairs(COLOURS) do
      own[i] = round:play_panel(colour, sample[colour])
    end
  else
    local pairings = sample == nil and all_pairs(#members) or sample
    local played = round:play_pairs(pairings)
    for i, colour in ipairs(COLOURS) do
      own[i] = results.of_pairs(played, colour, pairings, #members)
    end
  end
  return join(own), { black = own[1].results, white = own[2].results }
end

---@param members golua.Members
---@param by_colour table<golua.Colour, golua.Results>
---@return golua.PastGeneration
function games.remember(members, by_colour)
  local genomes = {}
  for i = 1, #members do
    genomes[i] = genome_of(members, i)
  end
  return { members = genomes, results = by_colour }
end

return games
