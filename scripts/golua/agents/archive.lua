-- An archive is a file of saved agents, one after another, such as a run's `champions`.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local record = require "golua.agents.record"
local serial = require "golua.internal.serial"

---A run keeps the players that it began with, which are of generation 0, in an archive of their own.
local archive = { FILE = "champions", UNTRAINED = "untrained" }

---An open archive, which may still be growing. Its champions are in order of generation.
---@class golua.Archive
---@field private path string
---@field private file file*
---@field private starts integer[] the offset at which each champion begins, and then the end of the last
---@field private counted? integer how many champions there were when `latest_generation` was read
---@field private latest_generation integer
local Archive = {}
Archive.__index = Archive

function Archive:__close()
  self.file:close()
end

---The number of champions. The last is left out if it is incomplete, because the run is still writing it
---or was killed.
---@return integer
function Archive:count()
  local file, starts = self.file, self.starts
  local size = file:seek "end"
  while starts[#starts] < size do
    file:seek("set", starts[#starts])
    local line = (file:read(100) or ""):match "^[^\n]*\n?"
    if not line:find "\n$" and #line < 100 then
      break -- the header itself is incomplete
    end
    local length = serial.header("agent", line, self.path)
    if size - starts[#starts] - #line < length then
      break
    end
    starts[#starts + 1] = starts[#starts] + #line + length
  end
  return #starts - 1
end

---@param index integer up to the count
---@return golua.Agent
function Archive:get(index)
  self.file:seek("set", self.starts[index])
  return record.decode(self.file:read(self.starts[index + 1] - self.starts[index]) or "", self.path)
end

---The generation of the latest champion; 0 if there is none.
---@return integer
function Archive:latest()
  local count = self:count()
  if count ~= self.counted then
    local newest = count > 0 and self:get(count) or {}
    self.counted, self.latest_generation = count, newest.generation or 0
  end
  return self.latest_generation
end

---@param generation integer
---@param colour? golua.Colour
---@return golua.Agent?
function Archive:find(generation, colour)
  local latest = self:latest()
  if generation < 1 or generation > latest then
    return nil
  end
  -- Generations nearly always have equally many champions, so interpolation gives a good first guess.
  local at = (generation - 1) * self.counted // latest + 1
  while at > 1 and (self:get(at - 1).generation or 0) >= generation do
    at = at - 1
  end
  for index = at, self.counted do
    local champion = self:get(index)
    if (champion.generation or 0) > generation then
      return nil
    elseif champion.generation == generation and champion.colour == colour then
      return champion
    end
  end
end

---The last generation, up to this one, that has a champion; 0 if none has.
---@param generation integer
---@return integer
function Archive:latest_by(generation)
  local found, low, high = 0, 1, self:count()
  while low <= high do
    local middle = (low + high) // 2
    local its = self:get(middle).generation or 0
    if its > generation then
      high = middle - 1
    else
      found, low = its, middle + 1
    end
  end
  return found
end

---Text that changes whenever a champion is added, and that two runs are not likely to share.
---@return string
function Archive:fingerprint()
  local size = self.file:seek "end"
  self.file:seek("set", math.max(0, size - 65536))
  return size .. " " .. core.checksum(self.file:read "a")
end

---@param path string
---@return golua.Archive
function archive.open(path)
  return setmetatable({ path = path, file = files.open(path), starts = { 0 } }, Archive)
end

---The player with which a run began on that side, if it recorded any.
---@param folder string
---@param colour? golua.Colour
---@return golua.Agent?
function archive.untrained(folder, colour)
  local path, found = folder .. "/" .. archive.UNTRAINED, nil
  local stored <close> = core.file_kind(path) and archive.open(path)
  for index = 1, stored and stored:count() or 0 do
    local player = stored:get(index)
    if not found or player.colour == colour then
      found = player
    end
  end
  return found
end

---Reads one of a run's champions at a time, oldest first.
---@param folder string
---@param colour? golua.Colour only this side's
---@return fun(): golua.Agent?
function archive.champions(folder, colour)
  errors.expect(type(folder) == "string", "folder", "a run's folder", folder)
  errors.expect(colour == nil or colour == "black" or colour == "white", "colour", "'black' or 'white'", colour)
  local stored, index = archive.open(folder .. "/" .. archive.FILE), 0
  local count = stored:count()
  return function()
    while index < count do
      index = index + 1
      local champion = stored:get(index)
      if index == count then
        stored:__close()
      end
      if not colour or champion.colour == colour then
        return champion
      end
    end
  end
end

---Raises if any champion in the file is damaged.
---@param folder string
function archive.verify(folder)
  if not core.file_kind(folder .. "/" .. archive.FILE) then
    return
  end
  local next_champion = archive.champions(folder)
  repeat
    local champion = next_champion() -- decoding a champion checks it
  until not champion
end

---The champion of an earlier generation, on the same side as the one saved at `path`.
---@param path string a run's best-black.agent, say
---@param colour? golua.Colour
---@param generation integer
---@return golua.Agent
function archive.find(path, colour, generation)
  local folder = files.folder_of(path)
  if generation == 0 then
    return archive.untrained(folder, colour) or errors.fail("%s did not record the player that it began with", folder)
  end
  local stored <close> = archive.open(folder .. "/" .. archive.FILE)
  local found, latest = stored:find(generation, colour), stored:latest()
  if not found then
    errors.fail("%s has champions up to generation %d, and none of generation %d", folder, latest, generation)
  end
  return found --[[@as golua.Agent]]
end

return archive
