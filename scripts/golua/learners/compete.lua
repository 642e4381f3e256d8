-- How populations compete. A sampling scheme says who plays whom, the arena plays those games, and the results come
-- back as a value. Every experiment whose fitness comes from games plays them here.
local arena = require "golua.play.arena"
local base = require "golua.agents.base"
local context = require "golua.run.context"
local errors = require "golua.internal.errors"
local new_results = require("golua.learners.results").new
local opponent = require("golua.games").opponent
local schemes = require "golua.learners.sampling"

local COLOURS = { "black", "white" }

---The shipped schemes that never read `ctx.previous`, for which no generation need be kept.
local FORGETFUL = {}
for name, scheme in pairs(schemes) do
  FORGETFUL[scheme] = name ~= "shared"
end

---@class golua.Competition
---@field black golua.Competitors
---@field white golua.Competitors the same as Black's, if one population plays both colours
---@field openings golua.Position[] where games begin
---@field sampling? golua.Sampling in place of the setting `sampling`; with neither, all play all

---The games that are to be played. None is listed twice, since most players would only repeat their moves.
---@class golua.Fixtures
---@field pairs integer[][] { black, white, opening } for each game
---@field numbers table<integer, integer> each game's place in that list
---@field openings integer how many there are
local Fixtures = {}
Fixtures.__index = Fixtures

