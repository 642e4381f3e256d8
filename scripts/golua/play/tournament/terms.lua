-- The terms of a match or a tournament that has a folder: its entrants and its options, as terms.json keeps them.
local agents = require "golua.agents"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local journals = require "golua.play.match.journal"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local pages = require "golua.play.page"
local records = require "golua.play.match.records"
local repeatable = require "golua.internal.repeatable"
local serial = require "golua.internal.serial"

local terms = { FILE = "terms.json", RESULT = "result.json" }

---@class golua.Terms
---@field kind "match"|"tournament"
---@field entrants string[] their specs
---@field passed_over { name: string, reason: string }[]
---@field options table<string, any> all that can change a result
---@field place string the folder from which those name their files
---@field version string of the golua that began it
---@field last_record? integer the number of the last SGF file that was there before

---The options that change no result.
local FREE = { threads = true, out = true, resume = true, json = true }

---@param folder string
---@return boolean
function terms.are_in(folder)
  return core.file_kind(folder .. "/" .. terms.FILE) ~= nil
end

---@param chosen table checked options
---@return table
local function binding_of(chosen)
  local binding = {}
  for name, value in pairs(chosen) do
    if name == "sprt" and type(value) == "table" then
      value = table.concat(value, ",")
    end
    if not FREE[name] then
      errors.expect(type(value) ~= "table" and type(value) ~= "userdata", name, "a spec, to be stored with out", value)
      binding[name] = value
    end
  end
  return binding
end

---What a caller has asked for.
---@class golua.Asked
---@field entrants golua.AgentLike[] none, to resume those that are stored
---@field given table the options as they were given
---@field chosen table and as they were checked

---@param kind "match"|"tournament"
---@param asked golua.Asked
---@param passed_over { name: string, reason: string }[]
---@return golua.Terms
function terms.new(kind, asked, passed_over)
  for _, value in ipairs(asked.entrants) do
    errors.expect(type(value) == "string", "each agent", "a spec, to be stored with out", value)
  end
  return {
    kind = kind,
    entrants = asked.entrants,
    passed_over = passed_over,
    options = binding_of(asked.chosen),
    place = core.absolute_path ".",
    version = core.version,
    last_record = asked.chosen.sgf and records.last_in(asked.chosen.sgf),
  }
end

---Begins a folder. Nothing of the user's may be in the way.
---@param folder string
---@param agreed golua.Terms
function terms.write(folder, agreed)
  for _, name in ipairs { journals.FILE, terms.RESULT, pages.REPORT, "run.json", "study.json" } do
    if core.file_kind(folder .. "/" .. name) then
      errors.fail("%s already has %s, which is no part of this %s; choose another folder", folder, name, agreed.kind)
    end
  end
  local stored = options.merge(agreed, { format = serial.FORMAT, options = json.object(agreed.options) })
  files.write(folder .. "/" .. terms.FILE, json.encode(stored, "") .. "\n")
end

---@param folder string
---@param kind string
---@return golua.Terms
function terms.read(folder, kind)
  if not terms.are_in(folder) then
    errors.fail("%s holds no %s to resume: it has no %s", folder, kind, terms.FILE)
  end
  local path = folder .. "/" .. terms.FILE
  local stored = json.read_file(path)
  serial.check_format(path, stored.format)
  local is_whole = errors.is_list(stored.entrants) and #stored.entrants >= 2 and errors.is_list(stored.passed_over)
  for _, spec in ipairs(is_whole and stored.entrants or {}) do
    is_whole = is_whole and type(spec) == "string"
  end
  if not (is_whole and type(stored.options) == "table" and type(stored.place) == "string") then
    errors.fail("%s is damaged: it lacks its entrants or its options", path)
  elseif stored.kind ~= kind then
    errors.misuse("%s holds a %s, and not a %s", folder, stored.kind, kind)
  end
  return stored
end

---Raises unless a stored spec may be loaded. Stored data never starts code, but for a file that it has run before,
---which has not changed since, and which cannot have come with the folder.
---@param spec string
---@param remedy string
---@param folder string
---@param inputs table<string, string|true>
local function check_stored_spec(spec, remedy, folder, inputs)
  local file = not agents.nests_code(spec) and agents.file_in(spec)
  local path, own = file and core.absolute_path(file), core.absolute_path(folder) .. "/"
  if agents.names_code(spec) and not (path and type(inputs[path]) == "string" and path:sub(1, #own) ~= own) then
    errors.misuse("%s names %s, and golua runs no code that only stored data names; %s", folder, spec, remedy)
  end
end

local ADVICE = "give what it was begun with, or another --out"

---Raises unless whatever the caller has given is as it was. With `out`, a default counts as given.
---@param stored golua.Terms
---@param folder string
---@param asked golua.Asked
local function check_request(stored, folder, asked)
  local own, list = binding_of(asked.chosen), asked.entrants
  for name in repeatable.pairs(options.merge(own, stored.options)) do
    if own[name] ~= stored.options[name] and (asked.chosen.out or asked.given[name] ~= nil) then
      local was, now = errors.show(stored.options[name]), errors.show(own[name])
      errors.misuse("%s has %s %s, where this has %s; %s", folder, name, was, now, ADVICE)
    end
  end
  for i = 1, list[1] and math.max(#list, #stored.entrants) or 0 do
    if list[i] ~= stored.entrants[i] then
      local was, now = stored.entrants[i] or "no one", list[i] or "no one"
      errors.misuse("%s has %s as entrant %d, where this has %s; %s", folder, was, i, now, ADVICE)
    end
  end
end

---Raises unless the contest can go on as it began.
---@param stored golua.Terms
---@param folder string
---@param asked golua.Asked
---@param journal golua.Journal
function terms.check(stored, folder, asked, journal)
  check_request(stored, folder, asked)
  local changed = journal:changed_input()
  if changed then
    errors.fail("%s has changed since %s began; restore it, or begin again with another --out", changed, folder)
  elseif stored.place ~= core.absolute_path "." and (next(journal.inputs) or stored.options.sgf) then
    errors.misuse("%s was begun in %s, and its files are named from there; resume it there", folder, stored.place)
  elseif stored.version ~= core.version then
    errors.fail(
      "%s was begun by golua %s, whose games may differ; begin again with another --out",
      folder,
      stored.version
    )
  end
  for _, spec in ipairs(not asked.entrants[1] and stored.entrants or {}) do
    check_stored_spec(spec, "name the entrants again, beside --resume", folder, journal.inputs)
  end
  if not asked.given.game and type(stored.options.game) == "string" and game.file_in(stored.options.game) then
    check_stored_spec(stored.options.game, "give --game again", folder, journal.inputs)
  end
end

return terms
