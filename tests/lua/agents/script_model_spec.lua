local golua = require "golua"
local support = require "tests.support"
local raises, says = support.raises, support.says

local GAME = "tictactoe"

-- The model `linear`, in Lua.
local VALUE = [[
  local agent = { genes = 9, options = { scale = 1 } }
  function agent:evaluate(pos)
    local sum = 0
    for i, input in ipairs(pos:inputs()) do
      sum = sum + input * self.genes[i]
    end
    return self.options.scale * sum
  end
  return agent]]

local RANK = [[
  return { genes = { 1, 2, 3 }, rank = function(self, pos)
    local values = {}
    for i, move in ipairs(pos:moves()) do
      values[move] = self.genes[i]
    end
    return values
  end }]]

local MOVE = [[
  return { genes = { 2 }, plays = "tictactoe", move = function(self, pos)
    self.genes[1] = self.genes[1] + 1
    local moves = pos:moves()
    return moves[math.floor(self.genes[1]) % #moves + 1]
  end }]]

-- Evolves against the champions so far, and keeps one of them in its state.
local EXPERIMENT = [[
  local golua = require "golua"
  local function design(ctx)
    return golua.model(ctx.settings.model, ctx.settings.game)
  end
  return golua.es {
    settings = {
      model = { type = "model" },
      game = { type = "game", default = "tictactoe" },
      population = 4,
      seed = 1,
    },
    genome = function(ctx)
      return golua.reals(design(ctx).genes, ctx.rng, 1)
    end,
    judge = function(members, ctx)
      local rivals = { ctx.state.first or "random", ctx:champion(ctx.generation // 2) or "random" }
      local games = golua.arena { game = ctx.settings.game, black = design(ctx):players(members), white = rivals }
      local fitness = {}
      for i, row in ipairs(games:results "black") do
        fitness[i] = row[1] + row[2] + ctx.rng:float()
      end
      return fitness
    end,
    champion = function(genome, ctx)
      ctx:crown(design(ctx):agent(genome))
      ctx.state.first = ctx.state.first or ctx.champions.best
    end,
  }]]

local function transcript(black, white, threads)
  local batch = { game = GAME, black = black, white = white, threads = threads, seed = 4 }
  return table.concat(support.moves_of(batch), "\n")
end

describe("an agent file as a model", function()
  it("with a value plays and guides searches as the same model in C does", function()
    local scratch <close> = support.scratch()
    local design, linear = golua.model(scratch:write("value.lua", VALUE), GAME), golua.model("linear", GAME)
    local cloud = golua.reals(9, golua.rng(1), 0.3):cloud(3, 0.2, golua.rng(2))
    assert.equal(9, design.genes)
    local function games_of(model, threads)
      return transcript(model:players(cloud), { model:players(cloud), "random" }, threads)
    end
    assert.equal(games_of(design, 1), games_of(design, 3))
    -- The two draw lots in different ways, and only winning moves are equal.
    local last_move = " %w+%f[\n\0]"
    assert.equal(games_of(linear, 1):gsub(last_move, ""), (games_of(design, 1):gsub(last_move, "")))
    local own, other = design:agent(cloud:get(1)), linear:agent(cloud:get(1))
    local pos = support.after(GAME, "A1")
    for search, step in pairs { ["alphabeta:depth=3"] = "evaluate", mcts = "prior", ["puct:visits=50"] = "model" } do
      local found = golua.agent(search, { [step] = own }):search(pos, golua.rng(1))
      for move, value in pairs(golua.agent(search, { [step] = other }):search(pos, golua.rng(1)).values) do
        assert.near(value, found.values[move], 1e-6)
      end
    end
    local searcher = golua.agent("puct:visits=10,threads=2", { model = own })
    assert.equal(transcript(searcher, { "random", own }, 1), transcript(searcher, { "random", own }, 2))
  end)

  it("plays with its first values as a plain file, and has them afresh in each game", function()
    local scratch <close> = support.scratch()
    local rank, move = scratch:write("rank.lua", RANK), scratch:write("move.lua", MOVE)
    local pos = golua.game(GAME)
    assert.equal(pos:moves()[3], golua.agent(rank):move(pos))
    assert.equal(pos:moves()[1], golua.model(rank, GAME):agent(golua.reals { 5, 2, 3 }):move(pos))
    assert.equal(0, golua.agent(scratch:write("value.lua", VALUE)):rank(pos).B2)
    local design = golua.model(move)
    local agent = design:agent(design.first)
    assert.equal(transcript({ move, move }, move, 1), transcript({ agent, agent }, agent, 1))
    assert.equal(pos:moves()[3], golua.agent("puct:visits=2", { model = rank }):move(pos))
  end)

  it("is refused with the reason, and with what would work", function()
    local scratch <close> = support.scratch()
    local rank, move = scratch:write("rank.lua", RANK), scratch:write("move.lua", MOVE)
    local function refuses(f, first, second, ...)
      raises(function()
        f(first, second)
      end, ...)
    end
    refuses(golua.agent, "alphabeta", { evaluate = rank }, "no value", "evaluate(self, pos)")
    refuses(golua.agent, "mcts", { prior = move }, "does not rank", "policy")
    refuses(golua.agent, "puct", { model = move }, "neither", "policy of mcts")
    refuses(golua.model, move, "go", "plays only tictactoe")
    refuses(golua.model, rank .. ":depth=2", GAME, "depth")
    refuses(golua.model, scratch:write("idle.lua", "return { genes = 2 }"), GAME, "needs move")
    for _, genes in ipairs { "nil", "0", "1.5", "1e12", "{}", "{ 1, 'a' }", "{ 0 / 0 }", "{ a = 1 }" } do
      local path = scratch:write("bad.lua", ("return { genes = %s, move = print }"):format(genes))
      refuses(golua.model, path, GAME, "bad.lua is no model", "a count")
    end
  end)

  it("is saved without its code, and runs only the file that it is given", function()
    local scratch <close> = support.scratch()
    local path = scratch:write("value.lua", "io.open('ran', 'w'):close() " .. VALUE)
    scratch:write("other.lua", RANK)
    scratch:ok [[$G -e 'golua.model("value.lua:scale=-1", "tictactoe"):agent(golua.reals { 1, 0, 0, 0, 2, 0, 0, 0, 0 })
      :save "a.agent"' && rm ran]]
    assert.is_nil(scratch:read("a.agent"):find "evaluate")
    for _, spec in ipairs { "a.agent", "alphabeta:evaluate=a.agent" } do
      says(scratch:shell("$G match random " .. spec).err, "a.agent:script=value.lua")
    end
    says(scratch:shell("$G match random a.agent:script=other.lua").err, "declares 3 genes", "has 9")
    assert.is_false(not not scratch:has "ran")
    local function value_of(spec)
      return scratch:ok(([[$G -e 'print(golua.agent("%s"):rank(golua.game "tictactoe").B2)']]):format(spec)).out
    end
    assert.equal("-2.0\n", value_of("a.agent:script=" .. path))
    assert.equal("6.0\n", value_of "a.agent:script=value.lua,scale=3")
    local match = "$G match a.agent:script=value.lua puct:visits=5,model=a.agent:script=value.lua --games 4 "
    local function without_times(flags)
      return (scratch:ok(match .. flags).out:gsub('"cpu_seconds":%s*%b[]', ""))
    end
    says(without_times "--json", '"tictactoe"')
    assert.equal(without_times "--json", without_times "--json --isolate")
  end)

  it("#long #ranks gives the same bytes across threads, ranks and a resume, and is reported and monitored", function()
    local scratch <close> = support.scratch()
    scratch:write("value.lua", VALUE)
    scratch:write("run.lua", EXPERIMENT)
    scratch:ok [[$G run.lua --model value.lua --generations 5 --threads 1 --out a &&
      mpiexec -n 2 $G run.lua --model value.lua --generations 5 --out b &&
      $G run.lua --model value.lua --generations 2 --out c && cd c && $G ../run.lua --resume . --generations 5]]
    scratch:assert_same_run("a", "b")
    scratch:assert_same_run("a", "c")
    says(scratch:read "c/report.html", "Champion against champion")

    scratch:ok "$G report a"
    says(scratch:read "a/report.html", "value.lua", "as --script")
    scratch:ok "$G report a --script value.lua"
    says(scratch:read "a/report.html", "Champion against champion")
    says(scratch:shell("$G monitor a").err, "value.lua", "give it as the script")
    says(scratch:ok("$G monitor a --script value.lua --monitors judge,progress --monitor-every 2").out, "past_wins")
    scratch:ok "$G match a/best.agent:script=value.lua,generation=2 random --games 2"
    scratch:ok "$G run.lua --model value.lua --from a/best.agent:script=value.lua --generations 1 --out d"

    scratch:write("value.lua", VALUE .. " -- edited")
    says(scratch:shell("$G run.lua --resume c --generations 6").err, "has changed", "give model again")
    says(scratch:ok("$G run.lua --resume c --generations 6 --model value.lua").err, "value.lua has changed")
  end)
end)
