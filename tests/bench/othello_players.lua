-- Measures published Othello players, and compares them with a table of their scores in another engine:
-- `golua tests/bench/othello_players.lua FOLDER [AGENT...]`. With agents, it measures those instead.
--
-- The folder has the players' files, openings.txt with an opening on each line, and players.tsv, whose columns are
-- file, white_plays_by, among, league and eleven. A win counts 1 and a draw a half.
--
--   eleven   a pair of games from each opening, against each player that is among the eleven
--   league   pairs of games against SWH.wpc, in which each move of both sides is random with chance 0.1
local golua = require "golua"

local folder = assert(arg[1], "usage: golua tests/bench/othello_players.lua FOLDER [AGENT...]")
local LEAGUE_PAIRS, EPSILON = 2500, 0.1

-- A difference of more standard errors than this is a failure.
local MOST_ERRORS = 3.5

local rows, eleven, openings = {}, {}, {}
for line in io.lines(folder .. "/players.tsv") do
  local file, white, among, league, score = line:match "^([^\t]+)\t(%a+)\t(%a*)\t([%d.]+)\t([%d.]+)"
  if file then
    local agent = golua.agent(folder .. "/" .. file, { white = white })
    rows[#rows + 1] = { name = file, agent = agent, league = tonumber(league), eleven = tonumber(score) }
    if among == "eleven" then
      eleven[#eleven + 1] = agent
    end
  end
end
for line in io.lines(folder .. "/openings.txt") do
  openings[#openings + 1] = golua.game "othello"
  for move in line:gmatch "%S+" do
    assert(openings[#openings]:play(move))
  end
end

-- The mean of some scores, and its standard error.
local function summarise(scores)
  local sum, squares = 0, 0
  for _, score in ipairs(scores) do
    sum, squares = sum + score, squares + score * score
  end
  local mean = sum / #scores
  return mean, math.sqrt((squares / #scores - mean * mean) / (#scores - 1))
end

local function measure_eleven(agent)
  local as_black, as_white, scores = {}, {}, {}
  for opponent = 1, #eleven do
    for start = 1, #openings do
      as_black[#as_black + 1], as_white[#as_white + 1] = { 1, opponent, start }, { opponent, 1, start }
    end
  end
  local first = golua.arena({ game = openings, black = agent, white = eleven, pairs = as_black, seed = 1 }):outcomes()
  local second = golua.arena({ game = openings, black = eleven, white = agent, pairs = as_white, seed = 2 }):outcomes()
  for i = 1, #first do
    scores[i] = 0.5 + (first[i] - second[i]) / 4
  end
  return summarise(scores)
end

local function measure_league(agent)
  local standard, rng, scores = golua.agent(folder .. "/SWH.wpc"), golua.rng(1), {}
  local function score_as(colour)
    local pos = golua.game "othello"
    while not pos:over() do
      local mover = pos:to_play() == colour and agent or standard
      pos:play(rng:float() < EPSILON and rng:choice(pos:moves()) or mover:move(pos, rng))
    end
    return pos:winner() == colour and 1 or pos:winner() and 0 or 0.5
  end
  for i = 1, LEAGUE_PAIRS do
    scores[i] = (score_as "black" + score_as "white") / 2
  end
  return summarise(scores)
end

local failures = 0

-- The table's figure is taken to be as uncertain as this one.
local function report(expected, mean, standard_error)
  local text = ("%.3f +- %.3f"):format(mean, standard_error)
  if not expected then
    return text
  end
  local differs = math.abs(mean - expected) > MOST_ERRORS * math.sqrt(2) * standard_error
  if differs then
    failures = failures + 1
  end
  return ("%s (%.3f%s)"):format(text, expected, differs and ", DIFFERS" or "")
end

if arg[2] then
  rows = {}
  for i = 2, #arg do
    rows[i - 1] = { name = arg[i], agent = golua.agent(arg[i]) }
  end
end
print(("%-44s %-26s %s"):format("player", "eleven", "league"))
for _, row in ipairs(rows) do
  local first, second = report(row.eleven, measure_eleven(row.agent)), report(row.league, measure_league(row.agent))
  print(("%-44s %-26s %s"):format(row.name, first, second))
end
os.exit(failures == 0)
