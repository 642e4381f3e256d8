-- Two populations of players, each evolving against the other (Zela 2013, chapter 5).
local fields = require "golua.coevolve.settings"
local generation = require "golua.coevolve.generation"
local golua = require "golua"
local meetings = require "golua.coevolve.meetings"
local run_settings = require "golua.run.settings"
local sides = require "golua.coevolve.sides"
local terms = require "golua.monitors.terms"
local words = require "golua.coevolve.words"

local COLOURS = { "black", "white" }

---@class golua.Coevolution: { [golua.Colour]: golua.Population }
---@field previous? table<golua.Colour, { population: golua.Population, results: golua.Results }> if it was sampled

---Each side by itself plays one game per blueprint against a fixed opponent (5.8 and 5.13.1).
---@param state golua.Coevolution
---@param ctx golua.Context
---@return table<string, number>
local function pretrain(state, ctx)
  local row, opponent = { games = 0, moves = 0 }, terms.opponent(ctx.settings, "pretrain_opponent")
  for _, colour in ipairs(COLOURS) do
    local side = ctx:side(colour, { crossover = "pretrain_crossover", immigration = "pretrain_immigration" })
    local games, view = meetings.all({ [colour] = state[colour], [golua.opponent(colour)] = opponent }, side)
    local verdict, totals = generation.judge(state[colour], view(colour), "pretrain_fitness", side), games:totals()
    row.games, row.moves = row.games + #games, row.moves + totals.moves
    row[colour .. "_wins"], row[colour .. "_best_score"] = totals[colour], side.scores[1][1]
    generation.breed(state[colour], verdict, side)
    state[colour]:set_fitness(nil) -- scores against one opponent do not carry over into sharing
  end
  return row
end

---@param state golua.Coevolution
---@param ctx golua.Context
---@return table<string, number>
local function step(state, ctx)
  local row, breeders = { games = 0, moves = 0 }, {}
  local games, view, sampled = meetings.sampled(state, state.previous or {}, row, ctx)
  local totals = games:totals()
  row.games, row.moves, row.draws = row.games + #games, row.moves + totals.moves, totals.draws
  state.previous = sampled and {} or nil
  for i, colour in ipairs(COLOURS) do
    local side = ctx:side(colour)
    breeders[i] = sides.judge(state[colour], view(colour), row, side)
    row[colour .. "_wins"] = totals[colour]
    if sampled then
      state.previous[colour] = { population = state[colour]:copy(), results = side.results }
    end
  end
  return sides.finish(state, breeders, row, ctx)
end

---The co-evolution experiment, with new defaults for any of its settings.
---@param defaults? table<string, any>
---@return golua.Experiment
return function(defaults)
  return golua.experiment {
    about = "Co-evolves two populations of game-playing networks (Zela 2013).",
    settings = run_settings.with_defaults(fields, defaults),
    check = function(settings)
      return sides.check(settings, settings.pretrain > 0 and "pretrain_opponent" or nil)
    end,
    start = function(ctx)
      return sides.start(ctx, COLOURS)
    end,
    pretrain = pretrain,
    step = step,
    headline = words.headline,
    summary = words.summary,
  }
end
