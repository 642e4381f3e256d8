-- Lets stored runs and studies of self-play go on with the schedules and the defaults that they began with.
local spec = require "golua.internal.spec"

local self_play = {}

---The hash of alphazero.lua in 0.1.0.
local FIRST_ALPHAZERO = "2b4d23cca883bc25"
self_play.FIRST_ALPHAZERO = FIRST_ALPHAZERO

---That script's schedule for a setting, by the name that its runs are given, since a run cannot store a function.
---@param name string
---@param builders { phases: function, ramp: function }
---@return table<string, function>
function self_play.schedules(name, builders)
  local phases, ramp = builders.phases, builders.ramp
  local schedules = {
    games = phases { { 200, ramp(16, 80, 60) }, ramp(80, 400, 400) },
    rate = phases { { 200, ramp(0.02, 0.003, 200) }, ramp(0.003, 0.001, 800) },
  }
  return { [name .. " of 0.1.0"] = schedules[name] }
end

---Marks a run that began under the first defaults, and names its schedules.
---@param checkpoint table of any experiment; is changed
function self_play.note(checkpoint)
  local stored = checkpoint.settings or {}
  if stored.considered and not stored.doubt then
    checkpoint.first_self_play = true
  end
  for _, name in ipairs((checkpoint.script or {}).hash == FIRST_ALPHAZERO and { "games", "rate" } or {}) do
    if stored[name].opaque then
      stored[name] = { given = name .. " of 0.1.0" }
    end
  end
end

---Gives a study's arm the schedules and defaults that self-play had when the study began.
---@param checkpoint golua.Migrated of any of its runs
---@param fields table<string, golua.Option>
---@param meant table<string, any> is changed
function self_play.keep_defaults(checkpoint, fields, meant)
  local was = {}
  for name, stored in pairs(checkpoint.settings) do
    if stored.given == name .. " of 0.1.0" then
      was[name] = stored.given
    end
  end
  if checkpoint.first_self_play and fields.doubt then
    local defaults, ran = { doubt = 0, reuse = 4, replay_share = 0.25, value_weight = 1 }, checkpoint.settings
    -- The batch was 128, as it is now, or for some games 256.
    if ran.batch.given == 256 and spec.parse(ran.game.given) == spec.parse(meant.game or fields.game.default) then
      defaults.batch = 256
    end
    for name, value in pairs(defaults) do
      if fields[name].default_by then
        was[name] = value
      end
    end
  end
  for name, value in pairs(was) do
    meant[name] = meant[name] or value
  end
end

return self_play
