-- Saves a match's games as SGF, one to a file, and never replaces a file that is already there.
local core = require "golua.internal.core"
local files = require "golua.internal.files"
local game = require "golua.games"
local record = require "golua.games.go.sgf.record"

local records = {}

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

---The highest number that a game in the folder has.
---@param folder string
---@return integer
function records.last_in(folder)
  local number = 0
  for _, name in ipairs(core.list_folder(folder) or {}) do
    local digits = name:lower():match "^game%-(%d+)%.sgf$" or "0"
    number = math.max(number, math.tointeger(tonumber(digits)) or 0)
  end
  return number
end

---@class golua.Recorder
---@field folder string
---@field number integer of the last game
local Recorder = {}
Recorder.__index = Recorder

---Saves the next game, which must have the slot `to_sgf`. A resumed match may find that it has saved all or some of
---that game already.
---@param start golua.Position
---@param played golua.PlayedGame
---@param black string
---@param white string
function Recorder:save(start, played, black, white)
  local pos = start:copy()
  for _, move in ipairs(played.moves) do
    pos:play(move)
  end
  local comment = ("The first %d moves were given. %s"):format(start:move_count(), describe_ending(played, pos))
  local details = { black = black, white = white, result = result_of(played), comment = comment }
  local text = game.kind_of(pos).to_sgf(pos, details)
  while true do
    self.number = self.number + 1
    local path = ("%s/game-%04d.sgf"):format(self.folder, self.number)
    if files.check("write", core.create_file(path, text)) then
      return
    elseif core.file_status(path) and text:find(files.read(path), 1, true) == 1 then
      return files.write(path, text)
    end
  end
end

---@param folder string
---@param last? integer the number after which its games go; by default the highest that is there
---@return golua.Recorder
function records.open(folder, last)
  files.check("make the folder", core.make_folder(folder))
  files.check("list", core.list_folder(folder))
  return setmetatable({ folder = folder, number = math.tointeger(last) or records.last_in(folder) }, Recorder)
end

return records
