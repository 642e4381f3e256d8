-- A run's own report.html: a page that refreshes itself while the run goes on, and the full report at its end.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local report = require "golua.run.report"

---@class golua.RunPages
---@field private folder string
---@field private given table the report's options
---@field private warn fun(message: string)
---@field private due number when the next live page may be written
---@field private refreshing? boolean the page on disk is a live one
local Pages = {}
Pages.__index = Pages

---A live page is written at most so often, and takes at most this share of the run's time.
local LEAST_SECONDS, MOST_SHARE = 1, 0.01

---A live page that cannot be written is no reason to disturb the run. The full report will name the cause.
function Pages:refresh()
  local began = core.wall_seconds()
  if began >= self.due then
    self.refreshing = errors.catch(report.make, self.folder, self.given, "running") or self.refreshing
    local now = core.wall_seconds()
    self.due = now + math.max(LEAST_SECONDS, (now - began) / MOST_SHARE)
  end
end

---The run has been saved by now, so a failure is only a warning.
---@return string? path
---@return string? verdict
function Pages:finish()
  local written, result, verdict = errors.catch(report.make, self.folder, self.given)
  if written then
    self.refreshing = false
    return result, verdict
  elseif not core.interrupted() then
    self.warn("no report was written: " .. tostring(result))
  end
end

---However the run ends, its page no longer says that it is under way.
function Pages:__close()
  if self.refreshing then
    errors.catch(report.make, self.folder, self.given, "stopped")
  end
end

---@param folder string
---@param plan golua.Plan
---@param warn fun(message: string)
---@param live boolean
---@return golua.RunPages
return function(folder, plan, warn, live)
  local given, position = { threads = plan.threads.value }, plan.game and plan.game.value
  if getmetatable(position) == "golua.Position" then
    given.game = position
  end
  local due = live and core.wall_seconds() + LEAST_SECONDS or math.huge
  return setmetatable({ folder = folder, given = given, warn = warn, due = due }, Pages)
end
