-- Plays a generation's games, as the sampling scheme directs, and gives each side its matrices of results.
local arena = require "golua.play.arena"
local base = require "golua.agents.base"
local errors = require "golua.internal.errors"
local new_pairings = require("golua.papers.zela.pairings").new
local opponent = require("golua.games").opponent
local results = require "golua.learners.results"
local run_defaults = require "golua.run.monitors.defaults"

local zela_games = {}

local COLOURS = { "black", "white" }

---One side's view of the games: a row for each of its blueprints, and a column for each opponent.
---@class golua.View: golua.Matrices
---@field not_lost number the share of its games that were won or drawn
---@field game fun(i: integer, j: integer): string[]? the moves of row i against column j

---@alias golua.Views fun(colour: golua.Colour): golua.View

---@param sides table<golua.Colour, golua.Side>
---@param ctx golua.Context
---@param pairings? golua.Pairings by default, all against all
---@return golua.Games
local function play(sides, ctx, pairings)
  return arena {
    game = run_defaults.game(ctx.settings),
    black = sides.black,
    white = sides.white,
    pairs = pairings and pairings.list,
    seed = ctx.rng:branch "games",
    threads = ctx.settings.threads,
    spare_eyes = ctx.settings.spare_eyes,
    instruction_limit = ctx.settings.instruction_limit,
  }
end

---Puts one side's entrant and its opponent in the order black, white.
---@param colour golua.Colour
---@param own integer
---@param other integer
---@return integer black
---@return integer white
local function by_colour(colour, own, other)
  if colour == "black" then
    return own, other
  end
  return other, own
end

---The views of games that count for both sides.
---@param games golua.Games
---@param number_of fun(black: integer, white: integer): integer? which game two entrants played
---@param matrices_of fun(games: golua.Games, colour: golua.Colour): golua.Matrices
---@return golua.Views
local function views_of(games, number_of, matrices_of)
  return function(colour)
    local view = matrices_of(games, colour) --[[@as golua.View]]
    view.not_lost = 1 - games:totals()[opponent(colour)] / #games
    function view.game(i, j)
      local number = number_of(by_colour(colour, i, j))
      return number and games:get(number).moves
    end
    return view
  end
end

