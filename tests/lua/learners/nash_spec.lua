-- Nash equilibria, and the archive that is weighted by one.
local golua = require "golua"
local support = require "tests.support"

describe("golua.nash", function()
  it("solves games whose answers are known", function()
    local rows, columns, value = golua.nash { { 3, -1 }, { -2, 1 } }
    for i, expected in ipairs { 3 / 7, 4 / 7, 2 / 7, 5 / 7, 1 / 7 } do
      assert.near(expected, ({ rows[1], rows[2], columns[1], columns[2], value })[i], 1e-12)
    end
    assert.same({ { 1 }, { 1 }, 5 }, { golua.nash { { 5 } } })
  end)

  it("gives mixtures against which no row or column does better than the value", function()
    local rng = golua.rng(1)
    for _ = 1, 200 do
      local matrix, width, most = {}, rng:int(1, 8), rng:choice { 1, 1000 }
      for i = 1, rng:int(1, 8) do
        matrix[i] = {}
        for j = 1, width do
          matrix[i][j] = rng:int(-most, most)
        end
      end
      local rows, columns, value = golua.nash(matrix)
      local against, total = {}, 0
      for i, row in ipairs(matrix) do
        local won = 0
        for j, cell in ipairs(row) do
          won, against[j] = won + columns[j] * cell, (against[j] or 0) + rows[i] * cell
          total = total + rows[i] * columns[j]
        end
        assert.is_true(won <= value + 1e-7)
      end
      assert.is_true(math.min(table.unpack(against)) >= value - 1e-7)
      assert.near(1, total, 1e-9)
    end
  end)

  it("refuses what is no matrix", function()
    for _, bad in ipairs { 3, {}, { {} }, { { 1 }, { 1, 2 } }, { { 0 / 0 } } } do
      support.raises(function()
        golua.nash(bad)
      end, "matrix")
    end
  end)
end)

describe("nash sampling", function()
  -- Black's champion of generation 1 beats all but White's of generation 11, which Black's of generation 11 beats.
  local function result(black, white)
    if black > 11 or white > 11 then
      return (white > 11 and 1 or 0) - (black > 11 and 1 or 0)
    end
    return black == white and 1 or -1
  end

  it("keeps old champions for as long as the mixture needs them, and has a quarter of the games against it", function()
    local ctx = { members = 40, settings = { sample = 1 }, state = {}, rng = golua.rng(1) }
    function ctx.champion(_, generation, colour)
      return colour and { generation = generation }
    end
    function ctx.play(pairs)
      local results = {}
      for k, pair in ipairs(pairs) do
        results[k] = result(pair[1].generation, pair[2].generation)
      end
      return results
    end
    local pairs
    for generation = 1, 300 do
      ctx.generation = generation
      pairs = golua.sampling.nash(ctx)
    end
    assert.equal(10, #ctx.state.nash.generations.black)
    local met = { [1] = 0, [11] = 0 }
    for _, pair in ipairs(pairs) do
      for _, player in ipairs(pair) do
        if type(player) == "table" then
          met[player.generation] = met[player.generation] + 1
        end
      end
    end
    assert.same({ 50, 20 }, { #pairs, met[1] + met[11] })
    assert.is_true(met[1] > 4 and met[11] > 4)
  end)

  it("serves genomes too, and a game against an agent counts for the member alone", function()
    local scratch <close> = support.scratch()
    local rows
    local function fitness(results, ctx)
      rows = results
      return golua.fitness.cfsa(results, ctx)
    end
    local settings = { game = "tictactoe", population = 8, sampling = "nash", sample = 2, generations = 3, seed = 1 }
    settings.out, settings.fitness, settings.monitor_every = scratch:path "run", fitness, 0
    golua.run(dofile "experiments/coevo_model.lua", settings)
    assert.same({ 8, 2 * (8 + 1) }, { #rows, #rows[1] })
  end)
end)
