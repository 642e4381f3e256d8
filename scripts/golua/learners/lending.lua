-- What run:populations() gives for an optimiser. Its members are lent as copies, and those that have been changed are
-- checked and taken back before the next generation. So looking at a run cannot change it.
local bounds_of = require("golua.learners.bounds").of
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local islands = require "golua.learners.islands"

---@param member golua.Member
---@return string bytes
---@return string kind which any that takes its place must have
local function describe(member)
  if getmetatable(member) == "golua.Genome" then
    return core.pack_genome(member --[[@as golua.Genome]]), tostring(member)
  end
  ---@cast member golua.Network
  return core.pack_network(member),
    ("network of %d inputs and %d outputs"):format(member:shape().inputs, member:shape().outputs)
end

---@param optimiser golua.Optimiser
---@param state table
---@param problem? golua.Problem if it may have bounds
---@return golua.Member[][] lent
---@return fun() take_back
return function(optimiser, state, problem)
  local own, lent, before = islands.populations(optimiser, state), {}, {}
  local bounds = problem and bounds_of(problem, own[1][1] --[[@as golua.Genome]])
  local folded = optimiser.folds and bounds
  for island, members in ipairs(own) do
    lent[island], before[island] = {}, {}
    for i, member in ipairs(members) do
      lent[island][i] = folded and core.fold_genes(folded, member) or member:copy()
      before[island][i] = describe(lent[island][i])
    end
  end

  ---@param island integer
  ---@param i integer
  ---@return golua.Member? changed
  local function check(island, i)
    local given, _, wanted = lent[island][i], describe(own[island][i])
    local is_member = getmetatable(given) == getmetatable(own[island][i])
    if not is_member or select(2, describe(given)) ~= wanted then
      errors.misuse("run:populations()[%d][%d] must be a %s, not %s", island, i, wanted, errors.show(given))
    end
    return describe(given) ~= before[island][i] and given or nil
  end

  local function take_back()
    local changes = {}
    for island, members in ipairs(own) do
      if #lent ~= #own or type(lent[island]) ~= "table" or #lent[island] ~= #members then
        errors.misuse "run:populations() must keep its islands and their sizes; replace members, and add or remove none"
      end
      for i = 1, #members do
        local changed = check(island, i)
        if changed then
          changes[#changes + 1] = { members, i, bounds and core.reflect_genes(bounds, changed) or changed:copy() }
        end
      end
    end
    for _, change in ipairs(changes) do
      local members, i, member = table.unpack(change)
      if optimiser.centre then
        members[i]:blend(0, folded and core.unfold_genes(folded, member) or member, 1)
      else
        members[i] = member
      end
    end
  end

  return lent, take_back
end
