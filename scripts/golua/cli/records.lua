-- Going through the games of some SGF files, for a command.
local charset = require "golua.games.go.sgf.charset"
local errors = require "golua.internal.errors"
local messages = require "golua.cli.messages"
local sgf = require "golua.games.go.sgf"
local stopping = require "golua.cli.stopping"
local text = require "golua.internal.text"

---Calls `visit` with each game. A bad file or game is reported, and does not stop the others.
---@param paths string[]
---@param set? string their character set
---@param visit fun(record: golua.Record, path: string, number: integer)
---@return integer status
return function(paths, set, visit)
  local status = 0
  if set then
    charset.check(set)
  end

  ---@param ok boolean
  ---@param problem any
  local function report_failure(ok, problem)
    stopping.check()
    if not ok then
      messages.say("golua: " .. text.printable(tostring(problem)))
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
        report_failure(errors.try(visit, record, path, number))
      else
        report_failure(false, problem)
      end
    end
  end

  for _, path in ipairs(paths) do
    report_failure(errors.try(visit_file, path))
  end
  return status
end