---@param competition golua.Competition
---@return golua.Fixtures
local function new_fixtures(competition)
  return setmetatable({ pairs = {}, numbers = {}, openings = #competition.openings }, Fixtures)
end

---@param black integer
---@param white integer
---@param opening integer past the last opening, the count begins again
---@return integer number of the game
function Fixtures:add(black, white, opening)
  opening = (opening - 1) % self.openings + 1
  local key = black << 40 | white << 16 | opening
  if not self.numbers[key] then
    self.pairs[#self.pairs + 1] = { math.tointeger(black), math.tointeger(white), opening }
    self.numbers[key] = #self.pairs
  end
  return self.numbers[key]
end

---@param value any
---@param side golua.Competitors
---@return boolean
local function is_member(value, side)
  return math.type(value) ~= nil and value % 1 == 0 and value >= 1 and value <= side.count
end

---@param value any
---@return boolean
local function is_guest(value)
  return base.is_agent(value) or type(value) == "string" or type(value) == "function"
end

---Lists the pairs that a sampling scheme has given. A pair that names no opening gets one at random.
---@param competition golua.Competition
---@param given any
---@param entrants table<golua.Colour, golua.Entrants[]> each side's players; the pairs' agents are added after them
---@param rng golua.Rng
---@return integer[][] pairs
---@return integer[] numbers the game of each given pair
local function list_pairs(competition, given, entrants, rng)
  if type(given) ~= "table" or given[1] == nil then
    local found = type(given) == "table" and next(given) == nil and "an empty list" or errors.show(given)
    errors.fail("sampling must give nothing, pairs, or a panel for each colour, not %s", found)
  end
  local fixtures, numbers, guests = new_fixtures(competition), {}, { black = {}, white = {} }
  local function entrant(value, colour)
    if is_member(value, competition[colour]) then
      return value
    elseif is_guest(value) and not guests[colour][value] then
      guests[colour][value] = competition[colour].count + #entrants[colour]
      table.insert(entrants[colour], value)
    end
    return guests[colour][value]
  end
  for k, pair in ipairs(given) do
    local players = type(pair) == "table" and pair or {}
    local black, white = entrant(players[1], "black"), entrant(players[2], "white")
    if not (black and white) then
      local count = competition.black.count
      errors.fail("sampling: pair %d must be { black, white }, each a member from 1 to %d or an agent", k, count)
    end
    numbers[k] = fixtures:add(black, white, math.tointeger(pair[3]) or rng:int(1, fixtures.openings))
  end
  return fixtures.pairs, numbers
end

---Lists the games of every member against its colour's panel. All meet an opponent from the same opening, so that a
---column of results is one test for them all.
---@param competition golua.Competition
---@param panels table<golua.Colour, golua.Opponents>
---@param entrants table<golua.Colour, golua.Entrants[]> each side's players; the panels' agents are added after them
---@return integer[][] pairs
---@return table<golua.Colour, integer[][]> numbers the game of each member against each opponent
local function list_panels(competition, panels, entrants)
  local fixtures, numbers, opening = new_fixtures(competition), { black = {}, white = {} }, 0
  for _, colour in ipairs(COLOURS) do
    local panel, other, rows = panels[colour], opponent(colour), numbers[colour]
    if type(panel) ~= "table" or #panel == 0 then
      errors.fail("sampling: %s's panel must be a list of opponents, not %s", colour, errors.show(panel))
    end
    for j, member in ipairs(panel) do
      local entrant = member --[[@as integer]]
      if is_guest(member) then
        entrant = competition[other].count + #entrants[other]
        table.insert(entrants[other], member)
      elseif not is_member(member, competition[other]) then
        local wanted = ("an agent, or a member from 1 to %d"):format(competition[other].count)
        errors.fail("sampling: opponent %d of %s's panel must be %s, not %s", j, colour, wanted, errors.show(member))
      end
      opening = opening + 1
      for i = 1, competition[colour].count do
        local game = { [colour] = i, [other] = entrant }
        rows[i] = rows[i] or {}
        rows[i][j] = fixtures:add(game.black, game.white, opening)
      end
    end
  end
  return fixtures.pairs, numbers
end

---@param competition golua.Competition
---@return integer[][]
local function all_pairs(competition)
  local list = {}
  for black = 1, competition.black.count do
    for white = 1, competition.white.count do
      list[#list + 1] = { black, white }
    end
  end
  return list
end

---@param competition golua.Competition
---@param ctx golua.Context
---@return golua.Results
return function(competition, ctx)
  local settings, rng = ctx.settings, ctx.rng:branch "games"
  local black, white = competition.black, competition.white

  ---@return table<golua.Colour, golua.Entrants[]>
  local function members()
    return { black = { black.players }, white = { white.players } }
  end

  ---@param entrants table<golua.Colour, golua.Entrants[]>
  ---@param pairs? integer[][] by default, all against all
  ---@return golua.Games
  local function play(entrants, pairs)
    return arena {
      game = competition.openings,
      black = entrants.black,
      white = entrants.white,
      pairs = pairs,
      seed = rng,
      threads = settings.threads,
      spare_eyes = settings.spare_eyes,
      instruction_limit = settings.instruction_limit,
    }
  end

  ---A scheme's own games, which give no fitness.
  ---@param given integer[][]
  ---@return integer[] results Black's, for each pair
  local function play_trial(given)
    local entrants = members()
    local pairs, numbers = list_pairs(competition, given, entrants, rng)
    local outcomes, results = play(entrants, pairs):outcomes(), {}
    for k, number in ipairs(numbers) do
      results[k] = outcomes[number]
    end
    return results
  end

  local scheme, sample = competition.sampling or settings.sampling or schemes.all, nil
  if scheme ~= schemes.all then
    local previous = { black = black.previous.black, white = white.previous.white }
    local own = context.derive(ctx, { members = black.count, previous = previous, play = play_trial })
    if competition.sampling then
      sample = scheme(own)
    else
      sample = own:call "sampling"
    end
  end

  local entrants, pairs, panels = members(), nil, nil
  if type(sample) == "table" and (sample.black or sample.white) then
    pairs, panels = list_panels(competition, sample, entrants)
  elseif sample ~= nil then
    pairs = list_pairs(competition, sample, entrants, rng)
  elseif #competition.openings > 1 then
    pairs = list_pairs(competition, all_pairs(competition), entrants, rng)
  end
  return new_results {
    games = play(entrants, pairs),
    start = competition.openings[1],
    openings = competition.openings,
    counts = { black = black.count, white = white.count },
    guests = { black = #entrants.black - 1, white = #entrants.white - 1 },
    pairs = pairs,
    panels = panels,
    is_remembered = sample ~= nil and not competition.sampling and not FORGETFUL[scheme],
  }
end
