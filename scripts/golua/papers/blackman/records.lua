-- The games that a run of advisers learns from: the user's records, or else games that golua plays itself.
local arena = require "golua.play.arena"
local core = require "golua.internal.core"
local corpora = require "golua.games.go.sgf.corpus"
local errors = require "golua.internal.errors"
local games = require "golua.games"
local migrate = require "golua.migrate"
local sgf = require "golua.games.go.sgf"
local text = require "golua.internal.text"

---Games of the champion against itself, at a temperature that varies them. Each game is cut short before the
---last points are filled in, because people do not play that stage out.
---@param settings table
---@return golua.Corpus
local function generate(settings)
  local start, player, pairings = games.new("go", { size = settings.size }), "champion:temperature=0.5", {}
  for k = 1, settings.games do
    pairings[k] = { 1, 1 }
  end
  local played = arena {
    game = start,
    black = player,
    white = player,
    pairs = pairings,
    seed = core.rng(settings.seed, "games"),
    threads = settings.threads,
  }
  local corpus, most_moves = corpora.new(settings.size), 0.6 * settings.size * settings.size
  for k = 1, settings.games do
    local pos = start:copy()
    for number, move in ipairs(played:get(k).moves) do
      if number <= most_moves then
        pos:play(move)
      end
    end
    corpus:add(sgf.record(pos), "game " .. k)
  end
  return corpus
end

---A resumed run must find the games that it began with. It looks where they last were, and then where the
---setting `records` says that they are.
---@param settings table
---@param state { games?: string, records?: string[] } keeps a checksum of the games, and where they were
---@return golua.Corpus
---@return string[]? paths
local function find(settings, state)
  ---@param path string
  ---@return golua.RecordSeries
  local function read_records(path)
    return sgf.games(path, { charset = settings.charset })
  end
  if not state.records then
    return corpora.read(settings.records, settings.size, read_records), settings.records
  end
  for _, paths in ipairs { state.records, settings.records } do
    for _, open in ipairs { read_records, migrate.read_records } do
      local readable, corpus = errors.try(corpora.read, paths, settings.size, open)
      if readable and corpora.combine(corpus.keys) == state.games then
        return corpus, paths
      end
    end
  end
  local where = table.concat(state.records, ", ")
  return errors.fail("the games that this run began with are no longer those in %s; give records again", where)
end

---@param ctx golua.Context
---@return golua.Corpus
return function(ctx)
  if not ctx.settings.records then
    local corpus = generate(ctx.settings)
    local count = text.count(#corpus.records, "game")
    ctx:say(("No records were given, so golua's champion played itself in %s."):format(count))
    return corpus
  end
  local corpus, paths = find(ctx.settings, ctx.state)
  ctx.state.games, ctx.state.records = corpora.combine(corpus.keys), {}
  for i, path in ipairs(assert(paths)) do
    ctx.state.records[i] = core.absolute_path(path)
  end
  ctx:say(("Read %s.%s"):format(text.count(#corpus.records, "game"), corpus:describe_left_out()))
  return corpus
end
