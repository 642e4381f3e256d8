-- Progress on stderr: a bar that redraws itself on a terminal, and a plain line now and then
-- anywhere else.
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
---@field private open boolean the cursor is on the bar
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

---@param label string
---@param done integer
---@param total integer
---@param describe? fun(): string? a few more words, asked for only when they will be shown
function Progress:update(label, done, total, describe)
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
  local elapsed, note = now - self.began, describe and describe()
  local time = done == total and "took " .. text.duration(elapsed)
    or done > self.first and text.duration(elapsed / (done - self.first) * (total - done)) .. " left"
    or "starting"
  local head = ("%s %" .. #tostring(total) .. "d/%d"):format(label, done, total)
  local tail = time .. (note and "  " .. note or "")
  if columns then
    io.stderr:write("\r" .. with_bar(columns, head, done / total, tail) .. "\27[K")
  else
    io.stderr:write(head .. "  " .. tail .. "\n")
  end
  self.shown, self.open = now, columns ~= nil
end

---Leaves the bar, so that other text can follow.
function Progress:finish()
  if self.open then
    io.stderr:write "\n"
  end
  self.open = false
end

Progress.__close = Progress.finish

---@param brief? boolean off a terminal, say nothing of work that is over in a few seconds
---@return golua.Progress
return function(brief)
  return setmetatable({ brief = brief }, Progress)
end
