-- `golua report RUN...`.
local options = require "golua.internal.options"
local report = require "golua.report"

---@type golua.Command
return {
  usage = "RUN...",
  about = "chart a run or a study, or several side by side",
  words = { 1, math.huge },
  flags = options.merge(report.options),
  run = function(chosen, words)
    io.write(report.write(words, chosen), "\n")
  end,
}
