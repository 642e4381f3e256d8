-- The test players that generalization is measured against (Zela 2013, 5.10). Each is the best of a
-- pool of random blueprints that played another such pool. A set depends only on the game, `test_players`
-- and `test_pool`, and never on a run's seed, so that all runs face the same one.
local arena = require "golua.play.arena"
local codecs = require "golua.agents.codecs"
local core = require "golua.internal.core"
local counter = require "golua.play.arena.counter"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local population = require "golua.models.blueprint.population"
local serial = require "golua.internal.serial"

local test_sets = {}

local COLOURS = { "black", "white" }

---@class golua.TestSet: { [golua.Colour]: golua.Agent[] }
---@field about string a description that tells this set from every other

---@param pos golua.Position
---@param settings table
---@param about string
---@return golua.TestSet
local function build(pos, settings, about)
  local set = { about = about, black = {}, white = {} }
  local shape = { game = pos, blueprints = settings.test_pool, neurons = math.min(2000, 40 * settings.test_pool) }
  for number = 1, settings.test_players do
    local pools = {}
    for _, colour in ipairs(COLOURS) do
      pools[colour] = population.new(shape, core.rng("test set", number, colour))
      core.population_details(pools[colour], {}) -- A set names its game once, in `about`.
    end
    local games = arena { game = pos, black = pools.black, white = pools.white, threads = settings.threads }
    for _, colour in ipairs(COLOURS) do
      local wins = {}
      for i, row in ipairs(games:results(colour)) do
        wins[i] = 0
        for _, result in ipairs(row) do
          if result == 1 then
            wins[i] = wins[i] + 1
          end
        end
      end
      set[colour][number] = pools[colour]:agent(core.ranking(wins)[1])
    end
  end
  return set
end

---@param path string
---@param about string
---@return golua.TestSet
local function load(path, about)
  local set = serial.unwrap("tests", files.read(path), path, function(contents)
    return serial.decode(contents, codecs)
  end)
  if set.about ~= about then
    errors.fail("%s has %s, and this needs %s", path, set.about, about)
  end
  return set
end

---@param pos golua.Position
---@param settings table
---@return string
local function describe(pos, settings)
  local players, pool = settings.test_players, settings.test_pool
  local about = ("%d players of %s, each the best of %d"):format(players, game.label(pos), pool)
  local hash = game.kind_of(pos).in_lua and serial.decode(core.game_definition(pos)).code.hash
  if hash then
    return ("%s, from a file whose hash is %s"):format(about, hash)
  end
  return about
end

---The set that was used last, and the file that it is known to be in.
---@type golua.TestSet?, string?
local cached, cached_path

---@param pos golua.Position
---@param settings table
---@return golua.TestSet
function test_sets.get(pos, settings)
  local path, about = settings.test_set, describe(pos, settings)
  local set
  if cached and cached.about == about then
    set = cached
  end
  if set and (not path or path == cached_path) then
    return set
  end
  if path and core.file_kind(path) then
    set = load(path, about)
  else
    set = set or counter.uncounted(build, pos, settings, about)
    if path then
      files.write(path, serial.wrap("tests", serial.encode(set, "the test set", codecs)))
    end
  end
  cached, cached_path = set, path
  return set
end

return test_sets
