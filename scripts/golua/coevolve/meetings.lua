-- Playing a generation's games, as its sampling scheme directs.
local base = require "golua.agents.base"
local errors = require "golua.internal.errors"
local golua = require "golua"
local terms = require "golua.monitors.terms"

local meetings = {}

local COLOURS = { "black", "white" }

---One side's games: a row for each of its blueprints, and a column for each opponent.
---@class golua.View
---@field results golua.Results
---@field scores (number|false)[][]
---@field opponent_scores (number|false)[][]
---@field not_lost number
---@field game fun(i: integer, j: integer): string[]?

---@param sides table<golua.Colour, golua.Side>
---@param ctx golua.Context
---@param pairs? integer[][]
---@return golua.Games
local function play(sides, ctx, pairs)
  return golua.arena {
    game = terms.game(ctx.settings),
    black = sides.black,
    white = sides.white,
    pairs = pairs,
    seed = ctx.rng:branch "games",
    threads = ctx.settings.threads,
    spare_eyes = ctx.settings.spare_eyes,
    instruction_limit = ctx.settings.instruction_limit,
  }
end

---@param games golua.Games
---@param colour golua.Colour
---@param number_of fun(black: integer, white: integer): integer? which game two entrants played
---@return golua.View
local function view_of(games, colour, number_of)
  return {
    results = games:results(colour),
    scores = games:scores(colour),
    opponent_scores = games:opponent_scores(colour),
    not_lost = 1 - games:totals()[golua.opponent(colour)] / #games,
    game = function(i, j)
      local number = number_of(colour == "black" and i or j, colour == "black" and j or i)
      return number and games:get(number).moves
    end,
  }
end

---All of Black's entrants against all of White's.
---@param sides table<golua.Colour, golua.Side>
---@param ctx golua.Context
---@return golua.Games
---@return fun(colour: golua.Colour): golua.View
function meetings.all(sides, ctx)
  local games = play(sides, ctx)
  local whites = games:get(#games).white
  return games, function(colour)
    return view_of(games, colour, function(black, white)
      return (black - 1) * whites + white
    end)
  end
end

---A list of games in which none comes twice, since networks would only play it the same way again.
---@class golua.Card
---@field pairs integer[][]
---@field numbers table<integer, integer>
local Card = {}
Card.__index = Card

---@return golua.Card
local function new_card()
  return setmetatable({ pairs = {}, numbers = {} }, Card)
end

---@param black integer
---@param white integer
---@return integer?
function Card:number_of(black, white)
  return self.numbers[black << 32 | white]
end

---@param black integer
---@param white integer
function Card:add(black, white)
  if not self:number_of(black, white) then
    self.pairs[#self.pairs + 1] = { black, white }
    self.numbers[black << 32 | white] = #self.pairs
  end
end

---@param games golua.Games
---@param colour golua.Colour
---@return golua.View
function Card:view(games, colour)
  return view_of(games, colour, function(black, white)
    return self:number_of(black, white)
  end)
end

---@param value any
---@param count integer
---@return boolean
local function is_blueprint(value, count)
  return math.type(value) == "integer" and value >= 1 and value <= count
end

---@param pairs any
---@param count integer
---@return golua.Card
local function card_of(pairs, count)
  local card = new_card()
  for k, pair in ipairs(type(pairs) == "table" and pairs or {}) do
    if type(pair) ~= "table" or not (is_blueprint(pair[1], count) and is_blueprint(pair[2], count)) then
      errors.fail("sampling: pair %d must be { black, white }, each a blueprint from 1 to %d", k, count)
    end
    card:add(pair[1], pair[2])
  end
  return card.pairs[1] and card
    or errors.fail("sampling must give nothing, pairs, or a panel for each colour, not %s", errors.show(pairs))
end

---A view of one side's blueprints against its panel.
---@param games golua.Games
---@param colour golua.Colour
---@param rows integer
---@param columns integer[]
---@return golua.View
function Card:panel_view(games, colour, rows, columns)
  local view, lost = {}, 0
  for _, name in ipairs { "results", "scores", "opponent_scores" } do
    view[name] = table.move(games[name](games, colour, columns), 1, rows, 1, {})
  end
  for _, row in ipairs(view.results) do
    for _, result in ipairs(row) do
      lost = lost + (result == -1 and 1 or 0)
    end
  end
  view.not_lost = 1 - lost / (rows * #columns)
  function view.game(i, j)
    local number = colour == "black" and self:number_of(i, columns[j]) or self:number_of(columns[j], i)
    return number and games:get(number).moves
  end
  return view
end

---@param sides golua.Sides
---@param panels table<golua.Colour, golua.Panel>
---@param ctx golua.Context
---@return golua.Games
---@return fun(colour: golua.Colour): golua.View
local function play_panels(sides, panels, ctx)
  local count, card, columns = ctx.settings.blueprints, new_card(), {}
  local entrants = { black = { sides.black }, white = { sides.white } }
  for _, colour in ipairs(COLOURS) do
    local opponents, panel = entrants[golua.opponent(colour)], panels[colour]
    if type(panel) ~= "table" or #panel == 0 then
      errors.fail("sampling: %s's panel must be a list of opponents, not %s", colour, errors.show(panel))
    end
    columns[colour] = {}
    for j, member in ipairs(panel) do
      local column = member --[[@as integer]]
      if base.is_agent(member) then
        column = count + #opponents
        table.insert(opponents, member)
      elseif not is_blueprint(member, count) then
        local wanted = ("an agent, or a blueprint from 1 to %d"):format(count)
        errors.fail("sampling: opponent %d of %s's panel must be %s, not %s", j, colour, wanted, errors.show(member))
      end
      columns[colour][j] = column
      for own = 1, count do
        card:add(colour == "black" and own or column, colour == "black" and column or own)
      end
    end
  end
  local games = play(entrants, ctx, card.pairs)
  return games, function(colour)
    return card:panel_view(games, colour, count, columns[colour])
  end
end

---Asks the sampling scheme, and plays what it asks for.
---@param sides golua.Sides
---@param previous table<golua.Colour, table>
---@param row { games: integer, moves: integer } gains the games that the scheme plays for itself
---@param ctx golua.Context
---@return golua.Games
---@return fun(colour: golua.Colour): golua.View
---@return boolean sampled
function meetings.sampled(sides, previous, row, ctx)
  local count = ctx.settings.blueprints
  ctx.previous = previous
  function ctx.play(pairs)
    local card, results = card_of(pairs, count), {}
    local games = play(sides, ctx, card.pairs)
    local outcomes = games:outcomes()
    row.games, row.moves = row.games + #games, row.moves + games:totals().moves
    for k, pair in ipairs(pairs) do
      results[k] = outcomes[card:number_of(pair[1], pair[2])]
    end
    return results
  end
  local plan = ctx:call "sampling"
  ctx.previous, ctx.play = nil, nil
  if plan == nil then
    local games, view = meetings.all(sides, ctx)
    return games, view, false
  elseif type(plan) == "table" and (plan.black or plan.white) then
    local games, view = play_panels(sides, plan, ctx)
    return games, view, true
  end
  local card = card_of(plan, count)
  local games = play(sides, ctx, card.pairs)
  return games, function(colour)
    return card:view(games, colour)
  end, true
end

return meetings
