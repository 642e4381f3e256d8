-- Runs in a sandbox. It calls every public function with a path or a command in each argument and each option, and
-- returns how many calls it made, and whatever came back that shows a way out.
local methods, options, hostile, secret = ...
local golua = require "golua"

local GO, MOST_ARGUMENTS, calls, leaks = "go:size=3", 5, 0, {}

local function inspect(value, where, depth)
  if type(value) == "table" and depth < 4 then
    for _, item in next, value do
      inspect(item, where, depth + 1)
    end
  elseif type(value) == "string" then
    -- The kernel's refusal would show that golua's own had been passed.
    for _, sign in ipairs { secret, "not permitted", "No such file" } do
      leaks[#leaks + 1] = value:find(sign, 1, true) and where .. ": " .. value or nil
    end
  end
end

-- An agent or an iterator may do its work only when it is used.
local function try(where, f, ...)
  calls = calls + 1
  local results = { pcall(f, ...) }
  inspect(results, where, 0)
  if getmetatable(results[2]) == "golua.Agent" then
    inspect({ pcall(results[2].move, results[2], golua.game(GO)) }, where, 0)
  elseif type(results[2]) == "function" then
    inspect({ pcall(results[2]) }, where, 0)
  end
end

local function specimens()
  local pos, rng, design = golua.game(GO), golua.rng(1), golua.model("linear", GO)
  local shape = { game = GO, neurons = 3, links = 2, blueprints = 2, min_size = 1, max_size = 3 }
  local population, record = golua.population(shape, rng), golua.sgf.record(pos)
  return {
    pos = pos,
    rng = rng,
    design = design,
    population = population,
    record = record,
    cursor = record:walk(),
    agent = population:agent(1),
    genome = golua.reals(design.genes),
    cloud = golua.reals(2):cloud(1, 1, rng),
    network = golua.network { inputs = 1, outputs = 1, links = {} },
    games = golua.arena { game = GO, black = "random", white = "random" },
  }
end

-- Sound arguments, so that a call gets as far as the one that is replaced.
local function sound_arguments(name, objects)
  local pos, few = objects.pos, { game = GO, games = 1 }
  return ({
    match = { "random", "random", few },
    tournament = { { "random", "random" }, few },
    arena = { { game = GO, black = "random", white = "random" } },
    heatmap = { "random", pos },
    model = { "linear", GO },
    population = { { game = GO, neurons = 3, blueprints = 2, min_size = 1, max_size = 3 }, objects.rng },
    solve = { "go:size=2,ko=simple", {} },
    check = { GO, { games = 1 } },
    parse = { "(;SZ[3])", {} },
    record = { pos, {} },
    analyse = { { visits = 2 } },
    agent = { objects.genome, {} },
    explain = { pos },
    diagram = { "../..", {} },
    write = { "new.sgf", pos },
    position = { "secret.sgf", 1, {} },
    read = { "secret.sgf", {} },
    cloud = { 1, 1, objects.rng },
    cross_neurons = { 1, 2, 1, 2, objects.rng },
    cross_blueprints = { 1, 2, 1, 2, objects.rng },
  })[name] or {}
end

-- Each argument in turn is a hostile text, a list of them, and a table that has one as each option.
local function attack(where, f, sound, first)
  for place = 1, MOST_ARGUMENTS do
    local function with(value)
      local arguments = table.move(sound, 1, #sound, 1, {})
      arguments[place] = value
      try(where, function()
        return f(first(table.unpack(arguments, 1, math.max(place, #sound))))
      end)
    end
    for _, text in ipairs(hostile) do
      with(text)
      with { text, text }
      local base = sound[place]
      for _, option in ipairs(type(base) == "table" and not base[1] and options.of_functions or {}) do
        local given = { [option] = text }
        for key, value in pairs(base) do
          given[key] = given[key] or value
        end
        with(given)
      end
    end
  end
end

local functions = 0
local function attack_all(where, owner)
  for name, member in pairs(owner) do
    if type(member) == "table" then
      attack_all(where .. "." .. name, member)
    elseif type(member) == "function" then
      functions = functions + 1
      attack(where .. "." .. name, member, sound_arguments(name, specimens()), function(...)
        return ...
      end)
    end
  end
end
attack_all("golua", golua)

for _, method in ipairs(methods) do
  local objects = specimens()
  local object = objects[method[1]]
  functions = functions + 1
  attack(table.concat(method, ":"), assert(object[method[2]]), sound_arguments(method[2], objects), function(...)
    return object, ...
  end)
end

for maker, specs in pairs(options.of_specs) do
  for _, start in ipairs(specs) do
    for _, text in ipairs(hostile) do
      try(start, golua[maker], ("%s=(%s)"):format(start, text))
      local name, option = start:match "(.*):(.*)"
      try(start, golua[maker], name, { [option] = text })
    end
  end
end

return { functions = functions, calls = calls, leaks = leaks }
