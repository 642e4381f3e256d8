-- A match between two agents.
local agents = require "golua.agents"
local arena = require "golua.play.arena"
local books = require "golua.play.match.book"
local cluster = require "golua.play.arena.cluster"
local core = require "golua.internal.core"
local counter = require "golua.play.arena.counter"
local decision = require "golua.play.decision"
local entrants = require "golua.play.entrants"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local limits = require "golua.internal.limits"
local new_openings = require "golua.play.match.openings"
local new_recorder = require "golua.play.match.records"
local new_tally = require "golua.play.match.tally"
local options = require "golua.internal.options"
local source = require "golua.internal.source"

local match = {}

match.options = options.declare {
  game = { type = "any", placeholder = " GAME", help = "such as go:size=13; by default go, or a champion's" },
  games = { type = "integer", min = 1, max = 100000000, help = "how many; by default 100, or all of a book's" },
  seed = { default = 1, type = "integer", help = "fixes the openings and the agents' choices" },
  threads = limits.threads_option,
  opening = { type = "integer", min = 0, max = 1000, help = "random moves that begin a game; 2, or with a book 0" },
  book = { type = "string", placeholder = " FILE", help = "openings to play in turn, with the moves of one on a line" },
  epsilon = { default = 0, min = 0, max = 1, placeholder = " P", help = "the chance that each move is random" },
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
match.options = options.merge(match.options, entrants.options)

local LARGEST_BATCH = 2048

---@param given any
---@return golua.Sprt?
local function read_sprt(given)
  if not given then
    return nil
  elseif given == true then
    given = match.options.sprt.bare
  end
  local bounds = type(given) == "table" and given or { tostring(given):match "^([^,]*),([^,]*)$" }
  local low, high = tonumber(bounds[1] or ""), tonumber(bounds[2] or "")
  if not (low and high and -2000 <= low and low < high and high <= 2000) then
    errors.misuse("sprt must be two rising Elo differences within 2000, such as 0,50, not %s", errors.show(given))
  end
  return { low = low, high = high, llr = 0 }
end

---Reads the book, unless it has been read, and settles the defaults that depend on it.
---@param chosen table checked options
---@return table
function match.complete(chosen)
  local book = chosen.book
  if not book then
    return options.merge({ games = 100, opening = 2 }, chosen)
  elseif type(book) == "string" then
    book = books.read(book)
  end
  return options.merge({ games = #book.lines * (chosen.colour and 1 or 2), opening = 0 }, chosen, { book = book })
end

---A batch of games, from the one numbered `first`. Unless A's side is fixed, each opening is played twice,
---with the colours swapped.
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
    if a_black or chosen.colour then
      starts[#starts + 1] = next_opening()
    end
    pairs[#pairs + 1] = { a_black and 1 or 2, a_black and 2 or 1, #starts }
  end
  return starts, pairs
end

---Plays the match in batches of about a second each. The size of a batch changes no result, because games
---are numbered and are tallied in order. However it stops, `observe` has been given the games that were finished.
---@param sides golua.Agent[]
---@param chosen table from match.complete
---@param observe? fun(result: golua.MatchResult, tally: golua.Tally) after each batch
---@return golua.MatchResult
function match.run(sides, chosen, observe)
  local _ <close> = limits.impose(chosen)
  local start = game.position(chosen.game or agents.default_game(sides))
  if chosen.sgf and not game.kind_of(start).to_sgf then
    errors.misuse("sgf saves only games of Go, not of %s", start:game())
  elseif start:over() then
    errors.misuse("%s is over before it begins", start:spec())
  end
  local about = { a = sides[1].name, b = sides[2].name, game = start:spec(), seed = chosen.seed }
  local tally = new_tally(about, not chosen.colour, read_sprt(chosen.sprt))
  local result, threads = tally.result, chosen.threads or limits.threads()
  local next_opening = new_openings(start, chosen.opening, core.rng(chosen.seed, "openings"), chosen.book)
  local size, save = 4 * cluster.ranks() * cluster.threads(threads), chosen.sgf and new_recorder(chosen.sgf)
  -- If a game cannot be saved, the rest of its batch is still counted before the error is raised.
  local saved, save_problem, save_kind = true, nil, nil

  while result.games < chosen.games and not tally:decided() do
    local began, starts, pairs = core.wall_seconds(), schedule(chosen, result.games + 1, size, next_opening)
    local salvage = { games = {} }
    local ok, games, kind = errors.catch(arena, {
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
      epsilon = chosen.epsilon,
    }, salvage)
    local finished = ok and games or salvage.games
    for k = 1, #finished do
      local played, opening = finished:get(k), starts[pairs[k][3]]
      if played.forfeit and ok and tally:would_note(played) then
        local command = decision.command(played, opening, sides, options.merge(chosen, { number = result.games + 1 }))
        played.forfeit = played.forfeit .. (command and "\nTo replay that decision: " .. command or "")
      end
      tally:add(opening, played)
      if save and saved then
        local black, white = sides[played.black].name, sides[played.white].name
        saved, save_problem, save_kind = errors.catch(save, opening, played, black, white)
      end
      if tally:decided() then
        counter.keep_only(ok and games or {}, k)
        break
      end
    end
    tally:estimate()
    if observe and result.games > 0 then
      observe(result, tally)
    end
    errors.unwrap(ok or tally:decided(), games, kind)
    errors.unwrap(saved, save_problem, save_kind)
    local growth = math.floor(math.min(16, 1 / (core.wall_seconds() - began)))
    size = math.min(LARGEST_BATCH, math.max(1, growth) * size)
  end
  return result
end

---Plays A against B.
---@param a golua.AgentLike
---@param b golua.AgentLike
---@param given? table
---@return golua.MatchResult
function match.play(a, b, given)
  local chosen = match.complete(options.resolve("match", match.options, given))
  return match.run(entrants.load({ a, b }, chosen), chosen)
end

return match
