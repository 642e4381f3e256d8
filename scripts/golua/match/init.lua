-- A match between two agents.
local agents = require "golua.agent"
local arena = require "golua.arena"
local cluster = require "golua.arena.cluster"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.game"
local machine = require "golua.internal.machine"
local new_archive = require "golua.match.archive"
local new_openings = require "golua.match.openings"
local options = require "golua.internal.options"
local source = require "golua.internal.source"
local statistics = require "golua.match.statistics"

local match = {}

match.options = options.declare {
  game = { type = "any", placeholder = " GAME", help = "such as go:size=13; by default go, or a champion's" },
  games = { default = 100, type = "integer", min = 1, max = 100000000, help = "how many to play" },
  seed = { default = 1, type = "integer", help = "fixes the openings and the agents' choices" },
  threads = machine.threads_option,
  opening = { default = 2, type = "integer", min = 0, max = 1000, help = "random moves that begin each game" },
  move_time = { type = "number", min = 0.001, max = 1000000, help = "seconds for each move; overstepping forfeits" },
  instruction_limit = { default = source.INSTRUCTION_LIMIT, type = "integer", min = 1, help = "for each move in Lua" },
  sgf = { type = "string", placeholder = " DIR", help = "save the games in this folder" },
  colour = { type = "string", choices = { "black", "white" }, help = "fix A's side" },
  sprt = {
    type = "any",
    placeholder = " [LOW,HIGH]",
    bare = "0,50",
    help = "stop once it is clear whether A is LOW or HIGH Elo above B; by default 0,50",
  },
}

local MOST_NOTES, MOST_AT_ONCE = 5, 2048

---From A's side. Forfeited games are in neither the wins and losses nor the rate.
---@class golua.MatchResult
---@field a string
---@field b string
---@field game string
---@field seed integer
---@field games integer
---@field wins integer
---@field losses integer
---@field draws integer
---@field forfeits integer
---@field forfeits_by integer[]
---@field forfeit_notes? string[] the first few
---@field cpu_seconds number[]
---@field mean_margin number in the games that were counted to the end
---@field win_rate? number
---@field win_rate_interval? number[]
---@field elo? number
---@field elo_interval? number[]
---@field sprt? golua.Sprt

---@alias golua.Sprt { low: number, high: number, llr: number, accepted?: "H0"|"H1" }

---@param given any
---@return golua.Sprt?
local function read_sprt(given)
  if not given then
    return nil
  end
  given = given == true and match.options.sprt.bare or given
  local bounds = type(given) == "table" and given or { tostring(given):match "^([^,]*),([^,]*)$" }
  local low, high = tonumber(bounds[1] or ""), tonumber(bounds[2] or "")
  if not (low and high and -2000 <= low and low < high and high <= 2000) then
    errors.misuse("sprt must be two rising Elo differences within 2000, such as 0,50, not %s", errors.show(given))
  end
  return { low = low, high = high, llr = 0 }
end

---@class golua.Tally
---@field result golua.MatchResult
---@field margins number
---@field counted integer

