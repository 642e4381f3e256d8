-- A board on a page, and the viewer that steps through games on it.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local html = require "golua.internal.html"
local json = require "golua.internal.json"

local tag = html.tag
local boards = {}

local LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"

---@class golua.Board
---@field width integer
---@field height integer
---@field points string[] from A1 along the rows
---@field intersections? boolean whether pieces stand on the intersections of lines, and not in the cells

---A game's board, if its positions can say what is on each point. Without a grid, options with the usual names give
---its size.
---@param pos golua.Position
---@return golua.Board?
function boards.of(pos)
  local info, rules, points = core.game_info(pos), pos:rules(), {}
  local width = math.tointeger(info.rows > 0 and info.columns or rules.width or rules.cols or rules.size) or 0
  local height = math.tointeger(info.rows > 0 and info.rows or rules.height or rules.rows or rules.size) or 0
  if math.min(width, height) < 1 or math.max(width, height) > #LETTERS then
    return nil
  end
  for y = 1, height do
    for x = 1, width do
      points[#points + 1] = LETTERS:sub(x, x) .. y
      if not errors.try(pos.at, pos, points[#points]) then
        return nil
      end
    end
  end
  return { width = width, height = height, points = points, intersections = game.kind_of(pos).intersections }
end

---An empty board with its coordinates, in units of one cell.
---@param board golua.Board
---@param label string
---@param shape fun(point: string): table what is drawn on a point, around the origin
---@return golua.Markup
function boards.draw(board, label, shape)
  local width, height, lines, parts = board.width, board.height, {}, {}
  local inset = board.intersections and 0.5 or 0
  for x = inset, width - inset do
    lines[#lines + 1] = ("M%g %gV%g"):format(x, inset, height - inset)
  end
  for y = inset, height - inset do
    lines[#lines + 1] = ("M%g %gH%g"):format(inset, y, width - inset)
  end
  for x = 1, width do
    parts[#parts + 1] = tag("text", { x = x - 0.5, y = height + 0.4, LETTERS:sub(x, x) })
  end
  for y = 1, height do
    parts[#parts + 1] = tag("text", { x = -0.4, y = height - y + 0.5, y })
  end
  for cell, point in ipairs(board.points) do
    local centre = ("translate(%g %g)"):format((cell - 1) % width + 0.5, height - (cell - 1) // width - 0.5)
    parts[#parts + 1] = tag("g", { data_point = point, transform = centre, shape(point) })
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

---What is now on each point that has changed.
---@alias golua.BoardChanges table<string, golua.Colour|"empty">

---A function that is shown a game's positions in turn, and gives each one's changes from the one before.
---@param points string[]
---@return fun(pos: golua.Position): golua.BoardChanges
function boards.follower(points)
  local shown = {}
  return function(pos)
    local changes = {}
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
---@field better? { colour: golua.Colour, line: string[] } what might have been played in place of its move

---@class golua.ViewedGame
---@field title? string by which it is chosen from a list
---@field remark? string for each step that has none of its own
---@field opens_at integer a step, counting from 0
---@field steps golua.Step[]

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
