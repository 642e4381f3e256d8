-- A run's `champions` file: every generation's champions, as .agent files one after another.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local saved = require "golua.agents.saved"
local sealed = require "golua.internal.sealed"

local archive = { FILE = "champions" }

---Reads one champion at a time, oldest first. A last one that is cut short, because the run is
---writing it or was killed, is left out.
---@param folder string
---@param colour? golua.Colour only this side's
---@return fun(): golua.Agent?
function archive.champions(folder, colour)
  errors.expect(type(folder) == "string", "folder", "a run's folder", folder)
  errors.expect(colour == nil or colour == "black" or colour == "white", "colour", "'black' or 'white'", colour)
  local path = folder .. "/" .. archive.FILE
  local file = files.open(path) --[[@as file*?]]
  return function()
    while file do
      local line = file:read "L" or ""
      local length = line:find "\n$" and sealed.header("agent", line, path)
      local start = file:seek()
      if not length or file:seek "end" - start < length then
        file:close()
        file = nil
      else
        file:seek("set", start)
        local champion = saved.decode(line .. file:read(length), path)
        if not colour or champion.colour == colour then
          return champion
        end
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
  local folder, latest = files.folder_of(path), 0
  for champion in archive.champions(folder, colour) do
    if champion.generation == generation then
      return champion
    end
    latest = champion.generation or latest
  end
  return errors.fail("%s has champions up to generation %d, and none of generation %d", folder, latest, generation)
end

return archive
