-- golua tests/bench/mistakes.lua REFEREE VISITS FIRST FILE.sgf...
-- Counts how many of the FIRST mistakes that a default review names in each game are true. One is true if, by the
-- REFEREE, such as gtp:katago..., the better move gains at least a point.
local analysis = require "golua.play.analysis"
local golua = require "golua"
local review = require "golua.play.review"

local referee, visits, first = table.remove(arg, 1), tonumber(table.remove(arg, 1)), tonumber(table.remove(arg, 1))

local function score_after(record, one, move)
  local pos = record:position(one.move - 1)
  pos:replay(move, one.colour)
  local score = analysis.in_play(pos, pos:to_play()):analyse({ agent = referee, visits = visits }).score
  return one.colour == "black" and score or -score
end

local named, held = 0, 0
for _, path in ipairs(arg) do
  local record = golua.sgf.read(path)[1]
  local worst = review.run(review.new(record, {}), {}, function() end).worst
  for i = 1, math.min(first, #worst) do
    local one = worst[i]
    local gain = score_after(record, one, one.best) - score_after(record, one, one.played)
    named, held = named + 1, held + (gain >= 1 and 1 or 0)
    print(("%s, move %d: loses %.1f, and by the referee %.1f"):format(path, one.move, one.loss, gain))
    io.stdout:flush()
  end
end
print(("In %d games, %d mistakes were named: %d true and %d false."):format(#arg, named, held, named - held))
