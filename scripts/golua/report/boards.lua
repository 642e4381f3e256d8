-- Boards in a report: heat maps of openings, and games to step through.
local arena = require "golua.arena"
local champions = require "golua.report.champions"
local errors = require "golua.internal.errors"
local html = require "golua.report.html"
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
---@field go boolean stones go on the lines' crossings

---A game's board, if its options give one and it can say what is on it.
---@param start golua.Position
---@return golua.Board?
local function board_of(start)
  local rules, points = start:rules(), {}
  local side = rules.size or start:game() == "tictactoe" and 3 or nil
  local width, height =
    math.tointeger(rules.width or rules.cols or side), math.tointeger(rules.height or rules.rows or side)
  if not (width and height) or math.min(width, height) < 1 or math.max(width, height) > #LETTERS then
    return nil
  end
  for cell = 0, width * height - 1 do
    points[cell + 1] = LETTERS:sub(cell % width + 1, cell % width + 1) .. cell // width + 1
    if not errors.try(start.at, start, points[cell + 1]) then
      return nil
    end
  end
  return { width = width, height = height, points = points, go = start:game() == "go" }
end

---An empty board with its coordinates, in units of one cell, and a shape for each cell.
---@param board golua.Board
---@param label string
---@param shape fun(point: string, x: number, y: number): golua.Markup
---@return golua.Markup
local function draw(board, label, shape)
  local width, height, inset, lines, parts = board.width, board.height, board.go and 0.5 or 0, {}, {}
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
---@param board? golua.Board
---@param label string
---@return golua.Markup
local function show_shares(shares, board, label)
  local moves, rows = repeatable.keys(shares), {}
  repeatable.sort(moves, function(a, b)
    return shares[a] > shares[b]
  end)
  for i = 1, math.min(LISTED, #moves) do
    rows[i] = tag("tr", { tag("td", { moves[i] }), tag("td", { ("%.0f%%"):format(100 * shares[moves[i]]) }) })
  end
  local picture = board and board.go and draw(board, label, function(point, x, y)
    local share = shares[point] or 0
    local title = tag("title", { ("%s: %.0f%% of games"):format(point, 100 * share) })
    return tag("circle", { class = "heat", cx = x, cy = y, r = 0.5 * math.sqrt(share), title })
  end)
  return tag("div", { picture or tag("table", rows), tag("p", { label }) })
end

---@param gallery golua.Gallery
---@return golua.Markup?
function boards.openings(gallery)
  local board, quarter, panels = board_of(gallery.start), (gallery.last + 3) // 4, {}
  for _, first in ipairs { 1, gallery.last > 1 and gallery.last - quarter + 1 or nil } do
    for colour, shares in repeatable.pairs(champions.openings(gallery, first, first + quarter - 1) or {}) do
      local label = ("%s, generations %d to %d"):format(text.capitalise(colour), first, first + quarter - 1)
      panels[#panels + 1] = show_shares(shares, board, label)
    end
  end
  return panels[1] and tag("figure", {
    class = "openings",
    tag("h3", { "Openings" }),
    tag("div", { class = "panels", panels }),
    tag(
      "figcaption",
      { "The share of its champions' games in which a move is among a side's first seven." }
    ),
  })
end

---Each step has its words, and the cells that changed, as 0 empty, 1 black or 2 white; or a picture.
---@param pos golua.Position played on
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
    for cell, point in ipairs(board and board.points or {}) do
      local piece = ({ black = 1, white = 2 })[pos:at(point)] or 0
      step.changes[#step.changes + 1] = piece ~= (shown[cell] or 0) and { cell - 1, piece } or nil
      shown[cell] = piece
    end
    step.picture, steps[#steps + 1] = not board and tostring(pos) or nil, step
  end
  return steps
end

---@param gallery golua.Gallery
---@return { title: string, black: golua.Agent, white: golua.Agent }[]
local function pairings(gallery)
  local sample, list, last = champions.sample(gallery, 1, gallery.last, 3), {}, gallery.last
  for k = #sample.generations, 1, -1 do
    local title = ("The champions of generation %d"):format(sample.generations[k])
    list[#list + 1] = { title = title, black = sample.black[k], white = sample.white[k] }
  end
  for _, opponent in ipairs(gallery.opponents) do
    for _, colour in ipairs { "black", "white" } do
      local title = ("%s of generation %d against %s"):format(text.capitalise(colour), last, opponent.name)
      local pairing = { title = title, black = opponent, white = opponent }
      pairing[colour] = gallery.find(last, colour)
      list[#list + 1] = pairing[colour] and pairing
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

---@param gallery golua.Gallery
---@return golua.Markup?
function boards.viewer(gallery)
  local board, games, choices = board_of(gallery.start), {}, {}
  for k, pairing in ipairs(pairings(gallery)) do
    local played = arena({ game = gallery.start, black = pairing.black, white = pairing.white, threads = 1 }):get(1)
    local result = played.winner and text.capitalise(played.winner) .. " wins" or "A draw"
    games[k] = {
      steps = steps_of(gallery.start:copy(), played, board),
      result = ("%s, with Black %g and White %g, in %d moves"):format(
        result,
        played.points.black,
        played.points.white,
        #played.moves
      ),
    }
    choices[k] = tag("option", { pairing.title })
  end
  return games[1] and tag("figure", {
    class = "viewer",
    tabindex = 0,
    tag("h3", { "Games" }),
    tag("select", { aria_label = "Game", choices }),
    board and draw(board, "The position", function(_, x, y)
      return tag("circle", { class = "piece", cx = x, cy = y, r = board.go and 0.47 or 0.38 })
    end) or tag("pre", {}),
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
