local codecs = require "golua.agents.codecs"
local golua = require "golua"
local serial = require "golua.internal.serial"
local sparse = require "golua.internal.sparse"
local support = require "tests.support"

local LIST = { false, 1, false, -1, 0, false }

local function as_sparse(list)
  local cells = {}
  for j = #list, 1, -1 do
    cells[j] = list[j] or nil
  end
  return sparse.row(cells, #list)
end

local function listed(row, iterate)
  local list = {}
  for j, cell in iterate(row) do
    list[j] = cell
  end
  return list
end

local function random_matrices(rng, rows, columns, choices)
  local plain, thin = { results = {}, scores = {} }, { results = {}, scores = {} }
  for i = 1, rows do
    plain.results[i], plain.scores[i] = {}, {}
    for j = 1, columns do
      plain.results[i][j] = rng:choice(choices)
      plain.scores[i][j] = plain.results[i][j] and rng:float()
    end
    thin.results[i], thin.scores[i] = as_sparse(plain.results[i]), as_sparse(plain.scores[i])
  end
  return plain, thin
end

describe("a sparse row", function()
  it("reads as a list", function()
    local row = as_sparse(LIST)
    assert.same({ 6, { 2, 4, 5 } }, { #row, sparse.columns(row) })
    assert.same({ LIST, LIST, LIST }, { listed(row, ipairs), listed(row, pairs), { table.unpack(row) } })
    assert.same(golua.ranking(LIST), golua.ranking(row))
  end)

  it("can be changed and lengthened as a list can", function()
    local row, other = as_sparse(LIST), as_sparse(LIST)
    table.insert(row, 1)
    table.insert(row, 0)
    row[1] = -1
    assert.same({ -1, 1, false, -1, 0, false, 1, 0 }, row)
    assert.same({ 8, LIST }, { #sparse.columns(row), listed(other, ipairs) })
  end)

  it("is stored, and refused if it is damaged", function()
    local copy = serial.decode(serial.encode(as_sparse(LIST), "row", codecs), codecs)
    assert.same({ LIST, { 2, 4, 5 } }, { listed(copy, ipairs), sparse.columns(copy) })
    support.raises(function() sparse.codec.decode { length = 1 << 40, cells = {} } end, "row")
    support.raises(function() sparse.codec.decode { length = 2, cells = { [3] = 1 } } end, "column")
  end)

  it("gives every shipped fitness function what a plain one does", function()
    local plain, thin = random_matrices(golua.rng(1), 70, 30, { false, false, false, 1, 0, -1 })
    for name, fitness in pairs(golua.fitness) do
      local function outcome(ctx)
        ctx.settings, ctx.full_score = { chi = 0.5, alpha = 0.5 }, 1
        local values, credit = fitness(ctx.results, ctx)
        return { name, values, credit and credit[1] }
      end
      assert.same(outcome(plain), outcome(thin))
    end
  end)

  it("gives the Pareto layers that comparing every two rows does", function()
    local function dominates(a, b)
      local better = false
      for j = 1, #a do
        if a[j] and b[j] and a[j] < b[j] then
          return false
        end
        better = better or (a[j] and b[j] and a[j] > b[j])
      end
      return better
    end
    local rng = golua.rng(2)
    for _, columns in ipairs { 2, 5, 12 } do
      local plain, thin = random_matrices(rng, 80, columns, { false, false, 1, 0, -1 })
      local expected, left, depth = {}, 80, 0
      while left > 0 do
        local counts, fewest = {}, math.huge
        for i = 1, 80 do
          counts[i] = expected[i] and math.huge or 0
          for k = 1, 80 do
            counts[i] = counts[i] + (not expected[k] and dominates(plain.results[k], plain.results[i]) and 1 or 0)
          end
          fewest = math.min(fewest, counts[i])
        end
        for i = 1, 80 do
          if counts[i] == fewest then
            expected[i], left = -depth, left - 1
          end
        end
        depth = depth + 1
      end
      assert.same(expected, golua.fitness.pareto(thin.results))
    end
  end)
end)
