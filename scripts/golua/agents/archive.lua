-- Files of agents one after another, such as a run's `champions`.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local saved = require "golua.agents.saved"
local sealed = require "golua.internal.sealed"

local archive = { FILE = "champions" }

---An open archive, which may still be growing. Its champions are in order of generation.
---@class golua.Shelf
---@field private path string
---@field private file file*
---@field private starts integer[] where each begins, and then where the last ends
local Shelf = {}
Shelf.__index = Shelf

function Shelf:__close()
  self.file:close()
end

---How many there are. A last one that is cut short, because the run is writing it or was killed, is
---left out.
---@return integer
function Shelf:count()
  local file, starts = self.file, self.starts
  local size = file:seek "end"
  while starts[#starts] < size do
    file:seek("set", starts[#starts])
    local line = (file:read(100) or ""):match "^[^\n]*\n?"
    local length = (line:find "\n$" or #line == 100) and sealed.header("agent", line, self.path)
    if not length or size - starts[#starts] - #line < length then
      break
    end
    starts[#starts + 1] = starts[#starts] + #line + length
  end
  return #starts - 1
end

---@param index integer up to the count
---@return golua.Agent
function Shelf:get(index)
  self.file:seek("set", self.starts[index])
  return saved.decode(self.file:read(self.starts[index + 1] - self.starts[index]) or "", self.path)
end

---The generation of the latest champion; 0 if there is none.
---@return integer
function Shelf:latest()
  local count = self:count()
  if count ~= self.counted then
    self.counted, self.last = count, count > 0 and self:get(count).generation or 0
  end
  return self.last
end

---@param generation integer
---@param colour? golua.Colour
---@return golua.Agent?
function Shelf:find(generation, colour)
  local latest = self:latest()
  if generation < 1 or generation > latest then
    return nil
  end
  -- Generations nearly always have equally many champions, so the first place to look is known.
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

---@param path string
---@return golua.Shelf
function archive.open(path)
  return setmetatable({ path = path, file = files.open(path), starts = { 0 } }, Shelf)
end

---Reads one of a run's champions at a time, oldest first.
---@param folder string
---@param colour? golua.Colour only this side's
---@return fun(): golua.Agent?
function archive.champions(folder, colour)
  errors.expect(type(folder) == "string", "folder", "a run's folder", folder)
  errors.expect(colour == nil or colour == "black" or colour == "white", "colour", "'black' or 'white'", colour)
  local shelf, index = archive.open(folder .. "/" .. archive.FILE), 0
  local count = shelf:count()
  return function()
    while index < count do
      index = index + 1
      local champion = shelf:get(index)
      if index == count then
        shelf:__close()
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
  local read = core.file_kind(folder .. "/" .. archive.FILE) and archive.champions(folder)
  repeat
  until not (read and read())
end

---The champion of an earlier generation, on the same side as the one saved at `path`.
---@param path string a run's best-black.agent, say
---@param colour? golua.Colour
---@param generation integer
---@return golua.Agent
function archive.find(path, colour, generation)
  local folder = files.folder_of(path)
  local shelf <close> = archive.open(folder .. "/" .. archive.FILE)
  local found, latest = shelf:find(generation, colour), shelf:latest()
  return found
    or errors.fail("%s has champions up to generation %d, and none of generation %d", folder, latest, generation)
end

return archive
