-- Brings what an earlier golua stored up to date, as it is read. Nothing outside this folder knows of earlier formats.
--
-- To change what golua stores, raise serial.FORMAT and add a step here. A new setting, or a new default, needs only a
-- row in SETTINGS. Each step has a test in tests/cli/compatibility_spec.lua.
local chunks = require "golua.internal.chunks"
local core = require "golua.internal.core"
local keep_rows = require "golua.migrate.rows"
local old_records = require "golua.migrate.records"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local self_play = require "golua.migrate.self_play"
local spec = require "golua.internal.spec"

local migrate = {
  read_records = old_records.games,
  schedules = self_play.schedules,
}

---A run that has the setting `beside` but lacks `name` ran as if that were `was`. If `default_before` is given, `was`
---was the default in formats before that one, and a study that began then keeps it for its new runs.
---@type { name: string, beside: string, was: any, default_before?: integer }[]
local SETTINGS = {
  { name = "from", beside = "population", was = nil },
  { name = "encoding", beside = "links", was = "global" },
  { name = "inputs", beside = "links", was = nil },
  { name = "activation", beside = "links", was = "sigmoid" },
  { name = "layers", beside = "links", was = 1 },
  { name = "ko", beside = "links", was = "simple" },
  { name = "opening", beside = "links", was = 0 },
  { name = "noise", beside = "links", was = 0 },
  { name = "exchange", beside = "links", was = 0 },
  { name = "voters", beside = "links", was = 0 },
  { name = "averaging", beside = "links", was = 0.2 },
  { name = "islands", beside = "links", was = 1 },
  { name = "islands", beside = "population", was = 1 },
  { name = "pretrain_limit", beside = "pretrain_opponent", was = 1000 },
  { name = "monitor_book", beside = "monitors", was = nil },
  { name = "monitor_epsilon", beside = "monitors", was = 0 },
  { name = "sampling", beside = "shape_neurons", was = "mirrored" },
  { name = "sample", beside = "shape_neurons", was = 2 },
  { name = "doubt", beside = "considered", was = 0 },
  { name = "ranks", beside = "noise", was = false, default_before = 3 },
  { name = "negative", beside = "cooling", was = false, default_before = 3 },
  { name = "selection", beside = "crossing", was = "roulette", default_before = 3 },
}

---The shipped experiments that have been rewritten, by their old hashes.
local REWRITTEN = { [self_play.FIRST_ALPHAZERO] = "alphazero", a0f73d9642a0e443 = "coevo_model" }

---Whether a script is the one that began a run, or is what golua now ships in its place.
---@param hash string as the checkpoint has it
---@param script golua.Source
---@return boolean
function migrate.same_script(hash, script)
  local shipped = REWRITTEN[hash] and core.source("experiments." .. REWRITTEN[hash])
  return hash == script.hash or (shipped ~= nil and chunks.from_text(shipped, "").hash == script.hash)
end

---Settings that have a new name, in the runs that have the setting `beside`.
local RENAMED = {
  { from = "blueprints", to = "population", beside = "shape_neurons" },
  { from = "minutes", to = "own_minutes", beside = "minutes" },
  { from = "memory_limit", to = "own_memory_limit", beside = "memory_limit" },
}

---The name that a stored study's arm would be given today.
---@param name string
---@param fields table<string, golua.Option> its experiment's
---@return string
function migrate.arm(name, fields)
  for _, step in ipairs(RENAMED) do
    if fields[step.to] and not fields[step.from] then
      name = name:gsub("%f[%w_]" .. step.from .. "=", step.to .. "=")
    end
  end
  return name
end

---The kind of a population's neurons, where none is named. Those that saw rings had 30 inputs and one output.
---@param bytes string
---@return golua.NeuronKind
local function neurons_of(bytes)
  return { sees = bytes:sub(1, 8) == string.pack("<i4i4", 30, 1) and "rings" or "board", linear = false }
end

