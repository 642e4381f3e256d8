-- `golua monitor RUN...`.
local afterwards = require "golua.monitors.afterwards"
local app = require "golua.internal.app"
local core = require "golua.internal.core"
local history = require "golua.report.history"
local new_progress = require "golua.cli.progress"
local report = require "golua.report"

---@param folder string
---@param given table
local function monitor(folder, given)
  local progress <close> = new_progress(true)
  local names = afterwards.run(folder, given, function(done, total)
    progress:update(folder, done, total)
  end)
  progress:finish()
  local what = names[1] and table.concat(names, ", ") or "nothing, in those generations"
  io.write(("%s/%s: %s\n"):format(folder, history.MONITORS, what))
  if names[1] and not core.interrupted() then
    report.write({ folder }, { game = given.game })
  end
end

---@type golua.Command
return {
  usage = "RUN...",
  about = "measure the champions of finished runs or studies",
  words = { 1, math.huge },
  flags = afterwards.options,
  own_checks = true,
  run = function(_, words, given)
    app.patient(true)
    for _, group in ipairs(history.groups(words)) do
      for _, folder in ipairs(group.folders) do
        local _ = core.interrupted() or monitor(folder, given)
      end
    end
    app.patient(false)
    return core.interrupted() and error("interrupted", 0) or 0
  end,
}