---Plays all of Black's entrants against all of White's.
---@param sides table<golua.Colour, golua.Side>
---@param ctx golua.Context
---@return golua.Games
---@return golua.Views
function zela_games.play_all(sides, ctx)
  local games = play(sides, ctx)
  local whites = games:get(#games).white
  local function number_of(black, white)
    return (black - 1) * whites + white
  end
  return games, views_of(games, number_of, results.of)
end

---@param value any
---@param count integer
---@return boolean
local function is_blueprint(value, count)
  return math.type(value) == "integer" and value >= 1 and value <= count
end

---Checks the pairs that a sampling scheme has given.
---@param given any
---@param count integer blueprints on each side
---@return golua.Pairings
local function read_pairings(given, count)
  if type(given) ~= "table" or given[1] == nil then
    errors.fail("sampling must give nothing, pairs, or a panel for each colour, not %s", errors.show(given))
  end
  local pairings = new_pairings()
  for k, pair in ipairs(given) do
    if type(pair) ~= "table" or not (is_blueprint(pair[1], count) and is_blueprint(pair[2], count)) then
      errors.fail("sampling: pair %d must be { black, white }, each a blueprint from 1 to %d", k, count)
    end
    pairings:add(pair[1], pair[2])
  end
  return pairings
end

---Plays the pairs that a sampling scheme has given.
---@param sides golua.Sides
---@param given any
---@param ctx golua.Context
---@return golua.Games
---@return golua.Views
local function play_pairs(sides, given, ctx)
  local pairings = read_pairings(given, ctx.settings.blueprints)
  local games = play(sides, ctx, pairings)
  local function number_of(black, white)
    return pairings:number_of(black, white)
  end
  return games, views_of(games, number_of, function(_, colour)
    return results.of_pairs(games, colour, pairings.list, ctx.settings.blueprints)
  end)
end

---The view of one side's blueprints against its panel of opponents.
---@param games golua.Games
---@param pairings golua.Pairings
---@param colour golua.Colour
---@param rows integer
---@param columns integer[] the panel, as numbers of the other side's entrants
---@return golua.View
local function panel_view(games, pairings, colour, rows, columns)
  -- This side's entrants after its blueprints are members of the other side's panel, and get no row.
  local view, lost = {}, 0
  view.results = table.move(games:results(colour, columns), 1, rows, 1, {})
  view.scores = table.move(games:scores(colour, columns), 1, rows, 1, {})
  view.opponent_scores = table.move(games:opponent_scores(colour, columns), 1, rows, 1, {})
  for _, row in ipairs(view.results) do
    for _, result in ipairs(row) do
      if result == -1 then
        lost = lost + 1
      end
    end
  end
  view.not_lost = 1 - lost / (rows * #columns)
  function view.game(i, j)
    local number = pairings:number_of(by_colour(colour, i, columns[j]))
    return number and games:get(number).moves
  end
  return view
end

---Plays every blueprint against the panel of opponents that a sampling scheme has given for its colour.
---@param sides golua.Sides
---@param panels table<golua.Colour, golua.Opponents>
---@param ctx golua.Context
---@return golua.Games
---@return golua.Views
local function play_panels(sides, panels, ctx)
  local count, pairings, columns = ctx.settings.blueprints, new_pairings(), {}
  local entrants = { black = { sides.black }, white = { sides.white } }
  for _, colour in ipairs(COLOURS) do
    local opponents, panel = entrants[opponent(colour)], panels[colour]
    if type(panel) ~= "table" or #panel == 0 then
      errors.fail("sampling: %s's panel must be a list of opponents, not %s", colour, errors.show(panel))
    end
    columns[colour] = {}
    for j, member in ipairs(panel) do
      local column = member --[[@as integer]]
      if base.is_agent(member) then
        -- The population is the first item of `opponents`, and stands for entrants 1 to `count`.
        column = count + #opponents
        table.insert(opponents, member)
      elseif not is_blueprint(member, count) then
        local wanted = ("an agent, or a blueprint from 1 to %d"):format(count)
        errors.fail("sampling: opponent %d of %s's panel must be %s, not %s", j, colour, wanted, errors.show(member))
      end
      columns[colour][j] = column
      for own = 1, count do
        pairings:add(by_colour(colour, own, column))
      end
    end
  end
  local games = play(entrants, ctx, pairings)
  return games, function(colour)
    return panel_view(games, pairings, colour, count, columns[colour])
  end
end

---Calls the sampling scheme, and plays the games that it asks for.
---@param sides golua.Sides
---@param previous table<golua.Colour, table> becomes ctx.previous
---@param ctx golua.Context
---@return golua.Games
---@return golua.Views
---@return boolean sampled false if all played all
function zela_games.play_sampled(sides, previous, ctx)
  ctx.previous = previous
  function ctx.play(given)
    local pairings, by_pair = read_pairings(given, ctx.settings.blueprints), {}
    local outcomes = play(sides, ctx, pairings):outcomes()
    for k, pair in ipairs(given) do
      by_pair[k] = outcomes[pairings:number_of(pair[1], pair[2])]
    end
    return by_pair
  end
  local sample = ctx:call "sampling"
  ctx.previous, ctx.play = nil, nil

  local games, views
  if sample == nil then
    games, views = zela_games.play_all(sides, ctx)
  elseif type(sample) == "table" and (sample.black or sample.white) then
    games, views = play_panels(sides, sample, ctx)
  else
    games, views = play_pairs(sides, sample, ctx)
  end
  return games, views, sample ~= nil
end

return zela_games
