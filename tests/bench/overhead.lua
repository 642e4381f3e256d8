-- The share of a default run that pre-training and monitoring take:
-- `golua tests/bench/overhead.lua SEED FOLDER`, from the root.
local core = require "golua.internal.core"
local golua = require "golua"

local experiment, spent = dofile "experiments/coevo_thesis.lua", { pretraining = 0, monitoring = 0 }

-- Wraps a function, so that its time is added to an account in `spent`.
local function time(owner, name, account)
  local timed = owner[name]
  owner[name] = function(...)
    local start, result = core.wall_seconds(), timed(...)
    spent[account] = spent[account] + core.wall_seconds() - start
    return result
  end
end
time(experiment, "pretrain", "pretraining")
time(experiment, "monitor", "monitoring")

local start = core.wall_seconds()
golua.run(experiment, { seed = arg[1], out = arg[2], pretrain = 50 })
local all = core.wall_seconds() - start
local line = "%.0f s in all: pre-training %.1f%%, monitoring %.1f%%"
print(line:format(all, 100 * spent.pretraining / all, 100 * spent.monitoring / all))
