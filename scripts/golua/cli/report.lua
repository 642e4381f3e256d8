-- `golua report RUN...`.
local options = require "golua.internal.options"
local report = require "golua.run.report"

---@type golua.Command
return {
  usage = "RUN...",
  about = "chart a run or a study, or several side by side",
  operands = { 1, math.huge },
  flags = options.merge(report.options),
  run = function(chosen, operands)
    io.write(report.write(operands, chosen), "\n")
  end,
}
