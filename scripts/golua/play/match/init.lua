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
local new_tally = require "golua.play.match.tally"
local options = require "golua.internal.options"
local source = require "golua.internal.source"
local with_hint = require "golua.play.hints"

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

---The position from which the games begin. Raises if they cannot be played as the options ask.
---@param chosen table from match.complete
---@param players golua.Agent[]
---@return golua.Position
function match.start(chosen, players)
  local start = game.position(chosen.game or agents.default_game(players))
  if chosen.sgf and not game.kind_of(start).to_sgf then
    errors.misuse("sgf saves only games of Go, not of %s", start:game())
  elseif start:over() then
    errors.misuse("%s is over before it begins", start:spec())
  elseif chosen.book then
    chosen.book:check(start)
  end
  read_sprt(chosen.sprt)
  return start
end

---A game as a match keeps it. Only its first two, and each side's first few forfeits, keep their moves and reasons.
---@class golua.KeptGame: golua.PlayedGame
---@field number integer in its match
---@field digest integer
---@field opening string[] the moves that were given before `moves`
---@field seed integer its match's
---@field pair integer[] in a tournament, the numbers of the entrants whom `black` and `white` number as 1 and 2

---What the caller has to do with a match.
---@class golua.MatchHooks
---@field journal golua.Journal
---@field number integer the match's there
---@field ends fun(played: golua.KeptGame): boolean is given each game, and says whether that is to be the last
---@field observe fun(tally: golua.Tally) after each batch

---@class golua.Match: golua.MatchHooks
---@field sides golua.Agent[]
---@field chosen table
---@field tally golua.Tally
---@field ended boolean before its last game
local Match = {}
Match.__index = Match

---@param played golua.KeptGame
function Match:count(played)
  self.tally:add(played)
  self.ended = self.ends(played) or self.tally:decided()
end

---@param played golua.PlayedGame
---@param opening golua.Position
---@return golua.KeptGame
function Match:keep(played, opening)
  local number = self.tally.result.games + 1
  local kept = options.merge(played, { number = number, digest = self.tally.digest(opening, played) })
  local is_noted = played.forfeit and self.tally:would_note(played)
  if is_noted then
    local hint = played.fault == "failure" and self.sides[3 - played[played.winner]].hint or nil
    local command = decision.command(played, opening, self.sides, options.merge(self.chosen, { number = number }))
    kept.forfeit = with_hint(played.forfeit, hint)
    kept.forfeit = kept.forfeit .. (command and "\nTo replay that decision: " .. command or "")
  end
  if is_noted or number <= 2 then
    kept.opening = table.move(opening:history(), self.chosen.game:move_count() + 1, opening:move_count(), 1, {})
  else
    kept.moves, kept.forfeit = nil, played.forfeit and ""
  end
  return kept
end

---Counts the games that the journal has. The first of a pair is played again, unless it was the last of all.
---@return integer how many openings they have used
function Match:recall()
  local paired, stored, game_numbered = not self.chosen.colour, self.journal:recall(self.number)
  if paired and stored < self.chosen.games then
    stored = stored - stored % 2
  end
  while self.tally.result.games < stored and not self.ended do
    self:count(game_numbered(self.tally.result.games + 1))
  end
  local count, recorder = self.tally.result.games, self.journal.records
  if recorder then
    recorder.number = recorder.number + count
  end
  return paired and (count + 1) // 2 or count
end

---Plays some games. However that ends, those that were finished are counted and observed.
---@param size integer
---@param next_opening fun(): golua.Position
function Match:play_batch(size, next_opening)
  local chosen, sides, first, salvage = self.chosen, self.sides, self.tally.result.games + 1, { games = {} }
  local starts, pairs = schedule(chosen, first, size, next_opening)
  local ok, games, kind = errors.catch(arena, {
    black = sides,
    white = sides,
    game = starts,
    pairs = pairs,
    first = first,
    seed = chosen.seed,
    threads = chosen.threads,
    forfeits = true,
    timed = true,
    move_time = chosen.move_time,
    epsilon = chosen.epsilon,
  }, salvage)
  local finished, recorder, kept = ok and games or salvage.games, self.journal.records, {}
  -- If a game cannot be saved, the rest of its batch is still counted before the error is raised.
  local saved = { true }
  for k = 1, #finished do
    local played, opening = finished:get(k), starts[pairs[k][3]]
    kept[k] = self:keep(played, opening)
    self:count(kept[k])
    if recorder and saved[1] then
      local black, white = sides[played.black].name, sides[played.white].name
      saved = { errors.catch(recorder.save, recorder, opening, played, black, white) }
    end
    if self.ended then
      counter.keep_only(ok and games or {}, k)
      break
    end
  end
  if saved[1] then
    saved = { errors.catch(self.journal.add, self.journal, self.number, kept) }
  end
  self:show()
  errors.unwrap(ok or self.ended, games, kind)
  errors.unwrap(table.unpack(saved))
end

function Match:show()
  self.tally:estimate()
  if self.tally.result.games > 0 then
    self.observe(self.tally)
  end
end

---Plays the match in batches of about a second each. The size of a batch changes no result, because games are numbered
---and are tallied in order.
---@param sides golua.Agent[]
---@param chosen table from match.complete, with the game from match.start
---@param hooks golua.MatchHooks
function match.run(sides, chosen, hooks)
  local about = { a = sides[1].name, b = sides[2].name, game = chosen.game:spec(), seed = chosen.seed }
  local tally = new_tally(about, not chosen.colour, read_sprt(chosen.sprt))
  local self =
    setmetatable(options.merge(hooks, { sides = sides, chosen = chosen, tally = tally, ended = false }), Match)
  local used, next_opening = self:recall(), nil
  local size = 2 * cluster.ranks() * cluster.threads(chosen.threads or limits.threads())
  self:show()
  while tally.result.games < chosen.games and not self.ended do
    if not next_opening then
      next_opening = new_openings(chosen.game, chosen.opening, core.rng(chosen.seed, "openings"), chosen.book)
      for _ = 1, used do
        next_opening()
      end
    end
    local began = core.wall_seconds()
    self:play_batch(size, next_opening)
    local growth = math.floor(math.min(16, 1 / (core.wall_seconds() - began)))
    size = math.min(LARGEST_BATCH, math.max(1, growth) * size)
  end
end

return match
