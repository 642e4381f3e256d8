-- The settings of the multi-agent experiment, beside those of the genetic algorithm.
local charset = require "golua.games.go.sgf.charset"
local core = require "golua.internal.core"
local corpora = require "golua.games.go.sgf.corpus"
local errors = require "golua.internal.errors"
local ga = require "golua.learners.ga"
local options = require "golua.internal.options"
local panel = require "golua.models.advisers.panel"

---@param given any
---@return golua.Setting
local function prepare_advisers(given)
  local advisers, names, hashes = panel.read(given), {}, {}
  local setting = { value = advisers }
  for i, adviser in ipairs(advisers) do
    names[i] = adviser.name
    hashes[i] = adviser.code and adviser.code.hash or adviser.name
    if adviser.users then
      setting.opaque = true
    end
  end
  setting.given = type(given) == "string" and given or table.concat(names, "+")
  if panel.names_code(setting.given) then
    setting.hash = core.checksum(table.concat(hashes, "+"))
  end
  return setting
end

---@param given any
---@return golua.Setting
local function prepare_records(given)
  local paths = type(given) == "table" and given or { given }
  for i = 1, math.max(1, #paths) do -- An empty list fails at its first item.
    errors.expect(type(paths[i]) == "string", "records", "a path or a list of them", paths[i])
  end
  return { given = #paths == 1 and paths[1] or paths, value = paths, hash = corpora.fingerprint(paths) }
end

local settings = options.merge(ga.settings, {
  generations = { default = 100 },
  selection = options.merge(ga.settings.selection, { default = "roulette" }),
  spread = options.merge(
    ga.settings.spread,
    { help = "standard deviation of real weights at first, and of mutations" }
  ),
  records = {
    type = "any",
    many = true,
    greedy = true,
    movable = true,
    prepare = prepare_records,
    placeholder = " PATH",
    help = "SGF files, or folders of them. Without any, golua plays games of its own",
  },
  charset = charset.option,
  games = { default = 200, type = "integer", min = 2, max = 1000000, fixed = true, help = "to play without records" },
  size = { default = 9, type = "integer", min = 2, max = 25, fixed = true, help = "the board whose games are used" },
  test_share = { default = 0.2, min = 0.001, max = 0.999, fixed = true, help = "of the games, kept back for testing" },
  advisers = {
    default = "thesis",
    type = "any",
    prepare = prepare_advisers,
    names_code = panel.names_code,
    placeholder = " A+B",
    help = "names and FILE.lua, or the sets thesis, extended and randoms",
  },
  nodes = { default = 3, type = "integer", min = 1, max = 16, fixed = true, help = "in the hidden layer" },
  bits = { default = 4, type = "integer", min = 1, max = 24, fixed = true, help = "in each weight" },
  weights = {
    default = "bits",
    choices = { "bits", "real" },
    help = "their kind, which changes other defaults (with extended advisers, real)",
    default_by = function(setting)
      return panel.names_set(setting "advisers", "extended") and "real" or "bits"
    end,
  },
})

---The defaults with real weights. Hundreds of real genes need stronger selection and more crossover than the
---thesis's operators give.
local FOR_REALS = {
  population = 400,
  nodes = 1,
  selection = "tournament",
  tournament_size = 6,
  crossover = 1,
  crossing = "uniform",
  mutation = 0.05,
  elite = 2,
}

for name, value in pairs(FOR_REALS) do
  local field = settings[name]
  settings[name] = options.merge(field, {
    help = ("%s (with real weights, %s)"):format(field.help, value),
    default_by = function(setting)
      if tostring(setting "weights"):lower() == "real" then
        return value
      end
      return field.default
    end,
  })
end

return settings
