-- `golua report RUN...`.
local messages = require "golua.cli.messages"
local options = require "golua.internal.options"
local report = require "golua.run.report"

---@type golua.Command
return {
  usage = "RUN...",
  about = "chart a run or a study, or several side by side",
  operands = { 1, math.huge },
  flags = options.merge(report.options),
  run = function(chosen, operands)
    messages.show(report.write(operands, chosen) .. "\n")
  end,
}
