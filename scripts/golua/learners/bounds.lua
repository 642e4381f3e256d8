-- Reads a problem's `lower` and `upper`. core/evolve/bounds.h has what the optimisers do with them.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"

local bounds = {}

---What stands for no bound. No gene is ever beyond it.
local FAR = { lower = -1e100, upper = 1e100 }

---@alias golua.Bounds { lower: golua.Genome, upper: golua.Genome }

---@param name "lower"|"upper"
---@param given any
---@param genes integer
---@return number[]
local function read_side(name, given, genes)
  local list = {}
  if type(given) == "table" and (#given ~= genes or not errors.is_list(given)) then
    errors.misuse("%s must be a number, or a list with one for each of the %d genes; it has %d", name, genes, #given)
  end
  for i = 1, genes do
    local bound = given
    if type(given) == "table" then
      bound = given[i]
    elseif given == nil then
      bound = FAR[name]
    end
    if type(bound) ~= "number" or bound ~= bound then
      errors.misuse("%s must be a number or a list of numbers, but has %s", name, errors.show(bound))
    elseif bound == -FAR[name] * math.huge then
      errors.misuse("%s is %s, which no gene can satisfy", name, bound)
    end
    list[i] = math.max(FAR.lower, math.min(bound, FAR.upper))
  end
  return list
end

---@type table<golua.Problem, golua.Bounds>
local known = setmetatable({}, { __mode = "k" })

---A problem's bounds on the genes of such a genome; nil if it has none.
---@param problem golua.Problem
---@param genome golua.Genome
---@return golua.Bounds?
function bounds.of(problem, genome)
  if problem.lower == nil and problem.upper == nil then
    return nil
  elseif genome:kind() ~= "reals" then
    errors.misuse "lower and upper are for a genome of reals, not of bits"
  elseif known[problem] and #known[problem].lower == #genome then
    return known[problem]
  end
  local lower, upper = read_side("lower", problem.lower, #genome), read_side("upper", problem.upper, #genome)
  for i = 1, #genome do
    if lower[i] > upper[i] then
      errors.misuse("the lower bound of gene %d, %s, is above its upper bound, %s", i, lower[i], upper[i])
    end
  end
  known[problem] = { lower = core.reals(lower), upper = core.reals(upper) }
  return known[problem]
end

return bounds
