-- The games of a run's champions: heat maps of their openings, and some games to step through.
local arena = require "golua.play.arena"
local boards = require "golua.play.page.board"
local champions = require "golua.run.report.champions"
local html = require "golua.internal.html"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local tag = html.tag
local games = {}

local OPENING_MOVES, LISTED, MOST_STEPS = 7, 8, 1200

---How often each move is among a side's first few, when the champions of one generation meet.
---@param run golua.ReportedRun
---@param first integer
---@param last integer
---@return table<golua.Colour, table<string, number>>? shares of the games
local function opening_shares(run, first, last)
  local sample, pairs = champions.sample(run, first, last, run.quick and 100 or 10, run.opponents[1]), {}
  for k in ipairs(sample.generations) do
    pairs[k] = { k, k }
  end
  if not pairs[1] then
    return nil
  end
  local batch = { game = run.start, black = sample.black, white = sample.white, pairs = pairs, threads = run.threads }
  local results, shares = arena(batch), { black = {}, white = {} }
  for k = 1, #results do
    local pos, moves = run.start:copy(), results:get(k).moves
    local turns, played = { black = 0, white = 0 }, { black = {}, white = {} }
    for number = 1, math.min(#moves, 2 * OPENING_MOVES) do
      local move, colour = moves[number], pos:to_play()
      if turns[colour] < OPENING_MOVES and not played[colour][move] then
        shares[colour][move] = (shares[colour][move] or 0) + 1 / #results
      end
      turns[colour], played[colour][move] = turns[colour] + 1, true
      pos:play(move)
    end
  end
  for _, colour in ipairs { "black", "white" } do
    if not run.find(sample.generations[1], colour) then -- the stand-in played this side
      shares[colour] = nil
    end
  end
  return shares
end

---@param shares table<string, number>
---@return golua.Markup
local function list_shares(shares)
  local moves, rows = repeatable.keys(shares), {}
  repeatable.sort(moves, function(a, b)
    return shares[a] > shares[b]
  end)
  for i = 1, math.min(LISTED, #moves) do
    rows[i] = tag("tr", { tag("td", { moves[i] }), tag("td", { ("%.0f%%"):format(100 * shares[moves[i]]) }) })
  end
  return tag("table", rows)
end

---A heat map if moves are points of the board, and otherwise a table of the commonest moves.
---@param shares table<string, number>
---@param board? golua.Board
---@param label string
---@return golua.Markup
local function show_shares(shares, board, label)
  if not (board and board.intersections) then
    return list_shares(shares)
  end
  return boards.draw(board, label, function(point)
    local share = shares[point] or 0
    local title = tag("title", { ("%s: %.0f%% of games"):format(point, 100 * share) })
    return tag("circle", { class = "heat", r = 0.5 * math.sqrt(share), title })
  end)
end

---Each side's opening moves in the first quarter of the run, and in the last.
---@param run golua.ReportedRun
---@return golua.Markup?
function games.openings(run)
  local quarter, firsts, panels = (run.last + 3) // 4, { 1 }, {}
  if run.last > 1 then
    firsts[2] = run.last - quarter + 1
  end
  for _, first in ipairs(firsts) do
    for colour, shares in repeatable.pairs(opening_shares(run, first, first + quarter - 1) or {}) do
      local label = ("%s, generations %d to %d"):format(text.capitalise(colour), first, first + quarter - 1)
      panels[#panels + 1] = tag("div", { show_shares(shares, run.board, label), tag("p", { label }) })
    end
  end
  if #panels == 0 then
    return nil
  end
  return tag("figure", {
    class = "openings",
    tag("h3", { "Openings" }),
    tag("div", { class = "panels", panels }),
    tag("figcaption", { "The share of its champions' games in which a move is among a side's first seven." }),
  })
end

---@param run golua.ReportedRun
---@param title string
---@param black golua.Agent
---@param white golua.Agent
---@return golua.ViewedGame
local function play_to_view(run, title, black, white)
  local played = arena({ game = run.start, black = black, white = white, threads = 1 }):get(1)
  local outcome = played.winner and text.capitalise(played.winner) .. " wins" or "A draw"
  local points = ("Black %g and White %g"):format(played.points.black, played.points.white)
  local remark = ("%s, with %s, in %d moves."):format(outcome, points, #played.moves)
  local pos, steps, changes_in = run.start:copy(), {}, run.board and boards.follower(run.board.points)
  for number = 0, math.min(#played.moves, MOST_STEPS) do
    local move, step = played.moves[number], { title = "The start" }
    if move then
      step.title = ("%d. %s %s"):format(number, text.capitalise(pos:to_play()), move)
      pos:play(move)
    end
    if changes_in then
      step.changes = changes_in(pos)
    else
      step.picture = tostring(pos)
    end
    steps[#steps + 1] = step
  end
  return { title = title, remark = remark, opens_at = #steps - 1, steps = steps }
end

---@param run golua.ReportedRun
---@return golua.Markup?
function games.viewer(run)
  local sample, list = champions.sample(run, 1, run.last, 3), {}
  for k = #sample.generations, 1, -1 do
    local title = ("The champions of generation %d"):format(sample.generations[k])
    list[#list + 1] = play_to_view(run, title, sample.black[k], sample.white[k])
  end
  for _, opponent in ipairs(run.opponents) do
    for _, colour in ipairs { "black", "white" } do
      local title = ("%s of generation %d against %s"):format(text.capitalise(colour), run.last, opponent.name)
      local seated = { black = opponent, white = opponent }
      seated[colour] = run.find(run.last, colour)
      if seated[colour] then
        list[#list + 1] = play_to_view(run, title, seated.black, seated.white)
      end
    end
  end
  return list[1] and boards.viewer(run.board, list, "Games")
end

return games
