-- `golua list`: the games and agents, with their options.
local agents = require "golua.agent"
local engine = require "golua.agents.engine"
local errors = require "golua.internal.errors"
local flags = require "golua.cli.flags"
local game = require "golua.game"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local searches = require "golua.agents.searches"
local source = require "golua.internal.source"
local spec = require "golua.internal.spec"
local text = require "golua.internal.text"

---@alias golua.Listed { kind: "game"|"agent", name: string, about: string, options: table<string, golua.Option> }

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
  local known = searches[name] or name == "gnugo" and { about = "GNU Go, if installed", options = engine.gnugo_options }
  local agent = not known and agents.new(name) or {}
  known = known or { about = agent.about or "", options = agent.fields or {} }
  return { kind = "agent", name = name, about = known.about, options = known.options }
end

---@param word? string
---@return golua.Listed[]
local function entries_for(word)
  local name, _, extension = spec.parse(word or "")
  if extension then
    local returned = extension == "lua" and source.call(source.compile(source.read(name)))
    return { type(returned) == "table" and returned.start and game_entry(name, extension) or agent_entry(name) }
  end
  local entries, names = {}, { "games", "agents" }
  for _, group in ipairs { { "games", game.shipped, game_entry }, { "agents", agents.shipped, agent_entry } } do
    for _, shipped in ipairs(group[2]) do
      names[#names + 1] = shipped
      entries[#entries + 1] = (not word or name == group[1] or name == shipped) and group[3](shipped) or nil
    end
  end
  return entries[1] and entries or errors.unknown("game or agent", word, names)
end

---@param name string
---@param field golua.Option
---@return string
local function usage(name, field)
  return field.default == nil and name or ("%s=%s"):format(name, field.default)
end

---@param entry golua.Listed|table
---@param fully boolean
---@return string
local function describe(entry, fully)
  local lines, brief = { ("  %-11s %s"):format(entry.name, entry.about) }, {}
  for name, field in repeatable.pairs(entry.options) do
    local choices = field.choices and ": " .. table.concat(field.choices, ", ") or ""
    brief[#brief + 1] = usage(name, field)
    lines[#lines + 1] = fully and ("    %-20s %s%s"):format(usage(name, field), field.help or "", choices) or nil
  end
  lines[#lines + 1] = not fully and brief[1] and text.wrap(table.concat(brief, " "), (" "):rep(16)) or nil
  lines[#lines + 1] = fully and entry.features and text.wrap("features: " .. table.concat(entry.features, ", "), "    ")
    or nil
  return table.concat(lines, "\n") .. "\n"
end

---@type golua.Command
return {
  usage = "[NAME]",
  about = "show the games and agents, or explain the options of one",
  words = { 0, 1 },
  flags = flags.json,
  run = function(chosen, words)
    local entries, heading = entries_for(words[1]), nil
    for _, entry in ipairs(entries) do
      if chosen.json then
        io.write(json.encode(entry), "\n")
      else
        io.write(entry.kind ~= heading and #entries > 1 and text.capitalise(entry.kind) .. "s:\n" or "")
        io.write(describe(entry, #entries == 1))
        heading = entry.kind
      end
    end
    if not chosen.json and #entries > 1 then
      io.write "\nA game may also be FILE.lua, and an agent FILE.lua, FILE.agent or 'gtp:COMMAND'.\n"
      io.write "Options follow a colon, as in alphabeta:depth=6. `golua list NAME` explains them.\n"
    end
  end,
}
