-- `golua list`: the games, agents and models, with their options.
local agents = require "golua.agents"
local engine = require "golua.agents.engine"
local errors = require "golua.internal.errors"
local flags = require "golua.cli.flags"
local game = require "golua.games"
local json = require "golua.internal.json"
local messages = require "golua.cli.messages"
local models = require "golua.models"
local options = require "golua.internal.options"
local published = require "golua.models.published"
local repeatable = require "golua.internal.repeatable"
local searches = require "golua.agents.searches"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"
local text = require "golua.internal.text"

---@class golua.Listed
---@field kind "game"|"agent"|"model"
---@field name string
---@field about string
---@field options table<string, golua.Option> those that its spec takes
---@field features? string[] a game's
---@field agent_options? table<string, golua.Option> those that a model's agents take

---@param name string
---@param extension? string
---@return golua.Listed
local function game_entry(name, extension)
  local kind = game.kind(name, extension)
  local features = {}
  for i, feature in ipairs(kind.new(options.resolve(name, kind.options)):features()) do
    features[i] = feature.name
  end
  return { kind = "game", name = name, about = kind.about, options = kind.options, features = features }
end

---@param name string
---@return golua.Listed
local function agent_entry(name)
  local about, fields
  if searches.kinds[name] then
    about, fields = searches.kinds[name].about, searches.kinds[name].options
  elseif name == "gnugo" then -- which cannot be built unless it is installed
    about, fields = "GNU Go, if installed", engine.gnugo_options
  else
    local agent = agents.new(name)
    about, fields = agent.about or "", options.merge(agent.fields)
    for option, value in pairs(agent.model and agent.options or {}) do -- A model is saved with its options.
      fields[option] = fields[option] and options.merge(fields[option], { default = value })
    end
  end
  return { kind = "agent", name = name, about = about, options = fields }
end

---@param name string
---@return golua.Listed
local function model_entry(name)
  local kind = models.kinds[name]
  return { kind = "model", name = name, about = kind.about, options = kind.shape, agent_options = kind.options }
end

---@param path string a Lua file, which is run
---@return boolean
local function is_game_file(path)
  local returned = source.call(source.compile(source.read(path)))
  return type(returned) == "table" and returned.start ~= nil
end

local GROUPS = {
  { name = "games", shipped = game.shipped, entry = game_entry },
  { name = "agents", shipped = agents.shipped, entry = agent_entry },
  { name = "models", shipped = repeatable.keys(models.kinds), entry = model_entry },
}

---@param word? string a name, a file, "games", "agents" or "models"; by default everything is listed
---@return golua.Listed[]
local function entries_for(word)
  local name, _, extension = spec.parse(word or "")
  if extension == "lua" and is_game_file(name) then
    return { game_entry(name, extension) }
  elseif published.reads(extension) then -- it cannot be built before its options are known
    return { options.merge(agent_entry(name .. ":white=negation"), { name = name }) }
  elseif extension then
    return { agent_entry(name) }
  end
  local entries, names = {}, { "games", "agents", "models" }
  for _, group in ipairs(GROUPS) do
    for _, shipped in ipairs(group.shipped) do
      names[#names + 1] = shipped
      if not word or name == group.name or name == shipped then
        entries[#entries + 1] = group.entry(shipped)
      end
    end
  end
  if #entries == 0 then
    errors.unknown("game or agent", word, names)
  end
  return entries
end

---@param name string
---@param field golua.Option
---@return string
local function usage(name, field)
  return field.default == nil and name or ("%s=%s"):format(name, field.default)
end

---@param fields table<string, golua.Option>
---@return string line with their names and defaults, if there are any
local function name_options(fields)
  local usages = {}
  for name, field in repeatable.pairs(fields) do
    usages[#usages + 1] = usage(name, field)
  end
  return usages[1] and text.wrap(table.concat(usages, " "), (" "):rep(16)) .. "\n" or ""
end

---@param fields table<string, golua.Option>
---@return string lines one for each
local function explain_options(fields)
  local lines = {}
  for name, field in repeatable.pairs(fields) do
    local choices = field.choices and ": " .. table.concat(field.choices, ", ") or ""
    lines[#lines + 1] = ("    %-20s %s%s\n"):format(usage(name, field), field.help or "", choices)
  end
  return table.concat(lines)
end

---@param entry golua.Listed
---@param fully boolean
local function show(entry, fully)
  messages.show(("  %-11s %s\n"):format(entry.name, entry.about))
  messages.show(fully and explain_options(entry.options) or name_options(entry.options))
  if fully and next(entry.agent_options or {}) then
    messages.show("  Its agents take:\n" .. explain_options(entry.agent_options))
  elseif fully and entry.features then
    messages.show(text.wrap("features: " .. table.concat(entry.features, ", "), "    ") .. "\n")
  end
end

---@type golua.Command
return {
  usage = "[NAME]",
  about = "show the games, agents and models, or explain the options of one",
  operands = { 0, 1 },
  flags = flags.json,
  run = function(chosen, operands)
    local entries, heading = entries_for(operands[1]), nil
    for _, entry in ipairs(entries) do
      if chosen.json then
        entry.options, entry.agent_options = json.object(entry.options), json.object(entry.agent_options)
        io.write(json.encode(entry), "\n")
      else
        if #entries > 1 and entry.kind ~= heading then
          heading = entry.kind
          io.write(text.capitalise(heading), "s:\n")
        end
        show(entry, #entries == 1)
      end
    end
    if not chosen.json and #entries > 1 then
      io.write "\nA game may also be FILE.lua, and an agent FILE.lua, FILE.agent or 'gtp:COMMAND'.\n"
      io.write "An Othello player may be FILE.wpc or FILE.player.\n"
      io.write "A model is a kind of network, which golua.model or golua.population makes in a script.\n"
      io.write "Options follow a colon, as in alphabeta:depth=6. `golua list NAME` explains them.\n"
    end
  end,
}
