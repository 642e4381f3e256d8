-- Saves a match's games as SGF, one to a file, and never replaces a file that is already there.
local core = require "golua.internal.core"
local files = require "golua.internal.files"
local game = require "golua.games"
local record = require "golua.games.go.sgf.record"

---The result in SGF's notation.
---@param played golua.PlayedGame
---@return string
local function result_of(played)
  local winner = played.winner == "black" and "B+" or "W+"
  if played.forfeit then
    return winner .. "F"
  elseif played.resigned then
    return winner .. "R"
  end
  return record.result(played.points.black, played.points.white)
end

---A sentence on how the game was decided.
---@param played golua.PlayedGame
---@param pos golua.Position at the game's end
---@return string
local function describe_ending(played, pos)
  if played.forfeit then
    return played.forfeit:match "[^\n]*"
  elseif played.resigned then
    return "The loser resigned."
  end
  local black, white = pos:score()
  if black == played.points.black and white == played.points.white then
    return "Counted with every stone alive."
  end
  return "Counted with dead stones taken off."
end

---A function that saves one game in the folder. The game must have the slot `to_sgf`.
---@param folder string
---@return fun(start: golua.Position, played: golua.PlayedGame, black: string, white: string)
return function(folder)
  files.check("make the folder", core.make_folder(folder))
  local names = files.check("list", core.list_folder(folder))
  local number = 0
  for _, name in ipairs(names) do
    local digits = name:lower():match "^game%-(%d+)%.sgf$" or "0"
    number = math.max(number, math.tointeger(tonumber(digits)) or 0)
  end
  return function(start, played, black, white)
    local pos = start:copy()
    for _, move in ipairs(played.moves) do
      pos:play(move)
    end
    local comment = ("The first %d moves were given. %s"):format(start:move_count(), describe_ending(played, pos))
    local details = { black = black, white = white, result = result_of(played), comment = comment }
    local text = game.kind_of(pos).to_sgf(pos, details)
    repeat
      number = number + 1
    until files.check("write", core.create_file(("%s/game-%04d.sgf"):format(folder, number), text))
  end
end
