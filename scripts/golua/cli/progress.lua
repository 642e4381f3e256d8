-- Progress on standard error: a bar that is redrawn on a terminal, and an occasional plain line anywhere else.
local app = require "golua.internal.app"
local core = require "golua.internal.core"
local text = require "golua.internal.text"

local REDRAW_SECONDS, PLAIN_SECONDS, WIDEST_BAR = 0.1, 5, 30

---@class golua.Progress
---@field private label? string what is being counted
---@field private first integer the count when the clock started
---@field private began number
---@field private shown number when a line was last written
---@field private brief? boolean
---@field private open boolean whether the cursor is still on the bar's line
local Progress = {}
Progress.__index = Progress

---@param columns integer
---@param head string
---@param share number
---@param tail string
---@return string
local function with_bar(columns, head, share, tail)
  local width = math.min(WIDEST_BAR, columns - #head - #tail - 5)
  local filled = math.floor(width * share)
  local bar = width >= 5 and (" [%s%s] "):format(("#"):rep(filled), ("-"):rep(width - filled)) or "  "
  local line = head .. bar .. tail
  return line:sub(1, (utf8.len(line) and utf8.offset(line, columns) or columns) - 1)
end

---How far the work has gone, by its count or by its deadline, whichever will end it first.
---@private
---@param done integer
---@param total? integer
---@param deadline? number
---@return number share
---@return string time
function Progress:estimate(done, total, deadline)
  local now = core.wall_seconds()
  local elapsed, share, left = now - self.began, 0, math.huge
  if done == total then
    return 1, "took " .. text.duration(elapsed)
  end
  if total then
    share = done / total
  end
  if total and done > self.first then
    left = elapsed / (done - self.first) * (total - done)
  end
  if deadline and deadline <= now then
    share, left = 1, 0
  elseif deadline then
    share, left = math.max(share, elapsed / (deadline - self.began)), math.min(left, deadline - now)
  end
  if left == math.huge then
    return share, total and "starting" or text.duration(elapsed) .. " so far"
  end
  return share, text.duration(left) .. " left"
end

---@param label string
---@param done integer
---@param total? integer nil if only the deadline will end the work
---@param describe? fun(): string? a few more words, asked for only when they will be shown
---@param deadline? number by core.wall_seconds
function Progress:update(label, done, total, describe, deadline)
  local now = core.wall_seconds()
  if label ~= self.label then
    self:finish()
    self.label, self.first, self.began, self.shown = label, done, now, -math.huge
  end
  local columns = app.columns(io.stderr)
  local due = now - self.shown >= (columns and REDRAW_SECONDS or PLAIN_SECONDS)
  local early = done == self.first or (self.brief and now - self.began < PLAIN_SECONDS)
  if not (due or done == total) or (not columns and early) then
    return
  end
  local share, time = self:estimate(done, total, deadline)
  local head, note = ("%s %d"):format(label, done), describe and describe()
  if total then
    head = ("%s %" .. #tostring(total) .. "d/%d"):format(label, done, total)
  end
  local tail = text.printable(time .. (note and "  " .. note or ""))
  head = text.printable(head)
  if columns then
    io.stderr:write("\r" .. with_bar(columns, head, share, tail) .. "\27[K")
  else
    io.stderr:write(head .. "  " .. tail .. "\n")
  end
  self.shown, self.open = now, columns ~= nil
end

---Ends the bar's line, so that other text can follow.
function Progress:finish()
  if self.open then
    io.stderr:write "\n"
  end
  self.open = false
end

Progress.__close = Progress.finish

---@param brief? boolean unless on a terminal, write nothing about work that takes only a few seconds
---@return golua.Progress
return function(brief)
  return setmetatable({ brief = brief }, Progress)
end
