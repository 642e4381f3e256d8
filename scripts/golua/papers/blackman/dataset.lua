-- The training and test examples of a run. An example is a recorded move, with every adviser's boards for the
-- position before it. The examples are too large for a checkpoint, so a resumed run computes them again from
-- the same games.
local core = require "golua.internal.core"
local corpora = require "golua.papers.blackman.corpus"
local errors = require "golua.internal.errors"
local panels = require "golua.models.advisers.panel"
local record = require "golua.games.go.sgf.record"
local record_files = require "golua.papers.blackman.files"
local sgf = require "golua.games.go.sgf"
local statistics = require "golua.internal.statistics"
local stored_games = require "golua.papers.blackman.migrate"
local text = require "golua.internal.text"

local datasets = {}

---Games are numbered from 1, with the training games first. Examples are numbered in the same order.
---@class golua.Dataset
---@field panel golua.Panel which holds the examples
---@field corpus golua.Corpus
---@field training_games integer
---@field last_example integer[] of each game; it is 0 for game 0
local Dataset = {}
Dataset.__index = Dataset

---Each run's dataset, keyed by the run's ctx.state.
---@type table<table, golua.Dataset>
local cache = setmetatable({}, { __mode = "k" })

---Keeps in ctx.state where a run's records are, and a checksum of their games.
---@param state table
---@param paths string[]
---@param corpus golua.Corpus
local function remember_records(state, paths, corpus)
  state.games, state.records = record_files.combine(corpus.keys), {}
  for i, path in ipairs(paths) do
    state.records[i] = core.absolute_path(path)
  end
end

---A resumed run must find the games that it began with. It looks where they last were, and then where the
---setting `records` says that they are.
---@param ctx golua.Context
---@return golua.Corpus
local function load_corpus(ctx)
  local settings, state = ctx.settings, ctx.state
  ---@param path string
  ---@return golua.RecordSeries
  local function games_in(path)
    return sgf.games(path, { charset = settings.charset })
  end
  if not settings.records then
    return corpora.generate(settings.games, settings)
  elseif not state.records then
    local corpus = corpora.read(settings.records, settings.size, games_in)
    remember_records(state, settings.records, corpus)
    return corpus
  end
  for _, paths in ipairs { state.records, settings.records } do
    for _, open in ipairs { games_in, stored_games } do
      local readable, corpus = errors.try(corpora.read, paths, settings.size, open)
      if readable and record_files.combine(corpus.keys) == state.games then
        remember_records(state, paths, corpus)
        return corpus
      end
    end
  end
  local where = table.concat(state.records, ", ")
  return errors.fail("the games that this run began with are no longer those in %s; give records again", where)
end

---@param ctx golua.Context
---@return golua.Dataset
local function build(ctx)
  local settings, state = ctx.settings, ctx.state
  local panel = panels.new(settings.advisers, settings.nodes)
  if state.genes and state.genes ~= panel.genes then
    errors.fail("the advisers now need %d genes, but this run's genomes have %d", panel.genes, state.genes)
  end
  local corpus = load_corpus(ctx)
  state.genes = panel.genes
  local training, test = corpora.split(corpus, settings.test_share, settings.seed)
  local origin = settings.records and "Read %s" or "No records were given, so golua's champion played itself in %s"
  ctx:say(origin:format(text.count(#corpus.records, "game")) .. "." .. corpora.describe_left_out(corpus))

  local last_example = { [0] = 0 }
  math.randomseed(settings.seed) -- An adviser that calls math.random must give the same boards on resuming.
  for _, set in ipairs { training, test } do
    for _, game in ipairs(set) do
      record.each_move(game, function(pos, move)
        if move ~= "pass" then
          panel:add_example(pos, move, settings.instruction_limit)
        end
      end)
      last_example[#last_example + 1] = #panel.examples
      if core.interrupted() then
        errors.interrupt()
      end
    end
  end
  corpus.records = nil -- They are large, and only the list of what was left out is needed from here on.
  local dataset = { panel = panel, corpus = corpus, training_games = #training, last_example = last_example }
  return setmetatable(dataset, Dataset)
end

---The dataset of this ctx's run, which is built when it is first wanted.
---@param ctx golua.Context
---@return golua.Dataset
function datasets.of(ctx)
  cache[ctx.state] = cache[ctx.state] or build(ctx)
  return cache[ctx.state]
end

---The numbers of a set's first and last games.
---@param set "train"|"test"
---@return integer first
---@return integer last
function Dataset:games(set)
  if set == "train" then
    return 1, self.training_games
  end
  return self.training_games + 1, #self.last_example
end

---How many examples a set has.
---@param set "train"|"test"
---@return integer
function Dataset:moves(set)
  local first, last = self:games(set)
  return self.last_example[last] - self.last_example[first - 1]
end

---How many of the moves in games `first` to `last` each list of weights predicts.
---@private
---@param weights number[][]
---@param first integer
---@param last integer
---@param threads integer
---@return integer[]
function Dataset:hits(weights, first, last, threads)
  return self.panel.examples:count_hits(weights, self.last_example[first - 1] + 1, self.last_example[last], threads)
end

---The share of a set's moves that each list of weights predicts.
---@param weights number[][]
---@param set "train"|"test"
---@param threads integer
---@return number[]
function Dataset:accuracy(weights, set, threads)
  local first, last = self:games(set)
  local shares = {}
  for i, hits in ipairs(self:hits(weights, first, last, threads)) do
    shares[i] = hits / self:moves(set)
  end
  return shares
end

---A 95% interval for that accuracy. The moves of one game are not independent, so each game gives one value:
---its term in the linearised ratio of hits to moves.
---@param weights number[]
---@param set "train"|"test"
---@return number[]?
function Dataset:interval(weights, set)
  local first, last = self:games(set)
  local accuracy = self:accuracy({ weights }, set, 1)[1]
  local mean_length, values = self:moves(set) / (last - first + 1), {}
  for game = first, last do
    local hits = self:hits({ weights }, game, game, 1)[1]
    local length = self.last_example[game] - self.last_example[game - 1]
    values[#values + 1] = accuracy + (hits - accuracy * length) / mean_length
  end
  return statistics.estimate(values).interval
end

return datasets