---An agent's record, or anything else with a `game`. Its komi may have the decimal comma of the host that wrote it.
---@param record table is changed
---@return table record
function migrate.agent(record)
  if type(record.game) == "string" then
    record.game = record.game:gsub("komi=%((%-?%d+),(%d+)%)", "komi=%1.%2")
  end
  local bytes = record.population or record.bytes
  if type(bytes) == "string" then
    record.neurons = record.neurons or neurons_of(bytes)
  end
  return record
end

---For each class, what a value that was stored in an earlier form would be now.
local OBJECTS = {
  ["golua.Genome"] = function(value)
    if value.packed then
      return value
    end
    local genome = value.bits and core.bits(value.bits) or core.reals(value.reals)
    return { kind = genome:kind(), count = #genome, packed = core.pack_genome(genome) }
  end,
  ["golua.Population"] = function(value)
    return migrate.agent(type(value) == "string" and { bytes = value } or value)
  end,
  ["golua.Position"] = function(value)
    return options.merge({ game = "go" }, value)
  end,
}

---The codecs that decode the objects in a file of that format.
---@param codecs table<string, golua.Codec> today's
---@param format integer
---@return table<string, golua.Codec>
function migrate.codecs(codecs, format)
  local result = options.merge(codecs)
  for class, upgrade in pairs(format < 4 and OBJECTS or {}) do
    result[class] = options.merge(codecs[class], {
      decode = function(value, form)
        return codecs[class].decode(upgrade(value), form)
      end,
    })
  end
  return result
end

---The hashes of coevo_cfsa.lua while it had the thesis's configuration. It had settings and no code, so its runs go on
---under any script, and its studies keep their settings.
local THESIS_SCRIPTS = { ["e2bef6bcad6db005"] = true, ["9d5d1bf3c6004708"] = true }

---Gives the neurons of the two sides identities, which differ since the sides may exchange them.
---@param checkpoint table
local function begin_ancestry(checkpoint)
  local state = type(checkpoint.experiment) == "table" and checkpoint.experiment or {}
  for first_id, colour in ipairs { "black", "white" } do
    if getmetatable(state[colour]) == "golua.Population" then
      core.begin_ancestry(state[colour], first_id, checkpoint.tables.evolve.rows, "unknown")
    end
  end
end

---@alias golua.Migrated golua.Checkpoint|{ keeps_settings?: boolean, first_self_play?: boolean }

---The first of three steps for a run: whatever its checkpoint alone shows.
---@param checkpoint table as it was decoded; is changed
---@param format integer
function migrate.checkpoint(checkpoint, format)
  local script = checkpoint.script
  if format < 4 and script and THESIS_SCRIPTS[script.hash] then
    script.hash, checkpoint.keeps_settings = nil, true
  end
  self_play.note(checkpoint)
  if format < 5 then
    begin_ancestry(checkpoint)
  end
  if format >= 3 then
    return
  end
  -- The last checkpoints before format 3 have the mark `notes_data`. Their runs differ from today's only in their rows.
  checkpoint.first_format, checkpoint.only_csv = 3, true
  if not checkpoint.notes_data then
    checkpoint.first_format, checkpoint.files_incomplete = format, true
  end
  checkpoint.notes_data, checkpoint.labels_blueprints = nil, nil
  checkpoint.files, checkpoint.changes = checkpoint.files or {}, checkpoint.changes or {}
  for path, hash in repeatable.pairs(checkpoint.files) do
    if hash == false then -- That was all that was kept of a change.
      checkpoint.files[path] = nil
      table.insert(checkpoint.changes, { input = path })
    end
  end
end

---An agent's spec with `white=negation` for each .player file that has no `white`, as that was the default.
---@param text any
---@return any
local function with_white(text)
  if type(text) ~= "string" or not text:lower():find "%.player" or text:find "^%s*gtp:" then
    return text
  end
  local name, given, extension = spec.parse(text)
  for key, value in pairs(given) do
    given[key] = with_white(value)
  end
  if extension == "player" then
    given.white = given.white or "negation"
  end
  return spec.format(name, given)
end

---A run of shared weights could list the monitors of blueprints, while its monitoring was off.
---@param names string
---@return string
local function without_blueprints(names)
  return (names:lower():gsub("%a+", { strangers = "none", generalization = "none", diversity = "none" }))
end

---The second step: the run's settings, once it is known which the experiment has today.
---@param checkpoint golua.Migrated is changed
---@param fields table<string, golua.Option>
---@param given table<string, any> what the user gives, to go on with the run or with its study
---@return table<string, any> given as the golua that began the run would have understood it
function migrate.settings(checkpoint, fields, given)
  local stored, meant = checkpoint.settings, options.merge(given)
  for _, step in ipairs(RENAMED) do
    if stored[step.from] and stored[step.beside] and fields[step.to] and not fields[step.from] then
      if stored[step.from].given ~= nil then
        stored[step.to] = stored[step.from]
      end
      stored[step.from] = nil
    end
  end
  for _, name in ipairs(checkpoint.first_format < 5 and { "islands", "migration" } or {}) do
    if fields["own_" .. name] and not stored["own_" .. name] then -- A problem's own, before the optimisers had them.
      stored["own_" .. name], stored[name] = stored[name], nil
    end
  end
  for _, step in ipairs(SETTINGS) do
    local name = step.name
    if fields[name] and stored[step.beside] then
      stored[name] = stored[name] or { given = step.was }
      local by_default = checkpoint.first_format < (step.default_before or 0) and stored[name].given == step.was
      if by_default and given[name] == nil and fields[name].default ~= step.was then
        meant[name] = step.was
      end
    end
  end
  if checkpoint.keeps_settings and stored.game.given and fields.komi and fields.ko then
    -- Beside a game these were not used, and must be the script's defaults.
    stored.komi.given, stored.ko.given = fields.komi.default, fields.ko.default
  end
  local monitors = stored.shape_neurons and stored.monitors and stored.monitors.given
  if type(monitors) == "string" and without_blueprints(monitors) ~= monitors:lower() then
    stored.monitors.given = without_blueprints(monitors)
    meant.monitors = given.monitors and without_blueprints(given.monitors)
  end
  for name, setting in pairs(checkpoint.first_format < 3 and stored or {}) do
    local field = fields[name] or {}
    if field.type == "agent" then
      local now = given[name] or field.default
      setting.given = with_white(setting.given)
      if now ~= setting.given and with_white(now) == setting.given then
        meant[name] = setting.given
      end
    elseif name == "records" and stored.advisers and setting.hash then
      setting.hash = old_records.fingerprint(setting.hash, given.records or setting.given)
    end
  end
  return meant
end

---The same for a study's new runs, which must be like the stored one.
---@param checkpoint golua.Migrated is changed
---@param fields table<string, golua.Option>
---@param given table<string, any>
---@return table<string, any> given
function migrate.study_settings(checkpoint, fields, given)
  local meant, OWN = migrate.settings(checkpoint, fields, given), { seed = true, threads = true }
  for name, stored in pairs(checkpoint.keeps_settings and checkpoint.settings or {}) do
    if meant[name] == nil and fields[name] and not (OWN[name] or stored.path or stored.opaque) then
      meant[name] = stored.given == nil and options.NOTHING or stored.given
    end
  end
  self_play.keep_defaults(checkpoint, fields, meant)
  return meant
end

---The third step: the run's other files, once it is locked and about to go on.
---@param folder string
---@param checkpoint table is changed
function migrate.folder(folder, checkpoint)
  if checkpoint.only_csv then
    local evolve, pretrain = checkpoint.tables.evolve, checkpoint.tables.pretrain
    keep_rows(folder .. "/metrics", evolve, checkpoint.latest)
    keep_rows(folder .. "/pretrain", pretrain, evolve.rows == 0 and checkpoint.latest)
    checkpoint.only_csv = nil
  end
end

return migrate
