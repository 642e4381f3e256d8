-- Boards in a report: heat maps of openings, and games to step through.
local arena = require "golua.play.arena"
local champions = require "golua.run.report.champions"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local html = require "golua.internal.html"
local json = require "golua.internal.json"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local tag = html.tag
local boards = {}

local LETTERS, LISTED, MOST_STEPS = "ABCDEFGHJKLMNOPQRSTUVWXYZ", 8, 1200

---@class golua.Board
---@field width integer
---@field height integer
---@field points string[] from A1 along the rows
---@field intersections? boolean whether pieces stand on the intersections of lines, and not in the cells

---The board's width and height: from the game's slot, or else from options that have the usual names.
---@param start golua.Position
---@return integer? width
---@return integer? height
local function dimensions_of(start)
  local grid = game.kind_of(start).grid
  if grid then
    return grid(start)
  end
  local rules = start:rules()
  local width, height = rules.width or rules.cols or rules.size, rules.height or rules.rows or rules.size
  return math.tointeger(width), math.tointeger(height)
end

---A game's board, if its dimensions are known and its positions can say what is on each point.
---@param start golua.Position
---@return golua.Board?
local function board_of(start)
  local width, height = dimensions_of(start)
  if not (width and height) or math.min(width, height) < 1 or math.max(width, height) > #LETTERS then
    return nil
  end
  local points = {}
  for y = 1, height do
    for x = 1, width do
      local point = LETTERS:sub(x, x) .. y
      if not errors.try(start.at, start, point) then
        return nil
      end
      points[#points + 1] = point
    end
  end
  return { width = width, height = height, points = points, intersections = game.kind_of(start).intersections }
end

---An empty board with its coordinates, in units of one cell, and a shape for each cell.
---@param board golua.Board
---@param label string
---@param shape fun(point: string, x: number, y: number): golua.Markup
---@return golua.Markup
local function draw(board, label, shape)
  local width, height, lines, parts = board.width, board.height, {}, {}
  local inset = board.intersections and 0.5 or 0
  for x = inset, width - inset do
    lines[#lines + 1] = ("M%s %sV%s"):format(text.number(x), text.number(inset), text.number(height - inset))
  end
  for y = inset, height - inset do
    lines[#lines + 1] = ("M%s %sH%s"):format(text.number(inset), text.number(y), text.number(width - inset))
  end
  for x = 1, width do
    parts[#parts + 1] = tag("text", { x = x - 0.5, y = height + 0.55, LETTERS:sub(x, x) })
  end
  for y = 1, height do
    parts[#parts + 1] = tag("text", { x = -0.4, y = height - y + 0.65, y })
  end
  for cell, point in ipairs(board.points) do
    parts[#parts + 1] = shape(point, (cell - 1) % width + 0.5, height - (cell - 1) // width - 0.5)
  end
  return tag("svg", {
    class = "board",
    viewBox = ("-0.8 -0.1 %d %d"):format(width + 1, height + 1),
    role = "img",
    aria_label = label,
    tag("rect", { class = "wood", width = width, height = height }),
    tag("path", { d = table.concat(lines) }),
    parts,
  })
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
  return draw(board, label, function(point, x, y)
    local share = shares[point] or 0
    local title = tag("title", { ("%s: %.0f%% of games"):format(point, 100 * share) })
    return tag("circle", { class = "heat", cx = x, cy = y, r = 0.5 * math.sqrt(share), title })
  end)
end

---Each side's opening moves in the first quarter of the run, and in the last.
---@param run golua.ReportedRun
---@return golua.Markup?
function boards.openings(run)
  local board, quarter, firsts, panels = board_of(run.start), (run.last + 3) // 4, { 1 }, {}
  if run.last > 1 then
    firsts[2] = run.last - quarter + 1
  end
  for _, first in ipairs(firsts) do
    for colour, shares in repeatable.pairs(champions.openings(run, first, first + quarter - 1) or {}) do
      local label = ("%s, generations %d to %d"):format(text.capitalise(colour), first, first + quarter - 1)
      panels[#panels + 1] = tag("div", { show_shares(shares, board, label), tag("p", { label }) })
    end
  end
  if #panels == 0 then
    return nil
  end
  return tag("figure", {
    class = "openings",
    tag("h3", { "Openings" }),
    tag("div", { class = "panels", panels }),
    tag(
      "figcaption",
      { "The share of its champions' games in which a move is among a side's first seven." }
    ),
  })
end

local PIECE_CODES = { black = 1, white = 2 }

---A game as page.js steps through it. Each step has a caption, and the cells that changed (0 for empty,
---1 for black, 2 for white). A game without a board has a picture in text at each step.
---@param pos golua.Position the start, on which the moves are played
---@param played golua.PlayedGame
---@param board? golua.Board
---@return table[]
local function steps_of(pos, played, board)
  local steps, shown = {}, {}
  for number = 0, math.min(#played.moves, MOST_STEPS) do
    local move, step = played.moves[number], { changes = json.list {}, words = "The start" }
    if move then
      step.words = ("%d. %s %s"):format(number, text.capitalise(pos:to_play()), move)
      pos:play(move)
    end
    if board then
      for cell, point in ipairs(board.points) do
        local piece = PIECE_CODES[pos:at(point)] or 0
        if piece ~= (shown[cell] or 0) then
          step.changes[#step.changes + 1] = { cell - 1, piece }
        end
        shown[cell] = piece
      end
    else
      step.picture = tostring(pos)
    end
    steps[#steps + 1] = step
  end
  return steps
end

---@param run golua.ReportedRun
---@return { title: string, black: golua.Agent, white: golua.Agent }[]
local function pairings(run)
  local sample, list, last = champions.sample(run, 1, run.last, 3), {}, run.last
  for k = #sample.generations, 1, -1 do
    local title = ("The champions of generation %d"):format(sample.generations[k])
    list[#list + 1] = { title = title, black = sample.black[k], white = sample.white[k] }
  end
  for _, opponent in ipairs(run.opponents) do
    for _, colour in ipairs { "black", "white" } do
      local title = ("%s of generation %d against %s"):format(text.capitalise(colour), last, opponent.name)
      local pairing = { title = title, black = opponent, white = opponent }
      pairing[colour] = run.find(last, colour)
      if pairing[colour] then
        list[#list + 1] = pairing
      end
    end
  end
  return list
end

---@param action string
---@param label string
---@param glyph string
---@return golua.Markup
local function button(action, label, glyph)
  return tag("button", { type = "button", data_action = action, aria_label = label, title = label, glyph })
end

---@param run golua.ReportedRun
---@return golua.Markup?
function boards.viewer(run)
  local board, games, choices = board_of(run.start), {}, {}
  for k, pairing in ipairs(pairings(run)) do
    local played = arena({ game = run.start, black = pairing.black, white = pairing.white, threads = 1 }):get(1)
    local result = played.winner and text.capitalise(played.winner) .. " wins" or "A draw"
    games[k] = {
      steps = steps_of(run.start:copy(), played, board),
      result = ("%s, with Black %g and White %g, in %d moves"):format(
        result,
        played.points.black,
        played.points.white,
        #played.moves
      ),
    }
    choices[k] = tag("option", { pairing.title })
  end
  if #games == 0 then
    return nil
  end
  local display = tag("pre", {})
  if board then
    display = draw(board, "The position", function(_, x, y)
      return tag("circle", { class = "piece", cx = x, cy = y, r = board.intersections and 0.47 or 0.38 })
    end)
  end
  return tag("figure", {
    class = "viewer",
    tabindex = 0,
    tag("h3", { "Games" }),
    tag("select", { aria_label = "Game", choices }),
    display,
    tag("div", {
      class = "controls",
      button("first", "First move", "«"),
      button("back", "Previous move", "‹"),
      tag("input", { type = "range", min = 0, value = 0, aria_label = "Move" }),
      button("forward", "Next move", "›"),
      button("last", "Last move", "»"),
    }),
    tag("figcaption", { aria_live = "polite" }),
    html.data(json.encode(games)),
  })
end

return boards
