-- `golua monitor RUN...`.
local afterwards = require "golua.run.monitors.afterwards"
local history = require "golua.run.report.history"
local messages = require "golua.cli.messages"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local report = require "golua.run.report"
local stopping = require "golua.cli.stopping"

local FLAGS = options.merge(require("golua.papers.zela.settings").monitors, afterwards.options)

---@param paths string[]
---@param given table
local function monitor_all(paths, given)
  local groups, studies = history.groups(paths)
  for _, group in ipairs(groups) do
    for _, folder in ipairs(group.folders) do
      local progress <close> = new_progress(true)
      local names = afterwards.run(folder, FLAGS, given, function(done, total)
        progress:update(folder, done, total)
      end)
      progress:finish()
      local what = names[1] and table.concat(names, ", ") or "nothing, in those generations"
      messages.show(("%s/%s: %s\n"):format(folder, history.MONITORS, what))
      stopping.check()
      if names[1] then
        report.write({ folder }, { game = given.game })
      end
    end
  end
  for _, folder in ipairs(studies) do
    report.write({ folder })
  end
end

---@type golua.Command
return {
  usage = "RUN...",
  about = "measure the champions of finished runs or studies",
  operands = { 1, math.huge },
  flags = FLAGS,
  own_checks = true,
  run = function(_, operands, given)
    stopping.finish(stopping.gently(monitor_all, operands, given))
  end,
}
