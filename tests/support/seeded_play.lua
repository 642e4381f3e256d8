-- Seeded games, searches and batches, each reduced to checksums. Only public names are used, so that every version
-- can run this file. Changing a case changes its checksums: add a new case instead.
local checksum = require "tests.support.checksum"
local golua = require "golua"
local stored_runs = require "tests.support.stored_runs"

local FIXTURES = stored_runs.FOLDER
local HEAPS, FIRST = FIXTURES .. "inputs/heaps.lua", FIXTURES .. "inputs/first.lua"

-- By name, a function that returns a table of checksums.
local cases = {}

-- A plain value as text, with every bit of its numbers.
local function show(value)
  if math.type(value) == "float" then
    return ("%x"):format((("<i8"):unpack(("<d"):pack(value)))) .. "f"
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local entries = {}
  for key, item in pairs(value) do
    entries[#entries + 1] = show(key) .. "=" .. show(item)
  end
  table.sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end

local function digest(value)
  return checksum(show(value))
end

local SEARCH_KEYS = { "move", "line", "value", "values", "nodes", "playouts", "depth", "solved", "table" }

local function search(agent, pos, rng)
  local found, kept = agent:search(pos, rng), {}
  for _, key in ipairs(SEARCH_KEYS) do
    kept[key] = found[key]
  end
  return kept
end

-- The agent plays both sides of whole games, after two random moves. It ranks and searches every seventh position.
local function self_play(agent, game, count)
  local games, ranks, searches = {}, {}, {}
  for number = 1, count do
    local pos, rng = golua.game(game), golua.rng("self-play", number)
    agent:reset()
    while not pos:over() do
      if pos:move_count() % 7 == 2 then
        ranks[#ranks + 1] = agent:rank(pos) or false
        searches[#searches + 1] = search(agent, pos, rng:branch(pos:move_count()))
      end
      if pos:move_count() < 2 then
        assert(pos:play(rng:choice(pos:candidates())))
      else
        assert(pos:play(agent:move(pos, rng)))
      end
    end
    games[number] = { moves = pos:history(), winner = pos:winner(), score = { pos:score() } }
  end
  return { games = digest(games), ranks = digest(ranks), searches = digest(searches) }
end

-- In a spec, @ stands for the folder of fixtures.
local function add_self_play(spec, game, count)
  cases[spec .. " at " .. game] = function()
    local function locate(text)
      return (text:gsub("@", { ["@"] = FIXTURES }))
    end
    return self_play(golua.agent(locate(spec)), locate(game), count or 1)
  end
end

for _, spec in ipairs { "champion", "champion:temperature=3", "novice", "novice:seed=1", "classic", "random" } do
  add_self_play(spec, "go:size=9", 2)
  add_self_play(spec, "go:size=5,scoring=territory,ko=situational,suicide=true", 2)
end
add_self_play("champion", "go:size=13,handicap=3")
add_self_play("champion", "go:size=19,max_moves=150")
add_self_play("champion", "go:size=25,max_moves=40")

for _, options in ipairs {
  "",
  ",prior=champion",
  ",prior=champion,temperature=2,bias=0.5,policy=light",
  ",prior=none",
  ",prior=@blueprints/best-black.agent",
  ",prior=@shared.agent",
  ",prior=@advised/best.agent",
  ",policy=light",
  ",c=0.4,rave=50,expand=1",
} do
  add_self_play("mcts:playouts=100" .. options, "go:size=5")
  add_self_play("mcts:playouts=100" .. options, "go:size=5,scoring=territory,komi=0.5")
end
for _, spec in ipairs {
  "mcts:playouts=60",
  "mcts:playouts=60,prior=champion",
  "ucb:playouts=30",
  "alphabeta:depth=3",
} do
  -- On boards this small most games repeat a position, unless the ko rule forbids it.
  for _, ko in ipairs { "positional", "situational", "simple" } do
    add_self_play(spec, "go:size=2,komi=0.5,max_moves=40,ko=" .. ko, 3)
    add_self_play(spec, "go:size=3,komi=8.5,max_moves=40,suicide=true,ko=" .. ko, 3)
  end
end
add_self_play("mcts:playouts=60", "go:size=9")
add_self_play("mcts:playouts=60,prior=champion", "go:size=9")
add_self_play("mcts:playouts=20,policy=light", "go:size=13,max_moves=30")
for _, policy in ipairs { "novice", "champion", "@blueprints/best-white.agent" } do
  add_self_play("mcts:playouts=8,policy=" .. policy, "go:size=5,max_moves=30")
end

for _, game in ipairs { "go:size=4,max_moves=40", "kolibrat:goals=2", "connect4:rows=4,cols=4" } do
  for _, spec in ipairs {
    "random",
    "greedy",
    "safety",
    "average",
    "alphabeta:depth=3",
    "alphabeta:depth=2,random_ties=true,table=false,weights=equal",
    "montecarlo:playouts=30",
    "amaf:playouts=30",
    "ucb:playouts=30",
    "mixed:playouts=30,depth=4",
    "mcts:playouts=40",
  } do
    add_self_play(spec, game)
  end
end
add_self_play("montecarlo:playouts=50,policy=informed", "go:size=5,scoring=territory")
add_self_play("mcts:playouts=60", "clobber:rows=4,cols=4")
add_self_play("alphabeta:depth=9", "tictactoe")
add_self_play("mcts:playouts=30,prior=@runs/kolibrat/best-black.agent", "kolibrat:goals=2")

for file, game in pairs {
  ["advised/best.agent"] = "go:size=5",
  ["advised/best.agent:draw=true"] = "go:size=7",
  ["annealed/best.agent"] = "kolibrat",
  ["blueprints/best-black.agent"] = "go:size=5",
  ["blueprints/best-black.agent:generation=1"] = "go:size=5",
  ["blueprints/best-white.agent:spare_eyes=true"] = "go:size=5",
  ["search.agent"] = "go:size=5,max_moves=30",
  ["shared.agent"] = "go:size=7",
  ["shared.agent:temperature=2"] = "go:size=7",
  ["shared/best.agent"] = "go:size=5",
  ["runs/cfs/best-black.agent"] = "go:size=5",
  ["runs/esp/best-white.agent"] = "go:size=5",
  ["runs/fixed/best-black.agent"] = "go:size=5,ko=simple,max_moves=75",
  ["runs/ga_reals/best.agent"] = "tictactoe",
  ["runs/kolibrat/best-white.agent"] = "kolibrat:goals=2",
  ["runs/lua_game/best-black.agent"] = "@inputs/heaps.lua:most=5",
  ["runs/lua_game_annealed/best.agent"] = "@inputs/heaps.lua",
  ["runs/objects/best.agent"] = "go:size=5",
  ["runs/real_advisers/best.agent"] = "go:size=5",
  ["runs/records/best.agent"] = "go:size=5",
  ["runs/self_play/best.agent"] = "go:size=7",
  ["runs/shared_sampling/best-black.agent"] = "go:size=4,ko=situational,scoring=territory",
  ["runs/user_adviser/best.agent:advisers=@inputs/contact.lua"] = "go:size=5",
  ["runs/wins/best-white.agent"] = "go:size=5",
} do
  add_self_play("@" .. file, game, 2)
end

local function batch_digest(batch)
  batch.seed, batch.threads = 5, 2
  local games, played = golua.arena(batch), {}
  for number = 1, #games do
    local game = games:get(number)
    played[number] = { game.black, game.white, game.winner or "draw", game.moves, game.points }
  end
  return digest { played, games:totals(), games:results "black", games:scores "white" }
end

local function population(game, seed)
  return golua.population({ game = game, neurons = 60, blueprints = 5, min_size = 3, max_size = 40 }, golua.rng(seed))
end

-- Two blueprints play a duel, without the referee, when the rules of Go allow it.
for _, game in ipairs {
  "go:size=9,komi=0,ko=simple,max_moves=243",
  "go:size=5,ko=simple,suicide=true",
  "go:size=13,ko=simple,handicap=2,max_moves=300",
  "go:size=7",
  "go:size=4,ko=situational",
  "go:size=5,ko=simple,scoring=territory",
  "tictactoe",
  "clobber:rows=4,cols=4",
  "kolibrat:goals=2",
  "@inputs/heaps.lua",
} do
  cases["populations at " .. game] = function()
    local spec = game:gsub("@", { ["@"] = FIXTURES })
    local black, white = population(spec, 1), population(spec, 2)
    return {
      plain = batch_digest { game = spec, black = black, white = white },
      spare_eyes = batch_digest { game = spec, black = black, white = white, spare_eyes = true },
      timed = batch_digest { game = spec, black = black, white = white, timed = true },
      mixed = batch_digest { game = spec, black = { black, "random" }, white = { white:agent(2), "average", FIRST } },
    }
  end
end

for _, noise in ipairs { "normal", "signs" } do
  for name, shape in pairs { default = {}, small = { neurons = 8, shape_neurons = 0, senses = "tactics+eyes" } } do
    cases[("a cloud of the %s design with %s noise"):format(name, noise)] = function()
      local design, rng = golua.shared(shape), golua.rng(3)
      local cloud = golua.reals(design.genes, rng, 0.2):cloud(2, 0.2, rng, noise)
      local players, opened = design:players(cloud), golua.game "go:size=7"
      assert(opened:play "C3")
      local others = { "novice", "champion:temperature=1", design:agent(cloud:get(1)), population("go:size=7", 1) }
      return {
        all = batch_digest { game = "go:size=7", black = players, white = players },
        pairs = batch_digest {
          game = { "go:size=7", opened },
          black = players,
          white = players,
          pairs = { { 1, 2, 1 }, { 2, 1, 2 }, { 4, 3, 2 } },
          first = 10,
        },
        mixed = batch_digest { game = "go:size=7", black = others, white = players },
        direction = digest(cloud:direction({ 1, -1, 0.5, 2 }):list()),
      }
    end
  end
end

cases["matches"] = function()
  local checksums = {}
  for name, match in pairs {
    go = { "champion", "mcts:playouts=30", { game = "go:size=5" } },
    territory = { "novice", "mcts:playouts=30,prior=champion", { game = "go:size=5,scoring=territory" } },
    kolibrat = { "alphabeta:depth=2", "ucb:playouts=20", { game = "kolibrat:goals=2" } },
  } do
    match[3].games, match[3].seed = 8, 2
    local result = golua.match(table.unpack(match))
    checksums[name] = digest { result.wins, result.losses, result.draws }
  end
  return checksums
end

cases["hashes of positions"] = function()
  local checksums = {}
  for name, game in pairs {
    heaps = HEAPS,
    connect4 = "connect4",
    go = "go:size=5",
    kolibrat = "kolibrat",
    clobber = "clobber",
    tictactoe = "tictactoe",
  } do
    local pos, rng, hashes = golua.game(game), golua.rng(name), {}
    while not pos:over() do
      hashes[#hashes + 1] = { pos:hash(), pos:evaluate(), pos:playout(rng) }
      assert(pos:play(rng:choice(pos:candidates())))
    end
    checksums[name] = digest { hashes, pos:hash() }
  end
  return checksums
end

return cases
