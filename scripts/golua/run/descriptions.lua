-- What a run's metrics are. The code that measures one says so, and the run keeps that in metrics.json. Nothing is
-- guessed from a name, so a metric that nobody has described has no caption.
local errors = require "golua.internal.errors"
local json = require "golua.internal.json"
local options = require "golua.internal.options"

local descriptions = { FILE = "metrics.json" }

---@class golua.Metric
---@field title? string
---@field unit? string
---@field caption? string
---@field even? number where its chart has a dotted line
---@field better? "higher"|"lower"
---@field strength? boolean it measures the champion, so its chart comes first, and a study compares it

descriptions.fields = options.declare {
  title = { type = "string" },
  unit = { type = "string" },
  caption = { type = "string" },
  even = { type = "number" },
  better = { type = "string", choices = { "higher", "lower" } },
  strength = { type = "boolean" },
}

---By name, without a colour, for each phase.
---@alias golua.Descriptions table<"pretrain"|"evolve", table<string, golua.Metric>>

-- Those that several learners give.
descriptions.COUNTS = {
  games = { title = "Games played", unit = "games" },
  moves = { title = "Moves played", unit = "moves" },
}
descriptions.WINS = { title = "Wins for each side", unit = "games", caption = "This shows balance, and not strength." }
descriptions.DRAWS = { title = "Draws", unit = "games", caption = "Among the games of training." }
descriptions.VALUE_LOSS = { title = "Loss of the value", unit = "mean squared error" }
descriptions.GENE_SIZE = { title = "Size of the weights or genes", unit = "root mean square" }

---@param column string
---@return string metric
---@return golua.Colour? side
function descriptions.split(column)
  local side, metric = column:match "^(%l+)_(.+)"
  if side == "black" or side == "white" then
    return metric, side
  end
  return column, nil
end

---Where a metric comes among others: the measures of strength, and then the user's own, before the rest.
---@param about golua.Metric|false|nil
---@return integer
function descriptions.rank(about)
  if not about then
    return 4
  elseif about.better then
    return about.strength and 1 or 2
  end
  return about.strength and 3 or 5
end

---What can be said of a metric of several runs: only what each of them says.
---@param so_far golua.Metric|false|nil nil before the first run, and false once one has said nothing
---@param about? golua.Metric the next run's
---@return golua.Metric|false
function descriptions.shared(so_far, about)
  if so_far == false or not about then
    return false
  end
  local shared = {}
  for field, value in pairs(so_far or about) do
    if about[field] == value then
      shared[field] = value
    end
  end
  return shared
end

---A file that is missing or damaged describes nothing, and a run writes it again.
---@param folder string
---@return golua.Descriptions
function descriptions.read(folder)
  local described = { pretrain = json.object {}, evolve = json.object {} }
  errors.try(function()
    local stored = json.read_file(folder .. "/" .. descriptions.FILE)
    for phase, metrics in pairs(described) do
      for name, about in pairs(stored[phase]) do
        metrics[name] = options.resolve(name, descriptions.fields, about)
      end
    end
  end)
  return described
end

return descriptions
