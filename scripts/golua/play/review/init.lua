-- Reviews a game of Go: what each move lost, and what would have been better.
local analysis = require "golua.play.analysis"
local game = require "golua.games"
local limits = require "golua.internal.limits"
local losses = require "golua.play.review.losses"
local mistakes = require "golua.play.review.mistakes"
local options = require "golua.internal.options"
local record = require "golua.games.go.sgf.record"

local review = {}

review.options = options.merge(
  analysis.options,
  options.declare {
    visits = { type = "integer", min = 2, max = 1000000000, help = "for each move; 128 up to 9x9, and otherwise 64" },
    threads = limits.threads_option,
  }
)

---Its `win_rate` and `score` are Black's, after the move.
---@class golua.ReviewedMove
---@field move integer its number
---@field colour golua.Colour
---@field node golua.SgfNode
---@field played string
---@field best string
---@field line string[] the beginning of the play that is expected from the best move on
---@field prior number of the move that was played
---@field win_rate number
---@field score? number
---@field hoped golua.Figures with the best move
---@field follows boolean it was made in the position that the move before left
---@field second_look? { best: golua.Figures, played: golua.Figures }[] at each step down the two lines
---@field loss number to the mover: points or, without a score, a share of the chance of winning
---@field mistake? integer its rank, if it is named as one
---@field again? integer[] for such a move, where the same player later missed the same better move

---@class golua.Review
---@field record golua.Record
---@field judge golua.Judge
---@field visits integer
---@field start golua.Figures
---@field moves golua.ReviewedMove[]
---@field worst golua.ReviewedMove[] the mistakes, largest first
---@field length integer the record's moves, of which an interrupted review has fewer
---@field whole? boolean it was run to the end

---The rest of a line has had too few visits to be worth showing.
review.LONGEST_LINE = 8

---@alias golua.ReviewOptions { agent?: golua.AgentLike, visits?: integer, threads?: integer }

---A review that has no moves yet.
---@param played golua.Record
---@param chosen golua.ReviewOptions
---@return golua.Review
function review.new(played, chosen)
  local judge, visits = analysis.judge(chosen.agent, played:position(0)), chosen.visits
  return {
    record = played,
    judge = judge,
    visits = visits or (played.size <= 9 and 128 or 64),
    length = #played:moves(),
  }
end

---@param found golua.Analysis
---@return golua.Figures
local function figures_of(found)
  return { win_rate = found.win_rate, score = found.score }
end

---@param pos golua.Position
---@param move string
---@return golua.Position
local function after(pos, move)
  local copy, colour = pos:copy(), pos:to_play()
  assert(copy:replay(move, colour))
  return analysis.in_play(copy, game.opponent(colour))
end

---Searches again after both the best move and the one that was played. It may then follow the judge's own play down
---both lines, since a judge often sees what is wrong with a line only once it is there.
---@param reviewed golua.Review
---@param one golua.ReviewedMove
---@param threads integer
local function look_again(reviewed, one, threads)
  local start = reviewed.record:position(one.move - 1)
  local best, played = { pos = start, best = one.best }, { pos = start, best = one.played }
  for step = 1, 1 + losses.moves_to_follow(reviewed) do
    local search = { visits = (step == 1 and 2 or 1) * reviewed.visits, threads = threads }
    best = reviewed.judge.analyse(after(best.pos, best.best), search)
    played = reviewed.judge.analyse(after(played.pos, played.best), search)
    one.second_look = one.second_look or {}
    one.second_look[step] = { best = figures_of(best), played = figures_of(played) }
    if not losses.may_hold(reviewed, one) then
      break
    end
  end
end

---Gives each move its loss, and finds the moves to name.
---@param reviewed golua.Review
---@return golua.ReviewedMove[] sure
---@return golua.ReviewedMove[] suspected those that need a second look
local function choose(reviewed)
  losses.assess(reviewed)
  local sure, suspected = {}, {}
  for _, one in ipairs(mistakes.choose(reviewed)) do
    table.insert((reviewed.judge.is_engine or one.second_look) and sure or suspected, one)
  end
  return sure, suspected
end

---Makes what it can of a review that an error has cut short, without asking the judge.
---@param reviewed golua.Review
function review.salvage(reviewed)
  mistakes.name(reviewed, (choose(reviewed)))
end

---Fills in a review.
---@param reviewed golua.Review
---@param chosen golua.ReviewOptions
---@param observe fun(done: integer): boolean? whether to stop after so many moves
---@return golua.Review
function review.run(reviewed, chosen, observe)
  local search = { visits = reviewed.visits, threads = chosen.threads or limits.threads() }
  local moves, stopped = {}, observe(0)
  local found ---@type golua.Analysis of the latest position
  reviewed.moves = moves

  record.each_move(reviewed.record, function(pos, played, node)
    if stopped then
      return
    end
    local one = { move = #moves + 1, colour = pos:to_play(), played = played, node = node }
    -- A record may set up stones, or give one side two moves running.
    local before = analysis.in_play(pos, one.colour)
    one.follows = found ~= nil and found.pos:hash() == before:hash()
    if not one.follows then
      found = reviewed.judge.analyse(before, search)
      reviewed.start = reviewed.start or figures_of(found)
    end
    one.best, one.hoped, one.prior = found.best, figures_of(found), found.priors[played] or 0
    one.line = table.move(found.moves[1].line, 1, review.LONGEST_LINE, 1, {})
    found = reviewed.judge.analyse(after(pos, played), search)
    one.win_rate, one.score, moves[one.move] = found.win_rate, found.score, one
    stopped = observe(one.move)
  end)
  reviewed.start = reviewed.start or figures_of(reviewed.judge.analyse(reviewed.record:position(0), search))

  -- A second look can only lower a loss. That may let another move take its place, which then needs one too.
  local sure, suspected = choose(reviewed)
  while suspected[1] do
    for _, one in ipairs(suspected) do
      look_again(reviewed, one, search.threads)
    end
    sure, suspected = choose(reviewed)
  end
  mistakes.name(reviewed, sure)
  reviewed.whole = #moves == reviewed.length
  return reviewed
end

return review
