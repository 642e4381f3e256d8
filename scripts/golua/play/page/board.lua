-- A board on a page, and the viewer that steps through games on it.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local html = require "golua.internal.html"
local json = require "golua.internal.json"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local tag = html.tag
local boards = {}

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

---@class golua.Board
---@field width integer
---@field height integer
---@field letters string of the columns
---@field points string[] from A1 along the rows
---@field intersections? boolean whether pieces stand on the intersections of lines, and not in the cells
---@field layout? golua.Layout
---@field stars string[] the points that have a dot

---@param pos golua.Position
---@param board golua.Board whose points are to be listed
---@return boolean known whether the game knows them all
local function name_points(pos, board)
  for y = 1, board.height do
    for x = 1, board.width do
      local point = board.letters:sub(x, x) .. y
      board.points[(y - 1) * board.width + x] = point
      if x > #board.letters or not errors.try(pos.at, pos, point) then
        return false
      end
    end
  end
  return true
end

---A game's board, if its positions can say what is on each point. Without a grid, options with the usual names give
---its size. Its columns may skip the letter I, as Go's do.
---@param pos golua.Position
---@return golua.Board?
function boards.of(pos)
  local info, rules, kind = core.game_info(pos), pos:rules(), game.kind_of(pos)
  local width = math.tointeger(info.rows > 0 and info.columns or rules.width or rules.cols or rules.size) or 0
  local height = math.tointeger(info.rows > 0 and info.rows or rules.height or rules.rows or rules.size) or 0
  if math.min(width, height) < 1 or math.max(width, height) > #ALPHABET then
    return nil
  end
  local plays_on_i = table.concat(pos:moves(), " "):upper():find "%f[%a]I%d"
  for _, has_i in ipairs { plays_on_i ~= nil, not plays_on_i } do
    local board =
      { width = width, height = height, points = {}, letters = has_i and ALPHABET or ALPHABET:gsub("I", "") }
    board.intersections, board.layout, board.stars =
      kind.intersections, kind.layout, kind.stars and kind.stars(pos) or {}
    if name_points(pos, board) then
      return board
    end
  end
end

---A hexagon of width 1 stands on its point, and its rows are this far apart.
local HEXAGON, HEXAGON_ROWS = "m0-.577l.5 .289v.577l-.5 .289l-.5-.289v-.577z", 0.866

---Where a cell's centre is, in units of one cell. A column or a row just off the board has a place too.
---@param board golua.Board
---@param x number
---@param y number
---@return number across
---@return number down
local function centre_of(board, x, y)
  if board.layout == "hexagons" then
    return x - 1 + y / 2, 0.58 + (y - 1) * HEXAGON_ROWS
  end
  return x - 0.5, board.layout == "downward" and y - 0.5 or board.height - y + 0.5
end

