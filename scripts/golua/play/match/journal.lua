-- What a match or a tournament keeps of its games: SGF files if they are asked for, and with `out`, a file from which
-- it can be resumed. That has an envelope for each batch, so a crash can spoil only its end.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local serial = require "golua.internal.serial"

local journals = { FILE = "games" }

---@class golua.Journal
---@field records? golua.Recorder
---@field inputs table<string, string|true> the hash of each file that the entrants have read, as a manifest has it
---@field private path? string
---@field private loaded? golua.Manifest what they have read in this process
---@field package stored (golua.KeptGame|string)[][] by match, until they are recalled
local Journal = {}
Journal.__index = Journal

---Most games have no moves to keep, and are packed: which side had Black, the winner, whether the loser resigned, the
---kind of any fault, the points and the seconds by colour, and the digest.
local PACKED = "<Bs1Bs1ddddi8"

---@param played golua.KeptGame
---@return golua.KeptGame|string
local function pack(played)
  if played.moves then
    return options.merge(played, { pair = false })
  end
  local points, seconds = played.points, played.seconds
  local ending = { played.black, played.winner or "", played.resigned and 1 or 0, played.fault or "" }
  table.move({ points.black, points.white, seconds.black, seconds.white, played.digest }, 1, 5, 5, ending)
  return PACKED:pack(table.unpack(ending))
end

---@param stored golua.KeptGame|string
---@param number integer
---@return golua.KeptGame
local function unpack(stored, number)
  if type(stored) == "table" then
    return stored
  end
  local black, winner, resigned, fault, a, b, c, d, digest = PACKED:unpack(stored --[[@as string]])
  local played = { number = number, black = black, white = 3 - black, resigned = resigned == 1, digest = digest }
  played.points, played.seconds = { black = a, white = b }, { black = c, white = d }
  if winner ~= "" then
    played.winner = winner
  end
  if fault ~= "" then
    played.fault, played.forfeit = fault, ""
  end
  return played
end

---The games of a match that were played before.
---@param number integer the match's
---@return integer count
---@return fun(game: integer): golua.KeptGame
function Journal:recall(number)
  local games = self.stored[number] or {}
  self.stored[number] = nil
  return #games, function(game)
    return unpack(games[game], game)
  end
end

---Adds some games, and any inputs that have been read since the last.
---@param number integer the match's
---@param games golua.KeptGame[]
function Journal:add(number, games)
  if not (self.path and self.loaded) then
    return
  end
  local news = {}
  for name, hash in next, self.loaded.hashes do
    hash = manifest.split(name) == "<" and manifest.is_own(self.loaded, name) or hash
    if self.inputs[name] ~= hash then
      self.inputs[name], news[name] = hash, hash
    end
  end
  local batch = { match = number, first = games[1] and games[1].number or 1, games = {}, inputs = news }
  for i, played in ipairs(games) do
    batch.games[i] = pack(played)
  end
  if games[1] or next(news) then
    files.append(self.path, serial.wrap("games", serial.encode(batch, "a game")))
  end
end

---Makes it ready for games.
---@param loaded? golua.Manifest
---@param recorder? golua.Recorder
function Journal:begin(loaded, recorder)
  self.loaded, self.records = loaded, recorder
  self:add(0, {})
end

---The first input that is not as the entrants had it, if any.
---@return string?
function Journal:changed_input()
  for name, hash in repeatable.pairs(self.inputs) do
    local found, present = errors.try(chunks.present_hash, name)
    if hash ~= true and not (found and present == hash) then
      return manifest.label(name)
    end
  end
end

---@param source { file: file*, path: string }
---@return table? batch nil at the end, or where the file is damaged
local function read_batch(source)
  local file, path = source.file, source.path
  local ok, batch = errors.try(function()
    local line = file:read "L"
    return serial.unwrap("games", line .. file:read((serial.header("games", line, path))), path, serial.decode)
  end)
  return ok and batch or nil
end

---Reads the file, and cuts off whatever follows its last whole batch. Those games will be played again.
---@param self golua.Journal
---@param path string
local function read(self, path)
  local file <close>, whole = files.open(path), 0
  for batch in read_batch, { file = file, path = path } do
    local games = self.stored[batch.match] or {}
    self.stored[batch.match], whole = games, file:seek()
    table.move(batch.games, 1, #batch.games, batch.first, games)
    for name, hash in next, batch.inputs do
      self.inputs[name] = hash
    end
  end
  files.check("write", core.truncate_file(path, whole))
end

---@param folder? string without one, nothing is kept for resuming
---@return golua.Journal
function journals.open(folder)
  local path = folder and folder .. "/" .. journals.FILE
  local self = setmetatable({ path = path, inputs = {}, stored = {} }, Journal)
  if path and core.file_kind(path) then
    read(self, path)
  end
  return self
end

return journals
