-- golua tests/bench/blunders.lua SEED FILE.sgf...
-- Plants one blunder in each of 50 games on 9x9, and counts how often the review names it among its three worst moves.
-- The blunder replaces a random move between the 6th and the 30th. It is a random legal move on the first line, at a
-- point that the game never uses. The game then goes on as it was played, for as long as its moves stay legal.
local golua = require "golua"
local review = require "golua.play.review"

local GAMES = 50
local rng = golua.rng(assert(math.tointeger(table.remove(arg, 1))))

local function plant(record)
  local moves, colours = record:moves()
  local pos, used, number, choices = record:position(0), {}, rng:int(6, 30), {}
  for i, move in ipairs(moves) do
    used[move] = true
    if i < number then
      pos:replay(move, colours[i])
    end
  end
  for _, move in ipairs(pos:moves()) do
    if not used[move] and (move:find "^[AJ]" or move:find "[19]$") then
      choices[#choices + 1] = move
    end
  end
  pos:replay(rng:choice(choices), colours[number])
  for i = number + 1, #moves do
    if not pos:play(moves[i], colours[i]) then
      break
    end
  end
  return golua.sgf.record(pos), number
end

-- By loss alone, a blunder competes with every later move that overlooks its consequences.
local function losing_more(moves, number, last)
  local count = 0
  for i = 1, last do
    count = count + (i ~= number and moves[i].loss >= moves[number].loss and 1 or 0)
  end
  return count
end

local games, named, by_loss, so_far = 0, 0, 0, 0
table.sort(arg)
for _, drawn in ipairs(rng:sample(#arg)) do
  local record = golua.sgf.read(arg[drawn])[1]
  if games < GAMES and record.size == 9 and #record:moves() >= 36 then
    local planted, number = plant(record)
    local reviewed = review.run(review.new(planted, {}), {}, function() end)
    for i = 1, math.min(3, #reviewed.worst) do
      named = named + (reviewed.worst[i].move == number and 1 or 0)
    end
    by_loss = by_loss + (losing_more(reviewed.moves, number, #reviewed.moves) < 3 and 1 or 0)
    so_far = so_far + (losing_more(reviewed.moves, number, number) < 3 and 1 or 0)
    games = games + 1
  end
end
print(("Of %d blunders, %d were among the three worst mistakes named."):format(games, named))
print(("%d were among the three largest losses, and %d among those up to the blunder."):format(by_loss, so_far))
