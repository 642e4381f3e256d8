-- Going through the games of some SGF files, for a command.
local charset = require "golua.games.go.sgf.charset"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local messages = require "golua.cli.messages"
local sgf = require "golua.games.go.sgf"
local text = require "golua.internal.text"

local INTERRUPTED = 130

---Calls `visit` with each game. A bad file or game is reported, and does not stop the others.
---@param paths string[]
---@param set? string their character set
---@param visit fun(record: golua.Record, path: string, number: integer): boolean? true if it was interrupted
---@return integer status
return function(paths, set, visit)
  local status = 0
  if set then
    charset.check(set)
  end

  ---@param ok boolean
  ---@param problem any
  local function report_failure(ok, problem)
    if core.interrupted() then
      errors.interrupt()
    elseif not ok then
      io.stdout:flush()
      io.stderr:write("golua: ", text.printable(tostring(problem)), "\n")
      status = 1
    end
  end

  ---@param path string
  local function visit_file(path)
    local number = 0
    for record, problem in sgf.games(path, { charset = set }) do
      number = number + 1
      if record and record.warning then
        messages.warn(text.printable(record.warning))
      end
      if record then
        local ok, result = errors.catch(visit, record, path, number)
        report_failure(ok, result)
        if ok and result then
          status = INTERRUPTED
          return
        end
      else
        report_failure(false, problem)
      end
    end
  end

  for _, path in ipairs(paths) do
    report_failure(errors.catch(visit_file, path))
    if status == INTERRUPTED then
      break
    end
  end
  return status
end
