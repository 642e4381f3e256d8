-- What each move of a review lost: what the best move was worth, less what the played move was.
--
-- An outside engine is taken at its word. golua's own judge may be weaker than the players, so its loss is only what it
-- can show. That is the least by any of its searches and by the game's own continuation, less a margin of doubt.
local losses = {}

---In points. A smaller loss is within the search's own noise.
local LEAST_MISTAKE = 1.5

---For a judge without a score, the whole chance of winning stands for so many points.
local POINTS_IN_A_WIN = 30

---A move that the judge would never consider is plainly wrong if it loses. One that it finds natural loses only by its
---reading, and the player may have read better. So the margin is this many points for each power of ten by which the
---move's prior exceeds UNTHINKABLE.
local DOUBT, UNTHINKABLE = 2, 0.0001

---If the move before seemed to lose too, then both players disagree with the judge, which may be misreading the whole
---position. So the margin grows by this share of that loss.
local SHARED_DOUBT = 0.5

---The judge learned on this board. On a larger one the margin is wider by so many points, a second look follows each
---line for so many moves, and the judge cannot tell a professional's moves from a beginner's.
local HOME_SIZE, DOUBT_AWAY, FOLLOW_AWAY = 9, 2, 3

---A loss lasts if it is not given back within so many moves.
local LASTING_MOVES = 15

local RANKS = { black = "BR", white = "WR" }

---Whether the judge is too weak to know anything about one side's moves, by the rank that the record gives.
---@param reviewed golua.Review
---@param colour golua.Colour
---@return boolean
function losses.is_outranked(reviewed, colour)
  local rank = (reviewed.record.root[RANKS[colour]] or { "" })[1]
  local is_dan = rank:find "%d[%s-]*[dDpP]" or rank:find "段" or rank:find "단"
  return is_dan ~= nil and reviewed.record.size > HOME_SIZE and not reviewed.judge.is_engine
end

---How far a second look follows each line.
---@param reviewed golua.Review
---@return integer
function losses.moves_to_follow(reviewed)
  return reviewed.record.size > HOME_SIZE and FOLLOW_AWAY or 0
end

---What a point is, in the unit of a review's losses.
---@param reviewed golua.Review
---@return number
local function point(reviewed)
  return reviewed.start.score and 1 or 1 / POINTS_IN_A_WIN
end

---The least loss that can be named.
---@param reviewed golua.Review
---@return number
function losses.least(reviewed)
  return LEAST_MISTAKE * point(reviewed)
end

---@param figures golua.Figures|golua.ReviewedMove
---@param colour golua.Colour
---@return number
local function worth(figures, colour)
  return (colour == "black" and 1 or -1) * (figures.score or figures.win_rate)
end

---The loss by the first search alone.
---@param one golua.ReviewedMove
---@return number
function losses.apparent(one)
  return one.played == one.best and 0 or math.max(0, worth(one.hoped, one.colour) - worth(one, one.colour))
end

---Whether the opponent does not soon give back as much as half of what a move seems to lose.
---@param reviewed golua.Review
---@param one golua.ReviewedMove
---@return boolean
function losses.lasts(reviewed, one)
  local moves, half_back = reviewed.moves, worth(one, one.colour) + losses.apparent(one) / 2
  for i = one.move + 1, math.min(one.move + LASTING_MOVES, #moves) do
    if worth(moves[i], one.colour) > half_back then
      return false
    end
  end
  return true
end

---@param reviewed golua.Review
---@param one golua.ReviewedMove
---@param hindsight golua.Figures|golua.ReviewedMove
---@return number
local function shown_loss(reviewed, one, hindsight)
  local colour = one.colour
  local best, played = worth(one.hoped, colour), math.max(worth(one, colour), worth(hindsight, colour))
  for _, step in ipairs(one.second_look or {}) do
    best, played = math.min(best, worth(step.best, colour)), math.max(played, worth(step.played, colour))
  end
  -- The judge learned to play on until the dead stones are captured, so it finds a right pass unthinkable too.
  local prior = one.played == "pass" and 1 or one.prior
  local doubt = DOUBT * math.log(math.max(1, prior / UNTHINKABLE), 10)
  if reviewed.record.size > HOME_SIZE then
    doubt = doubt + DOUBT_AWAY
  end
  local gift = one.follows and losses.apparent(reviewed.moves[one.move - 1]) or 0
  return math.max(0, best - played - doubt * point(reviewed) - SHARED_DOUBT * gift)
end

---Whether a move's loss is still large enough to name, by as much of a second look as it has had.
---@param reviewed golua.Review
---@param one golua.ReviewedMove
---@return boolean
function losses.may_hold(reviewed, one)
  return shown_loss(reviewed, one, one) >= losses.least(reviewed)
end

---Sets each move's `loss`. Hindsight is minimax along the game: a position is worth what the game went on to show, if
---the next move was the judge's own choice or did better than that.
---@param reviewed golua.Review
function losses.assess(reviewed)
  local moves, hindsight = reviewed.moves, reviewed.start
  for i = #moves, 1, -1 do
    local one, reply = moves[i], moves[i + 1]
    local is_shown = reply and reply.follows
    if not (is_shown and (reply.played == reply.best or worth(hindsight, reply.colour) > worth(one, reply.colour))) then
      hindsight = one
    end
    one.loss = losses.apparent(one)
    if losses.is_outranked(reviewed, one.colour) then
      one.loss = 0
    elseif one.loss > 0 and not reviewed.judge.is_engine then
      one.loss = shown_loss(reviewed, one, hindsight)
    end
  end
end

return losses