---@param tally golua.Tally
---@param played golua.PlayedGame
local function count(tally, played)
  local result = tally.result
  local own, other = "black", "white"
  if played.black ~= 1 then
    own, other = other, own
  end
  result.games = result.games + 1
  result.cpu_seconds = { result.cpu_seconds[1] + played.seconds[own], result.cpu_seconds[2] + played.seconds[other] }
  if played.forfeit then
    local offender, notes = played.winner == own and 2 or 1, result.forfeit_notes or {}
    result.forfeits, result.forfeits_by[offender] = result.forfeits + 1, result.forfeits_by[offender] + 1
    notes[#notes + 1] = result.forfeits_by[offender] <= MOST_NOTES and played.forfeit or nil
    result.forfeit_notes = notes
    return
  end
  local kind = played.winner == own and "wins" or played.winner and "losses" or "draws"
  result[kind] = result[kind] + 1
  if not played.resigned then
    tally.margins, tally.counted = tally.margins + played.points[own] - played.points[other], tally.counted + 1
    result.mean_margin = tally.margins / tally.counted
  end
end

---@param result golua.MatchResult
local function add_statistics(result)
  local points, games = result.wins + result.draws / 2, result.games - result.forfeits
  if games == 0 then
    return
  end
  local low, high = statistics.interval(points, games)
  result.win_rate, result.win_rate_interval = points / games, { low, high }
  result.elo, result.elo_interval = statistics.elo(points / games), { statistics.elo(low), statistics.elo(high) }
  if result.sprt then
    result.sprt.llr, result.sprt.accepted = statistics.sprt(points, games, result.sprt.low, result.sprt.high)
  end
end

---The games from `first` on: an opening serves two, with colours swapped, unless A's side is fixed.
---@param chosen table
---@param first integer
---@param size integer
---@param next_opening fun(): golua.Position
---@return golua.Position[] starts
---@return integer[][] pairs
local function schedule(chosen, first, size, next_opening)
  local starts, pairs = {}, {}
  for number = first, math.min(chosen.games, first + size - 1) do
    local a_black = chosen.colour == "black" or (not chosen.colour and number % 2 == 1)
    starts[#starts + 1] = (a_black or chosen.colour) and next_opening() or nil
    pairs[#pairs + 1] = { a_black and 1 or 2, a_black and 2 or 1, #starts }
  end
  return starts, pairs
end

---Plays in batches of about a second. Their sizes change no result: games are numbered, and tallied
---in order.
---@param sides golua.Agent[]
---@param chosen table checked options
---@param observe? fun(result: golua.MatchResult) after each batch
---@return golua.MatchResult
function match.run(sides, chosen, observe)
  local start = game.position(chosen.game or agents.default_game(sides))
  if chosen.sgf and start:game() ~= "go" then
    errors.misuse("sgf saves only games of Go, not of %s", start:game())
  elseif start:over() then
    errors.misuse("%s is over before it begins", start:spec())
  end
  local result = { a = sides[1].name, b = sides[2].name, game = start:spec(), seed = chosen.seed }
  result = options.merge(result, { games = 0, wins = 0, losses = 0, draws = 0, forfeits = 0, mean_margin = 0 })
  result.forfeits_by, result.cpu_seconds, result.sprt = { 0, 0 }, { 0, 0 }, read_sprt(chosen.sprt)
  local tally, threads = { result = result, margins = 0, counted = 0 }, chosen.threads or machine.threads()
  local next_opening = new_openings(start, chosen.opening, core.rng(chosen.seed, "openings"))
  local save, size = chosen.sgf and new_archive(chosen.sgf), 4 * cluster.ranks() * cluster.threads(threads)

  while result.games < chosen.games and not (result.sprt and result.sprt.accepted) do
    local began, starts, pairs = core.wall_seconds(), schedule(chosen, result.games + 1, size, next_opening)
    local games = arena {
      black = sides,
      white = sides,
      game = starts,
      pairs = pairs,
      first = result.games + 1,
      seed = chosen.seed,
      threads = threads,
      forfeits = true,
      timed = true,
      move_time = chosen.move_time,
      instruction_limit = chosen.instruction_limit,
    }
    for k = 1, #games do
      local played = games:get(k)
      count(tally, played)
      if save then
        save(starts[pairs[k][3]], played, sides[played.black].name, sides[played.white].name)
      end
      if result.sprt and result.games % 2 == 0 then
        add_statistics(result)
        if result.sprt.accepted then
          break
        end
      end
    end
    add_statistics(result)
    if observe then
      observe(result)
    end
    size = core.wall_seconds() - began < 0.5 and size < MOST_AT_ONCE and 2 * size or size
  end
  return result
end

---Plays A against B.
---@param a golua.AgentLike
---@param b golua.AgentLike
---@param given? table
---@return golua.MatchResult
function match.play(a, b, given)
  local chosen = options.resolve("match", match.options, given)
  return match.run({ agents.new(a), agents.new(b) }, chosen)
end

return match
