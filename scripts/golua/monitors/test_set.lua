-- The test players that generalization is measured against (Zela 2013, 5.10). Each is the best of a
-- pool of random blueprints that met another such pool. A set depends only on the game and its two
-- sizes, never on a run's seed, so that all runs face the same one.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local golua = require "golua"
local label = require("golua.game").label
local saved = require "golua.agents.saved"
local sealed = require "golua.internal.sealed"
local serial = require "golua.internal.serial"

local test_sets = {}

local COLOURS = { "black", "white" }

---@class golua.TestSet: { [golua.Colour]: golua.Agent[] }
---@field about string

---@param pos golua.Position
---@param settings table
---@param set golua.TestSet filled in
local function build(pos, settings, set)
  local shape = { game = pos, blueprints = settings.test_pool, neurons = math.min(2000, 40 * settings.test_pool) }
  for number = 1, settings.test_players do
    local pools = {}
    for _, colour in ipairs(COLOURS) do
      pools[colour] = golua.population(shape, golua.rng("test set", number, colour))
    end
    local games = golua.arena { game = pos, black = pools.black, white = pools.white, threads = settings.threads }
    for _, colour in ipairs(COLOURS) do
      local wins = {}
      for i, row in ipairs(games:results(colour)) do
        wins[i] = 0
        for _, result in ipairs(row) do
          wins[i] = wins[i] + (result == 1 and 1 or 0)
        end
      end
      set[colour][number] = pools[colour]:agent(golua.ranking(wins)[1])
    end
  end
end

local CODECS = { ["golua.Agent"] = { encode = saved.record, decode = saved.build } }

---@param path string
---@param about string
---@return golua.TestSet
local function load(path, about)
  local set = sealed.unwrap("tests", files.read(path), path, function(contents)
    return serial.decode(contents, CODECS)
  end)
  return set.about == about and set or errors.fail("%s has %s, and this needs %s", path, set.about, about)
end

---The last one used, and the file that it is known to be in.
---@type golua.TestSet?, string?
local kept, kept_at

---@param pos golua.Position
---@param settings table
---@return golua.TestSet
function test_sets.get(pos, settings)
  local path = settings.test_set
  local about = ("%d players of %s, each the best of %d"):format(settings.test_players, label(pos), settings.test_pool)
  local code = not core.game_kind(pos) and serial.decode(core.game_recipe(pos)).code.hash
  about = code and ("%s, from a file whose hash is %s"):format(about, code) or about
  if kept and kept.about == about and (not path or path == kept_at) then
    return kept
  end
  local stored = path and core.file_kind(path)
  local set = stored and load(path, about) or kept and kept.about == about and kept
  if not set then
    set = { about = about, black = {}, white = {} }
    build(pos, settings, set)
  end
  if path and not stored then
    files.write(path, sealed.wrap("tests", serial.encode(set, "the test set", CODECS)))
  end
  kept, kept_at = set, path
  return set
end

return test_sets