---@param board golua.Board
---@return golua.Markup[]
local function draw_cells(board)
  local width, height, lines = board.width, board.height, {}
  if board.layout == "hexagons" then
    for cell = 0, width * height - 1 do
      lines[cell + 1] = ("M%g %g"):format(centre_of(board, cell % width + 1, cell // width + 1)) .. HEXAGON
    end
    -- Under the cells lie the edges that each side is to join.
    local corners, edges =
      { { 0.3, 0.2 }, { width + 0.7, 0.2 }, { width + 0.7, height + 0.8 }, { 0.3, height + 0.8 } }, {}
    local function place(cell)
      return ("%g,%g "):format(centre_of(board, table.unpack(cell)))
    end
    local middle = place { (width + 1) / 2, (height + 1) / 2 }
    for i, corner in ipairs(corners) do
      local a, b = place(corner), place(corners[i % 4 + 1])
      edges[i] = tag("polygon", { class = i % 2 == 1 and "edge_black" or "edge_white", points = a .. b .. middle })
    end
    return { edges, tag("path", { class = "wood", d = table.concat(lines) }) }
  end
  local inset = board.intersections and 0.5 or 0
  for x = inset, width - inset do
    lines[#lines + 1] = ("M%g %gV%g"):format(x, inset, height - inset)
  end
  for y = inset, height - inset do
    lines[#lines + 1] = ("M%g %gH%g"):format(inset, y, width - inset)
  end
  local parts =
    { tag("rect", { class = "wood", width = width, height = height }), tag("path", { d = table.concat(lines) }) }
  for _, point in ipairs(board.stars) do
    local column = board.letters:find(point:sub(1, 1)) --[[@as integer]]
    local x, y = centre_of(board, column, assert(tonumber(point:sub(2))))
    parts[#parts + 1] = tag("circle", { class = "star", cx = x, cy = y, r = 0.1 })
  end
  return parts
end

---An empty board with its coordinates.
---@param board golua.Board
---@param label string
---@param shape fun(point: string): table what is drawn on a point, around the origin
---@return golua.Markup
function boards.draw(board, label, shape)
  local across, down = board.width, board.height
  local rim = 0.5 -- from the centres of the outer cells to where the labels begin
  if board.layout == "hexagons" then
    across, down, rim = across + (down - 1) / 2 + 0.7, (down - 1) * HEXAGON_ROWS + 1.3, 0.85
  end
  -- On a larger board the letters are larger too, beside its cells, so that a phone can show them.
  local size, labels, cells = math.max(0.26, 0.045 * math.max(across, down)), {}, {}
  local margin, step = 1.5 * size + rim - 0.5, math.ceil(size / 0.9)
  local spare = margin + 0.1
  for x = 1, board.width, step do
    local left, top = centre_of(board, x, 1 - rim - size * 0.8)
    labels[#labels + 1] = tag("text", { x = left, y = top, board.letters:sub(x, x) })
  end
  for y = 1, board.height, step do
    local left, top = centre_of(board, 1 - rim - size * 0.8, y)
    labels[#labels + 1] = tag("text", { x = left, y = top, y })
  end
  for cell, point in ipairs(board.points) do
    local x, y = centre_of(board, (cell - 1) % board.width + 1, (cell - 1) // board.width + 1)
    cells[cell] = tag("g", { data_point = point, transform = ("translate(%g %g)"):format(x, y), shape(point) })
  end
  return tag("svg", {
    class = "board",
    viewBox = ("%g %g %g %g"):format(-margin, board.layout and -margin or -0.1, across + spare, down + spare),
    role = "img",
    aria_label = label,
    draw_cells(board),
    tag("g", { class = "coordinates", font_size = size, labels }),
    cells,
  })
end

---What is now on each point that has changed.
---@alias golua.BoardChanges table<string, golua.Colour|"empty">

---A function that is shown a game's positions in turn, and gives each one's changes from the one before.
---@param points string[]
---@param start? golua.Position the one before the first; by default an empty board
---@return fun(pos: golua.Position): golua.BoardChanges
function boards.follower(points, start)
  local shown = {}
  for _, point in ipairs(start and points or {}) do
    shown[point] = assert(start):at(point)
  end
  return function(pos)
    local changes = json.object {}
    for _, point in ipairs(points) do
      local piece = pos:at(point)
      if piece ~= shown[point] then
        shown[point], changes[point] = piece, piece or "empty"
      end
    end
    return changes
  end
end

---One position of a game in the viewer.
---@class golua.Step
---@field title string
---@field remark? string
---@field comment? string
---@field changes? golua.BoardChanges
---@field picture? string in place of those, for a game without a board
---@field move? string
---@field better? golua.Step[] what might have been played in place of its move, from the step before

---@class golua.ViewedGame
---@field title? string by which it is chosen from a list
---@field remark? string for each step that has none of its own
---@field opens_at integer a step, counting from 0
---@field steps golua.Step[]|string or a short form of them, which page.js spells out

---A game that goes on longer is shown only so far.
local MOST_STEPS = 1200

---A game that the arena has played, as the viewer takes it. On a board, each step is a line with its side's letter and
---its move, and then a letter and a point for each change.
---@param board? golua.Board
---@param start golua.Position
---@param moves string[] from there
---@param about { title: string, remark: string }
---@return golua.ViewedGame
function boards.view(board, start, moves, about)
  local pos, steps, changes_in = start:copy(), {}, board and boards.follower(board.points)
  for number = 0, math.min(#moves, MOST_STEPS) do
    local move, colour = moves[number], pos:to_play()
    if move then
      pos:play(move)
    end
    if changes_in then
      local words = { move and colour:sub(1, 1) .. move or "-" }
      for point, piece in repeatable.pairs(changes_in(pos)) do
        words[#words + 1] = piece:sub(1, 1) .. point
      end
      steps[number + 1] = table.concat(words, " ")
    else
      local title = move and ("%d. %s %s"):format(number, text.capitalise(colour), move) or "The start"
      steps[number + 1] = { title = title, picture = tostring(pos) }
    end
  end
  local packed = changes_in and table.concat(steps, "\n")
  return { title = about.title, remark = about.remark, opens_at = #steps - 1, steps = packed or steps }
end

---How a game ended, as a sentence.
---@param played golua.PlayedGame
---@param before? integer how many moves came before its own
---@return string
function boards.outcome(played, before)
  local points, how = played.points, ""
  if played.forfeit or played.resigned then
    how = played.forfeit and " by forfeit" or " by resignation"
  elseif math.max(points.black, points.white) > 1 then
    how = (", with Black %g and White %g,"):format(points.black, points.white)
  end
  local outcome = played.winner and text.capitalise(played.winner) .. " wins" or "A draw"
  return ("%s%s after %s."):format(outcome, how, text.count((before or 0) + #played.moves, "move"))
end

---@param action string
---@param label string
---@param glyph string
---@return golua.Markup
local function button(action, label, glyph)
  return tag("button", { type = "button", data_action = action, aria_label = label, title = label, glyph })
end

---The figure that page.js steps through.
---@param board? golua.Board
---@param games golua.ViewedGame[]
---@param heading? string
---@return golua.Markup
function boards.viewer(board, games, heading)
  local choices, display = {}, tag("pre", {})
  for i, one in ipairs(games) do
    choices[i] = one.title and tag("option", { one.title })
  end
  if board then
    display = boards.draw(board, "The position", function()
      return { tag("circle", { r = board.intersections and 0.47 or 0.38 }), tag("text", {}) }
    end)
  end
  return tag("figure", {
    class = "viewer",
    tabindex = 0,
    heading ~= nil and tag("h3", { heading }),
    #choices > 0 and tag("select", { aria_label = "Game", choices }),
    display,
    tag("div", {
      class = "controls",
      button("first", "First move", "«"),
      button("back", "Previous move", "‹"),
      tag("input", { type = "range", min = 0, value = 0, aria_label = "Move" }),
      button("forward", "Next move", "›"),
      button("last", "Last move", "»"),
      tag("button", { type = "button", class = "better", "Better line" }),
    }),
    tag("figcaption", { aria_live = "polite", tag("h3", {}), tag("p", {}), tag("p", { class = "comment" }) }),
    html.data(json.encode(games)),
  })
end

return boards
