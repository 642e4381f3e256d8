-- The games of a run's champions: heat maps of their openings, and some games to step through.
local arena = require "golua.play.arena"
local boards = require "golua.play.page.board"
local html = require "golua.internal.html"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local saving = require "golua.play.page.saving"
local text = require "golua.internal.text"

local tag = html.tag
local games = {}

local OPENING_MOVES, LISTED = 7, 8

---How often each move is among a side's first few, when the champions of one generation meet.
---@param run golua.Champions
---@param first integer
---@param last integer
---@param stand_in golua.Agent for a side that has no champions
---@return table<golua.Colour, table<string, number>>? shares of the games
local function opening_shares(run, first, last, stand_in)
  local sample, pairings = run:sample(first, last, run.pace == "quick" and 100 or 10, stand_in), {}
  for k in ipairs(sample.generations) do
    pairings[k] = { k, k }
  end
  if not pairings[1] then
    return nil
  end
  local batch = { game = run.start, black = sample.black, white = sample.white, pairs = pairings }
  batch.threads = run.threads
  local results, shares = arena(batch), { black = {}, white = {} }
  for k = 1, #results do
    local pos, moves = run.start:copy(), results:get(k).moves
    local turns, played = { black = 0, white = 0 }, { black = {}, white = {} }
    for number = 1, math.min(#moves, 2 * OPENING_MOVES) do
      local move, colour = moves[number], pos:to_play()
      if turns[colour] < OPENING_MOVES and not played[colour][move] then
        shares[colour][move] = (shares[colour][move] or 0) + 1
      end
      turns[colour], played[colour][move] = turns[colour] + 1, true
      pos:play(move)
    end
  end
  for _, colour in ipairs { "black", "white" } do
    for move, count in pairs(shares[colour]) do
      shares[colour][move] = count / #results
    end
    if not run:find(sample.generations[1], colour) then -- the stand-in played this side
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
  local elsewhere = options.merge(shares)
  for _, point in ipairs(board and board.points or {}) do
    elsewhere[point], elsewhere.pass = nil, nil
  end
  if not board or next(elsewhere) then
    return list_shares(shares)
  end
  return boards.draw(board, label, function(point)
    local share = shares[point] or 0
    local title = tag("title", { ("%s: %.0f%% of games"):format(point, 100 * share) })
    return tag("circle", { class = "heat", r = 0.5 * math.sqrt(share), title })
  end)
end

---@alias golua.OpeningShares { colour: golua.Colour, first: integer, last: integer, shares: table<string, number> }

---Each side's opening moves in the first quarter of the run, and in the last.
---@param run golua.Champions
---@param stand_in golua.Agent
---@return { panels: golua.OpeningShares[], sheet: golua.Sheet }
function games.play_openings(run, stand_in)
  local quarter, panels = (run.last + 3) // 4, {}
  local sheet = { { "side", "first_generation", "last_generation", "move", "share" } }
  for _, first in ipairs { 1, run.last > 1 and run.last - quarter + 1 or nil } do
    local last = first + quarter - 1
    for colour, shares in repeatable.pairs(opening_shares(run, first, last, stand_in) or {}) do
      panels[#panels + 1] = { colour = colour, first = first, last = last, shares = shares }
      for move, share in repeatable.pairs(shares) do
        sheet[#sheet + 1] = { colour, first, last, move, share }
      end
    end
  end
  return { panels = panels, sheet = sheet }
end

---@param openings { panels: golua.OpeningShares[], sheet: golua.Sheet }
---@param board? golua.Board
---@return golua.Markup|false
function games.draw_openings(openings, board)
  local panels = {}
  for i, panel in ipairs(openings.panels) do
    local label = ("%s, %s"):format(text.capitalise(panel.colour), text.range("generation", panel.first, panel.last))
    panels[i] = tag("div", { tag("p", { label }), show_shares(panel.shares, board, label) })
  end
  return panels[1] ~= nil and tag("figure", {
    class = "openings",
    tag("h3", { "Openings" }),
    tag("div", { class = "panels", panels }),
    tag("p", { class = "readout", aria_live = "polite" }),
    tag("figcaption", { "The share of its champions' games in which a move is among a side's first seven." }),
    saving("openings", openings.sheet),
  })
end

---Some of the champions' games against each other, and the last champions' against fixed opponents.
---@param run golua.Champions
---@param opponents golua.Agent[]
---@return { title: string, played: golua.PlayedGame }[]
function games.play_samples(run, opponents)
  local sample, list = run:sample(1, run.last, 3), {}
  local function play(title, seated)
    local batch = { game = run.start, black = seated.black, white = seated.white, threads = 1, forfeits = true }
    list[#list + 1] = { title = title, played = arena(batch):get(1) }
  end
  for k = #sample.generations, 1, -1 do
    local title = ("The champions of generation %d"):format(sample.generations[k])
    play(title, { black = sample.black[k], white = sample.white[k] })
  end
  for _, opponent in ipairs(opponents) do
    for _, colour in ipairs { "black", "white" } do
      local seated = { black = opponent, white = opponent }
      seated[colour] = run:find(run.last, colour)
      if seated[colour] then
        play(("%s of generation %d against %s"):format(text.capitalise(colour), run.last, opponent.name), seated)
      end
    end
  end
  return list
end

---@param samples { title: string, played: golua.PlayedGame }[]
---@param start golua.Position
---@param board? golua.Board
---@return golua.Markup|false
function games.draw_samples(samples, start, board)
  local list = {}
  for i, one in ipairs(samples) do
    list[i] = boards.view(board, start, one.played.moves, { title = one.title, remark = boards.outcome(one.played) })
  end
  return list[1] ~= nil and boards.viewer(board, list, "Games")
end

return games
