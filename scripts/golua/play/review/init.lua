-- Reviews a game of Go: what each move lost, and what would have been better.
local analysis = require "golua.play.analysis"
local boards = require "golua.play.page.board"
local limits = require "golua.internal.limits"
local options = require "golua.internal.options"
local record = require "golua.games.go.sgf.record"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local review = {}

review.options = options.merge(
  analysis.options,
  options.declare {
    visits = { type = "integer", min = 2, max = 2000000000, help = "for each move; 256 up to 9x9, and otherwise 128" },
    threads = limits.threads_option,
  }
)

---@class golua.ReviewedMove
---@field move integer its number
---@field colour golua.Colour
---@field played string
---@field best string
---@field line string[] the beginning of the play that is expected from the best move on
---@field win_rate number Black's, after the move
---@field score number Black's lead, after the move
---@field loss number in points, to the mover
---@field again? integer[] if it is among the worst, the later moves that overlooked the same thing
---@field changes golua.BoardChanges to the board; a position would hold the whole game so far
---@field node golua.SgfNode

---@class golua.Review
---@field record golua.Record
---@field moves golua.ReviewedMove[]
---@field worst golua.ReviewedMove[] the mistakes, worst first
---@field start { win_rate: number, score: number, changes: golua.BoardChanges }
---@field length integer the record's moves, of which an interrupted review has fewer

---A smaller loss is within the search's own noise.
local LEAST_MISTAKE, MOST_MISTAKES = 1.5, 10

---The rest of a line has had too few visits to be worth showing.
local LONGEST_LINE = 8

---Whether two mistakes overlooked the same thing: one's better move comes early in the other's better line.
---@param a golua.ReviewedMove
---@param b golua.ReviewedMove
---@return boolean
local function same_oversight(a, b)
  for i = 1, 4 do
    if a.best == b.line[i] or a.line[i] == b.best then
      return true
    end
  end
  return false
end

---While both players overlook a move, each of their moves loses points. Such mistakes are named once, at the first
---that cost at least half as much as the worst of them.
---@param moves golua.ReviewedMove[]
---@return golua.ReviewedMove[]
local function worst_of(moves)
  local mistakes, named, worst = {}, {}, {}
  for _, one in ipairs(moves) do
    if one.loss >= LEAST_MISTAKE then
      mistakes[#mistakes + 1] = one
    end
  end
  local by_loss = table.move(mistakes, 1, #mistakes, 1, {})
  repeatable.sort(by_loss, function(a, b)
    return a.loss > b.loss
  end)
  for _, gravest in ipairs(by_loss) do
    local first, is_new = nil, not named[gravest]
    for _, one in ipairs(is_new and mistakes or {}) do
      if not named[one] and same_oversight(one, gravest) then
        named[one] = true
        if first then
          table.insert(first.again, one.move)
        elseif 2 * one.loss >= gravest.loss then
          first, one.again = one, {}
        end
      end
    end
    worst[#worst + 1] = first
  end
  repeatable.sort(worst, function(a, b)
    return a.loss > b.loss
  end)
  return table.move(worst, 1, MOST_MISTAKES, 1, {})
end

---@alias golua.ReviewObserver fun(done: integer, total: integer, so_far: fun(): golua.Review)

---A move's loss is the expected score after the best move, less that after the move that was played.
---@param game golua.Record
---@param chosen { agent?: golua.AgentLike, visits?: integer, threads?: integer }
---@param observe golua.ReviewObserver
---@return golua.Review
function review.run(game, chosen, observe)
  local analyse, moves, length = analysis.new(chosen.agent), {}, #game:moves()
  local visits = chosen.visits or (game.size <= 9 and 256 or 128)
  local search = { visits = visits, threads = chosen.threads or limits.threads() }
  local changes_in = boards.follower(game:position(0):points())
  local found, analysed, start

  ---@return golua.Review
  local function so_far()
    return { record = game, moves = moves, worst = worst_of(moves), start = start, length = length }
  end

  ---@param pos golua.Position
  local function study(pos)
    found, analysed = analyse(pos, search), pos:hash()
    start = start or { win_rate = found.win_rate, score = found.score, changes = changes_in(pos) }
  end

  observe(0, length, so_far)
  record.each_move(game, function(pos, played, node)
    -- A record may set up stones, or give one side two moves running, or go on after two passes.
    if pos:hash() ~= analysed then
      study(pos)
    end
    local best, colour = found.moves[1], pos:to_play()
    local one = { move = #moves + 1, colour = colour, played = played, node = node, best = best.move }
    one.line = table.move(best.line, 1, LONGEST_LINE, 1, {})
    assert(pos:replay(played, colour))
    study(pos)
    one.win_rate, one.score, one.changes, one.loss = found.win_rate, found.score, changes_in(pos), 0
    pos:undo()
    if played ~= one.best then
      one.loss = math.max(0, (colour == "black" and 1 or -1) * (best.score - found.score))
    end
    moves[one.move] = one
    observe(one.move, length, so_far)
  end)
  if not start then
    study(game:position())
  end
  return so_far()
end

---Such as "Black E5".
---@param one golua.ReviewedMove
---@return string
function review.name(one)
  return ("%s %s"):format(text.capitalise(one.colour), one.played)
end

local MOST_REPEATS = 4

---The better line of one of the worst mistakes, and where that was overlooked again.
---@param one golua.ReviewedMove
---@return string
function review.advice(one)
  local line = table.concat(one.line, " ")
  if #one.again > MOST_REPEATS then
    return ("%s (missed %d more times, up to move %d)"):format(line, #one.again, one.again[#one.again])
  end
  return one.again[1] and ("%s (missed again at %s)"):format(line, table.concat(one.again, ", ")) or line
end

---What the review says of a move, in a sentence or two.
---@param one golua.ReviewedMove
---@return string
function review.remark(one)
  if one.played == one.best then
    return "The best move. " .. analysis.verdict(one)
  end
  return ("Loses %.1f points against %s. %s"):format(one.loss, one.best, analysis.verdict(one))
end

return review
