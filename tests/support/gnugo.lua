-- GNU Go as an independent judge of the rules.
local golua = require "golua"
local support = require "tests.support"

local gnugo = {}

-- Sends all the commands to one process, and returns its replies without their "= ".
function gnugo.ask(flags, commands)
  local scratch <close> = support.scratch()
  scratch:write("commands", table.concat(commands, "\n") .. "\n")
  local replies = {}
  local output = scratch:ok("PATH=$PATH:/usr/games gnugo --mode gtp " .. flags .. " <commands").out
  for reply in output:gmatch "(.-)\n\n" do
    replies[#replies + 1] = reply:gsub("^= ?", "")
  end
  assert(#replies == #commands, "GNU Go stopped early")
  return replies
end

function gnugo.sorted(words)
  local list = {}
  for word in words:gmatch "%S+" do
    list[#list + 1] = word
  end
  table.sort(list)
  return table.concat(list, " ")
end

function gnugo.stones(pos, colour)
  local stones = {}
  for _, chain in ipairs(pos:chains(colour)) do
    stones[#stones + 1] = table.concat(chain.stones, " ")
  end
  return table.concat(stones, " ")
end

local KO_FLAGS = { simple = "--simple-ko", positional = "--positional-superko", situational = "--situational-superko" }
local SIZES = { 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 9, 9, 9, 9, 9, 9, 9, 13, 19 }

-- GNU Go remembers 500 moves, and superko needs them all.
local MOST_MOVES = 450

local function picture(pos)
  return gnugo.stones(pos, "black") .. "/" .. gnugo.stones(pos, "white")
end

-- GNU Go tests superko before it removes a suicide's stones, so it lets a suicide repeat a position.
-- Those moves are found here by comparing pictures, without golua's own test.
local function repeating_suicides(pos, seen)
  local moves, situational = {}, pos:rules().ko == "situational"
  for _, chain in ipairs(pos:chains(pos:to_play(), 1)) do
    local after, move = pos:copy(), chain.liberties[1]
    after:replay(move)
    local movers = not after:at(move) and not moves[move] and seen[picture(after)]
    if movers and (not situational or movers[after:to_play()]) then
      moves[#moves + 1], moves[move] = move, true
    end
  end
  return table.concat(moves, " ")
end

-- Random moves fill eyes too, so captures and repeated positions are common.
local function script_game(rules, rng, say)
  rules.size = rng:choice(SIZES)
  rules.max_moves = math.min(MOST_MOVES, 20 + 2 * rules.size * rules.size)
  rules.handicap = rules.size >= 9 and rng:int(1, 4) == 1 and rng:int(2, 9) or 0
  local pos = golua.game("go", rules)
  say("boardsize " .. rules.size, "")
  say("clear_board", "")
  if rules.handicap > 0 then
    say("fixed_handicap " .. rules.handicap, gnugo.stones(pos, "black"))
  end
  local seen = {}
  while not pos:over() do
    local moves, colour, excused = pos:moves(), pos:to_play(), ""
    if rules.suicide and rules.ko ~= "simple" then
      excused = repeating_suicides(pos, seen)
      local now = picture(pos)
      seen[now] = seen[now] or {}
      seen[now][colour] = true
    end
    say("all_legal " .. colour, table.concat(moves, " ", 1, #moves - 1) .. " " .. excused)
    local move = rng:choice(moves)
    assert(pos:play(move))
    say(("play %s %s"):format(colour, move), "")
    say("list_stones black", gnugo.stones(pos, "black"))
    say("list_stones white", gnugo.stones(pos, "white"))
  end
  return pos:move_count()
end

-- Plays random games under one set of rules, and raises at the first disagreement about the legal
-- points or the stones. Returns the number of positions compared.
function gnugo.compare(ko, suicide, games, rng)
  local commands, expected, positions = {}, {}, 0
  for _ = 1, games do
    positions = positions + script_game({ ko = ko, suicide = suicide }, rng, function(command, reply)
      commands[#commands + 1], expected[#commands + 1] = command, reply
    end)
  end
  local start = 1
  for i, reply in ipairs(gnugo.ask(KO_FLAGS[ko] .. (suicide and " --allow-suicide" or ""), commands)) do
    start = commands[i]:find "^boardsize" and i or start
    if gnugo.sorted(reply) ~= gnugo.sorted(expected[i]) then
      local game = table.concat(commands, "; ", start, i):gsub("all_legal %a+; ", ""):gsub("list_stones %a+; ", "")
      error(("%s ko, after %s\nGNU Go: %s\ngolua:  %s"):format(ko, game, reply, expected[i]), 0)
    end
  end
  return positions
end

return gnugo
