-- One generation's games of self-play.
local core = require "golua.internal.core"
local dispatch = require("golua.play.arena.dispatch").run
local games = require "golua.games"
local repeatable = require "golua.internal.repeatable"
local spec = require "golua.internal.spec"

local self_play = {}

---A game's starting position under other rules.
---@param start golua.Position
---@param variant string those rules as a spec has them, such as ":komi=5.5"; "" for the game's own
---@return golua.Position
function self_play.start_of(start, variant)
  if variant == "" then
    return start
  end
  local _, changes = spec.parse("game" .. variant)
  return games.new(start:spec(), changes)
end

---Some games have other rules, so that the network can play under those too.
---@param ctx golua.Context
---@return string[] variants one for each game
local function draw_variants(ctx)
  local settings, rng, variants = ctx.settings, ctx.rng:branch "variants", {}
  local vary = games.kind_of(settings.game).variant
  for i = 1, settings.games do
    variants[i] = ""
    if vary and rng:float() < settings.variety then
      variants[i] = spec.format("", vary(settings.game, rng))
    end
  end
  return variants
end

---@param player golua.Agent a model that the arena can play
---@param ctx golua.Context
---@return golua.Episode[]
---@return table<string, number> metrics
function self_play.play(player, ctx)
  local settings, variants, starts = ctx.settings, draw_variants(ctx), {}
  for i, variant in ipairs(variants) do
    starts[i] = self_play.start_of(settings.game, variant)
    if player.players.family:misfit(starts[i]) then
      variants[i], starts[i] = "", settings.game
    end
  end
  local job = { job = "self_play", players = player.players, starts = starts, threads = settings.threads }
  job.rng = ctx.rng:branch "games"
  for name in repeatable.pairs(core.self_play_options) do
    job[name] = settings[name]
  end
  local episodes = dispatch(job) --[[@as golua.Episode[] ]]

  local row = { games = #episodes, moves = 0, examples = 0, black_wins = 0, white_wins = 0, draws = 0 }
  local BY_RESULT = { [1] = "black_wins", [0] = "draws", [-1] = "white_wins" }
  for i, episode in ipairs(episodes) do
    episode.variant = variants[i]
    row.moves, row.examples = row.moves + #episode.values, row.examples + episode.examples
    row[BY_RESULT[episode.result]] = row[BY_RESULT[episode.result]] + 1
  end
  return episodes, row
end

return self_play
