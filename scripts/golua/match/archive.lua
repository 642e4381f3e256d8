-- Saving a match's games as SGF, a file each, without replacing any that is there.
local core = require "golua.internal.core"
local files = require "golua.internal.files"
local record = require "golua.sgf.record"
local sgf = require "golua.sgf"

---@param game golua.PlayedGame
---@return string
local function result_of(game)
  local how = game.forfeit and "F" or game.resigned and "R"
  return how and (game.winner == "black" and "B+" or "W+") .. how or record.result(game.points.black, game.points.white)
end

---@param game golua.PlayedGame
---@param pos golua.Position at its end
---@return string
local function count_note(game, pos)
  local black, white = pos:score()
  return game.forfeit and game.forfeit:match "[^\n]*"
    or game.resigned and "The loser resigned."
    or black == game.points.black and white == game.points.white and "Counted with every stone alive."
    or "Counted with dead stones taken off."
end

---@param folder string
---@return fun(start: golua.Position, game: golua.PlayedGame, black: string, white: string)
return function(folder)
  files.check("make the folder", core.make_folder(folder))
  local names = files.check("list", core.list_folder(folder))
  local number = 0
  for _, name in ipairs(names) do
    number = math.max(number, math.tointeger(tonumber(name:lower():match "^game%-(%d+)%.sgf$" or "0")) or 0)
  end
  return function(start, game, black, white)
    local pos = start:copy()
    for _, move in ipairs(game.moves) do
      pos:play(move)
    end
    local comment = ("The first %d moves were given. %s"):format(start:move_count(), count_note(game, pos))
    local details = { black = black, white = white, result = result_of(game), comment = comment }
    local text = sgf.format(sgf.record(pos, details))
    repeat
      number = number + 1
    until files.check("write", core.create_file(("%s/game-%04d.sgf"):format(folder, number), text))
  end
end
