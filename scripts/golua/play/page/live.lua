-- Keeps the report of a run, a study or a tournament up to date: quick pages while the work goes on or if it stops, and
-- the whole one at its end.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local pages = require "golua.play.page"

---What is known of the work by the process that does it.
---@class golua.Moment
---@field running boolean
---@field quick boolean the page is to play no games
---@field patience? number the seconds within which there should be another
---@field problem? string why the work stopped

---@class golua.LivePage
---@field private path string
---@field private write fun(moment: golua.Moment): any ...
---@field private due number when the next page may be written
---@field private heard number when the work last offered to refresh it
---@field private longest number of the waits between those offers
---@field private begun? boolean
local Live = {}
Live.__index = Live

---A quick page is written at most so often, and takes at most this share of the work's time.
local LEAST_SECONDS, MOST_SHARE = 1, 0.01

---A page is overdue after three of the longest waits so far, and these seconds more.
local SPARE_SECONDS = 15

---A page that cannot be written is no reason to disturb the work. The whole one will name the cause.
function Live:refresh()
  local began = core.wall_seconds()
  self.longest, self.heard = math.max(self.longest, began - self.heard), began
  if began >= self.due then
    errors.catch(self.write, { running = true, quick = true, patience = 3 * self.longest + SPARE_SECONDS })
    local now = core.wall_seconds()
    self.due = now + math.max(LEAST_SECONDS, (now - began) / MOST_SHARE)
    self.longest = math.max(self.longest, self.due - now)
  end
end

---Says that there is work to do. A page that is already there is out of date from now on.
function Live:begin()
  if not self.begun and core.file_kind(self.path) then
    errors.catch(self.write, { running = true, quick = true })
  end
  self.begun = true
end

---@return boolean
function Live:is_finished()
  return pages.is_final(self.path)
end

---The work has been saved by now, so a failure is only a warning.
---@param warn fun(message: string)
---@return any ... the results of writing
function Live:finish(warn)
  local results = table.pack(errors.catch(self.write, { running = false, quick = false }))
  if results[1] then
    self.begun = false
    return table.unpack(results, 2, results.n)
  elseif not core.interrupted() then
    warn("no report was written: " .. tostring(results[2]))
  end
end

---However the work ends, its page no longer says that it is under way.
---@param problem any
function Live:__close(problem)
  if self.begun then
    self.begun = false
    errors.catch(self.write, { running = false, quick = true, problem = type(problem) == "string" and problem or nil })
  end
end

---@param folder string
---@param write fun(moment: golua.Moment): any ...
---@return golua.LivePage
return function(folder, write)
  local now = core.wall_seconds()
  local self =
    { path = folder .. "/" .. pages.REPORT, write = write, due = now + LEAST_SECONDS, heard = now, longest = 0 }
  return setmetatable(self, Live)
end
