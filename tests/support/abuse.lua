-- Calls every function of the library, public or in C, with seeded mixtures of sound and unsound
-- arguments. Errors are expected; it only has to reach its end. It writes files, so run it in a
-- scratch folder.
local core = require "golua.internal.core"
local golua = require "golua"

local CALLS = tonumber(arg[1])

-- A sound call of these runs a whole search or many games, so they get one call in so many.
local SLOW = { analyse = 60, life = 60, check = 6 }

local function finalised(object)
  debug.getmetatable(object).__gc(object)
  return object
end

local function hostile_table()
  local function refuse()
    error "hostile"
  end
  return setmetatable({}, { __index = refuse, __len = refuse, __tostring = refuse, __pairs = refuse })
end

local SMALL, TINY = "go:size=3,max_moves=12", "hex:size=2"

-- Starting a process is slow, so one serves until its own methods have had the chance to stop it.
local process = core.spawn { "true" }

-- Sound objects by class, and arguments that some function would accept.
local function specimens()
  local pos, rng = golua.game(SMALL), golua.rng(1)
  local shape = { game = SMALL, neurons = 3, links = 2, blueprints = 2, min_size = 1, max_size = 3 }
  local population = golua.population(shape, rng)
  pos:play "B2"
  local design = golua.shared { neurons = 0, senses = "none" }
  local genome, examples = golua.reals(design.genes, rng), core.examples({ 0 }, 1)
  examples:add(pos, { { A1 = 1 } }, "A1")
  local objects = {
    ["golua.Genome"] = golua.reals(2, rng),
    ["golua.Cloud"] = golua.reals(2):cloud(1, 1, rng),
    ["golua.Network"] = golua.network { inputs = 2, outputs = 1, links = { { from = 4, to = 3, weight = 1 } } },
    ["golua.Design"] = design,
    ["golua.Evaluator"] = design:agent(genome).evaluator(),
    ["golua.Examples"] = examples,
    ["golua.Position"] = pos,
    ["golua.Rng"] = rng,
    ["golua.Population"] = population,
    ["golua.Agent"] = population:agent(1),
    ["golua.Games"] = golua.arena { game = SMALL, black = population, white = "random" },
    ["golua.Record"] = golua.sgf.record(pos),
    ["golua.Family"] = core.blueprint_family(population),
    ["golua.Arena"] = core.arena(),
    ["golua.Lock"] = core.lock_folder ".",
    ["golua.Process"] = process,
  }
  local network = { name = "n", players = population:agent(1).players }
  local batch = { black = { network }, white = { { name = "g", agent = 1 } } }
  batch.starts, batch.local_agents, batch.records, batch.rng = { pos }, { false }, "rubbish", rng
  batch.threads, batch.first, batch.instruction_limit = 2, 1, 1
  batch.isolated, batch.memory_limit = { false }, 1
  local sound = { 1, 1, 2, 2, 0.5, "A1", "B2", "black", "pass", { 1, 2 }, { "B2" }, { { 1, 0, 0, 4 } }, rng, rng, pos }
  for _, value in ipairs { shape, batch, golua.patterns { "* X" }, core.encode_population(population), print } do
    sound[#sound + 1] = value
  end
  local settings = { kind = rng:choice { "mixed", "mcts", "ucb" }, playouts = 5, depth = 2, memory = 1, c = 1 }
  settings.rave, settings.prior_weight, settings.expand, settings.temperature, settings.bias = 1, 1, 1, 1, 1
  local hooks = { evaluate = core.wall_seconds, select = next, update = type, instruction_limit = 1000 }
  for _, value in ipairs { settings, hooks, "tictactoe", golua.game "kolibrat:goals=1,height=2", golua.game(TINY) } do
    sound[#sound + 1] = value
  end
  for _, value in ipairs { genome, golua.bits(2), { genome }, { { 1, 2 } }, { { A1 = 1 } } } do
    sound[#sound + 1] = value
  end
  for _, value in ipairs { "shared", "advised", "linear", "stored", "message", { inputs = 2, genes = 2 }, {} } do
    sound[#sound + 1] = value
  end
  for _, object in pairs(objects) do
    sound[#sound + 1] = object
  end
  return objects, sound
end

local cyclic, stopped = {}, core.spawn { "true" }
cyclic[1] = cyclic
stopped:stop()

local UNSOUND = table.pack(
  nil, false, true, 0, -1, 26, 626, 1 << 31, 1 << 32, math.maxinteger, math.mininteger,
  0 / 0, math.huge, -math.huge, 1e308, 5e-324, "", "\0", "A1\0", "%s%n", "Z25", "(;B[", ("x"):rep(5000),
  {}, { {} }, { false, false }, { 0 / 0, 1 }, { 1 << 40, -1 }, { size = 0 / 0 }, cyclic, hostile_table(),
  coroutine.create(print), io.stdin, stopped, finalised(golua.game "go"), finalised(core.arena()),
  finalised(golua.game(TINY))
)

local targets = {}
local function gather(name, owner, class)
  for key, member in pairs(owner) do
    if type(member) == "function" then
      targets[#targets + 1] = { name = name .. "." .. key, call = member, class = class }
    elseif type(member) == "table" then
      gather(name .. "." .. key, member, owner == core.methods and key or nil)
    end
  end
end
gather("golua", golua)
gather("core", core)
for class, object in pairs((specimens())) do
  for _, event in ipairs { "__gc", "__close", "__len", "__tostring" } do
    local call = debug.getmetatable(object)[event]
    targets[#targets + 1] = call and { name = class .. event, call = call, class = class }
  end
end

local accepted = 0
for _, target in ipairs(targets) do
  io.stderr:write(target.name, "\n")
  local rng, objects, sound = golua.rng(target.name), specimens()
  for _ = 1, CALLS // (SLOW[target.name:match "[%w_]+$"] or 1) do
    local arguments = { n = rng:int(0, rng:int(1, 7)) }
    for i = 1, arguments.n do
      arguments[i] = rng:choice(sound)
      if rng:int(1, 3) == 1 then
        arguments[i] = UNSOUND[rng:int(1, UNSOUND.n)]
      end
    end
    if objects[target.class] and rng:int(1, 5) > 1 then
      arguments[1], arguments.n = objects[target.class], math.max(1, arguments.n)
    end
    if target.class == "golua.Position" and rng:int(1, 3) == 1 then
      arguments[1] = golua.game(rng:choice { "tictactoe", "clobber:rows=2,cols=2", "kolibrat", TINY })
    end
    accepted = accepted + (pcall(target.call, table.unpack(arguments, 1, arguments.n)) and 1 or 0)
    core.limits(core.instruction_limit, core.memory_limit)
  end
  if target.class == "golua.Process" then
    process = core.spawn { "true" }
  end
end
io.stderr:write(("survived %d functions, which accepted %d calls\n"):format(#targets, accepted))
