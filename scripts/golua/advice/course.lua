-- What a run of the multi-agent player is judged on: every adviser's boards for every recorded move.
-- They are too large for a checkpoint, so a resumed run works them out again from the same games.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local games = require "golua.advice.games"
local golua = require "golua"
local panels = require "golua.agents.panel"
local record = require "golua.sgf.record"
local record_files = require "golua.advice.files"
local text = require "golua.internal.text"

local course = {}

---@class golua.Course
---@field panel golua.Advisers
---@field library golua.Library
---@field training integer games. Their lessons come first.
---@field ends integer[] the last lesson of each game, from the 0th
local Course = {}
Course.__index = Course

---By a run's ctx.state.
---@type table<table, golua.Course>
local prepared = setmetatable({}, { __mode = "k" })

---A resumed run looks where the records last were, and then where it is told that they are.
---@param ctx golua.Context
---@return golua.Library
local function find_games(ctx)
  local settings, state = ctx.settings, ctx.state
  if not settings.records then
    return games.make(settings.games, settings)
  end
  for _, paths in ipairs(state.records and { state.records, settings.records } or { settings.records }) do
    local read, library = errors.try(games.read, paths, settings.size)
    if not read and not state.records then
      error(library, 0)
    elseif read and (not state.games or state.games == record_files.combine(library.keys)) then
      state.games, state.records = record_files.combine(library.keys), {}
      for i, path in ipairs(paths) do
        state.records[i] = core.absolute_path(path)
      end
      return library
    end
  end
  local where = table.concat(state.records, ", ")
  return errors.fail("the games that this run began with are no longer those in %s; give records again", where)
end

---@param ctx golua.Context
---@return golua.Course
local function prepare(ctx)
  local settings = ctx.settings
  local self = setmetatable({ panel = panels.convene(settings.advisers, settings.nodes), ends = { [0] = 0 } }, Course)
  if (ctx.state.genes or self.panel.genes) ~= self.panel.genes then
    errors.fail("the advisers now need %d genes, but this run's genomes have %d", self.panel.genes, ctx.state.genes)
  end
  self.library, ctx.state.genes = find_games(ctx), self.panel.genes
  local records, test = games.split(self.library, settings.test_share, settings.seed)
  local origin = settings.records and "Read %s" or "No records were given, so golua's champion played itself in %s"
  ctx:say(origin:format(text.count(#self.library.records, "game")) .. "." .. games.account(self.library))

  self.training = #records
  math.randomseed(settings.seed)
  for number, game in ipairs(table.move(test, 1, #test, #records + 1, records)) do
    record.each_move(game, function(pos, move)
      local _ = move ~= "pass" and self.panel:consult(pos, move, settings.instruction_limit)
    end)
    self.ends[number] = #self.panel.lessons
    if core.interrupted() then
      error("interrupted", 0)
    end
  end
  self.library.records = nil
  return self
end

---@param ctx golua.Context
---@return golua.Course
function course.of(ctx)
  prepared[ctx.state] = prepared[ctx.state] or prepare(ctx)
  return prepared[ctx.state]
end

---@param set "train"|"test"
---@return integer first game
---@return integer last
function Course:games(set)
  return set == "train" and 1 or self.training + 1, set == "train" and self.training or #self.ends
end

---@param set "train"|"test"
---@return integer
function Course:moves(set)
  local first, last = self:games(set)
  return self.ends[last] - self.ends[first - 1]
end

---The share of a set's moves that each list of weights predicts.
---@param weights number[][]
---@param set "train"|"test"
---@param threads integer
---@return number[]
function Course:accuracy(weights, set, threads)
  local first, last = self:games(set)
  local shares = self.panel.lessons:examine(weights, self.ends[first - 1] + 1, self.ends[last], threads)
  for i, hits in ipairs(shares) do
    shares[i] = hits / self:moves(set)
  end
  return shares
end

---A 95% interval for that share. The moves of one game are not independent, so games are the units.
---@param weights number[]
---@param set "train"|"test"
---@return number[]?
function Course:interval(weights, set)
  local first, last = self:games(set)
  local share, mean_length, values = self:accuracy({ weights }, set, 1)[1], self:moves(set) / (last - first + 1), {}
  for game = first, last do
    local hits = self.panel.lessons:examine({ weights }, self.ends[game - 1] + 1, self.ends[game], 1)[1]
    values[#values + 1] = share + (hits - share * (self.ends[game] - self.ends[game - 1])) / mean_length
  end
  return golua.statistics.estimate(values).interval
end

return course
