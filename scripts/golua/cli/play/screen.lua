-- The terminal of `golua play`. Where it can, it colours the board and takes clicks on it; elsewhere it is plain text.
-- For clicks it writes from the bottom row and counts its rows, so it knows where the last board has scrolled to.
local app = require "golua.internal.app"
local game = require "golua.games"
local input = require "golua.cli.input"
local text = require "golua.internal.text"

---@class golua.Screen
---@field private pos golua.Position
---@field private coloured boolean
---@field private mouse boolean
---@field private read_line fun(prompt: string): string?
---@field private written integer rows so far
---@field private ranks table<integer, integer> the row of the board that is on each of those
local Screen = {}
Screen.__index = Screen

local WOOD, PLAIN = "\27[38;5;94;48;5;179m", "\27[0m"
local GLYPHS = {
  X = "\27[38;5;16m●\27[38;5;94m",
  O = "\27[38;5;231m●\27[38;5;94m",
  ["."] = "·",
  b = "\27[38;5;16mb\27[38;5;94m",
  B = "\27[38;5;16mB\27[38;5;94m",
  w = "\27[38;5;231mw\27[38;5;94m",
  W = "\27[38;5;231mW\27[38;5;94m",
}

---A row of the slot `draw` has a label of this width, and then so many columns for each point.
local LABEL, CELL = 3, 3

---Writes lines of text, in which any board must be of the slot `draw`.
---@param words any
function Screen:say(words)
  self:draw(text.printable_lines(tostring(words)))
end

---The same for golua's own drawings, which may have colours.
---@param words string
function Screen:draw(words)
  if not self.coloured then
    return print(words)
  end
  local columns = app.columns(io.stdout) or 80
  for line in tostring(words):gmatch "[^\n]*" do
    local label, rank, cells, tail = line:match "^( ?(%d+) )(.*)( %d+)$"
    local rows = math.max(1, math.ceil((utf8.len(line) or #line) / columns))
    if cells and #cells == CELL * self.pos:size() then
      self.ranks[self.written + 1] = math.tointeger(rank)
      line = label .. WOOD .. cells:gsub(".", GLYPHS) .. PLAIN .. tail
    end
    self.written = self.written + rows
    print(line)
  end
end

---Shows the position.
function Screen:board()
  local pos = self.pos
  if not self.coloured then
    return print(pos)
  end
  local last = pos:history(1)[1]
  self:say(game.kind_of(pos).draw(pos, function(point)
    if point == last and pos:at(point) then
      return pos:at(point) == "black" and "[X]" or "[O]"
    end
  end))
  self:say(tostring(pos):match "[^\n]*$")
end

---Reads the rest of an escape sequence.
---@private
---@return string? point if it was a press of the left button on a board
function Screen:read_click()
  local sequence = ""
  repeat
    local byte = app.input_ready(0.1) and io.stdin:read(1)
    sequence = sequence .. (byte or "~")
  until sequence:find "^[^[O]" or sequence:find "^..-[%a~]$"
  local column, row = sequence:match "^%[<0;(%d+);(%d+)M$"
  local _, height = app.columns(io.stdout)
  local rank = row and self.ranks[self.written + 1 - (height - tonumber(row))]
  local file = rank and (tonumber(column) - LABEL - 1) // CELL + 1
  return rank and math.type(file) == "integer" and self.pos:point(file, rank) or nil
end

---@private
---@param prompt string
---@return string? line
---@return boolean? clicked
function Screen:read_with_mouse(prompt)
  local typed, clicked = "", nil
  local line = app.with_mouse(function()
    while true do
      io.stdout:write("\r\27[K", prompt, clicked or typed)
      io.stdout:flush()
      local byte = clicked and "\n" or io.stdin:read(1)
      if not byte or (byte == "\4" and typed == "") then
        return nil
      elseif byte == "\n" or byte == "\r" then
        return clicked or typed
      elseif byte == "\27" then
        clicked = self:read_click()
      elseif byte == "\127" or byte == "\b" then
        typed = typed:gsub("[^\x80-\xbf][\x80-\xbf]*$", "")
      elseif byte == "\21" then -- Ctrl-U
        typed = ""
      elseif not byte:find "%c" then
        typed = typed .. byte
      end
    end
  end)
  self:say ""
  return line, clicked ~= nil
end

---A typed line, or the point that was clicked; nil at the end of the input or on Ctrl-C.
---@param prompt string
---@return string? line
---@return boolean? clicked
function Screen:read(prompt)
  if self.mouse then
    return self:read_with_mouse(prompt)
  end
  return self.read_line(prompt)
end

---@param pos golua.Position the game's own, which changes
---@param wants_mouse boolean
---@return golua.Screen
return function(pos, wants_mouse)
  local kind = game.kind_of(pos)
  local screen = { pos = pos, written = 0, ranks = {}, read_line = input.reader() }
  screen.coloured = input.coloured() and kind.count ~= nil and kind.draw ~= nil
  screen.mouse = screen.coloured and wants_mouse and input.interactive()
  if screen.mouse then
    io.stdin:setvbuf "no"
    io.stdout:write "\27[999B"
  end
  return setmetatable(screen, Screen)
end
