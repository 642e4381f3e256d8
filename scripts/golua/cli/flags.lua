-- Command-line flags: --name VALUE or --name=VALUE, and --name or --no-name for a switch.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"
local transcript = require "golua.play.transcript"

local flags = {}

flags.json = options.declare { json = { default = false, help = "write one JSON object" } }

---For the commands that can begin in the middle of a game.
flags.moves = { type = "string", placeholder = " 'A B...'", help = "begin with these moves" }

---@param pos golua.Position
---@param moves? string the value of --moves
---@return golua.Position pos
function flags.play_moves(pos, moves)
  local problem = transcript.play(pos, moves or "")
  if problem then
    errors.misuse("--moves: %s", problem)
  end
  return pos
end

---@param name string
---@return string
function flags.spell(name)
  return "--" .. name:gsub("_", "-")
end

---@param word string
---@param fields table<string, golua.Option>
local function refuse(word, fields)
  local names = {}
  for i, name in ipairs(repeatable.keys(fields)) do
    names[i] = name:gsub("_", "-")
  end
  local near = errors.nearest(word:match "^%-*([^=]*)", names)
  errors.misuse("unknown flag %s; %s", word, near and ("did you mean --%s?"):format(near) or "--help lists them")
end

---@param fields table<string, golua.Option>
---@param name string a field's, or its alias
---@return string
local function field_for(fields, name)
  for other, field in pairs(fields[name] and {} or fields) do
    if field.alias == name then
      return other
    end
  end
  return name
end

---Reads the flag at `arguments[at]`, and the next argument too if that is the flag's value.
---@param arguments string[]
---@param at integer
---@param fields table<string, golua.Option>
---@return string name of the flag's field
---@return any value
---@return integer next the index of the first argument that was not read
local function read_flag(arguments, at, fields)
  local word, following = arguments[at], arguments[at + 1]
  local name, equals, value = word:match "^%-%-([^=]*)(=?)(.*)$"
  name = field_for(fields, ((name or ""):gsub("-", "_")))
  local negated = not fields[name] and equals == "" and name:match "^no_(.*)"
  local field = fields[negated or name]
  if not field or (negated and field.type ~= "boolean") then
    refuse(word, fields)
  elseif negated then
    return negated, false, at + 1
  elseif equals == "=" then
    return name, value, at + 1
  elseif field.type == "boolean" and options.truth(following) == nil then
    return name, true, at + 1
  elseif field.bare and not (following or ""):find "^[-+]?%d+[%d.]*," then
    return name, field.bare, at + 1
  elseif not following or following:find "^%-%-" then
    errors.misuse("%s needs a value: %s", word, options.wanted(field))
  end
  return name, following, at + 2
end

---@param arguments string[]
---@param fields table<string, golua.Option>
---@return table<string, any> given unchecked text, by field
---@return string[] operands the arguments that are not flags
---@return boolean help
function flags.parse(arguments, fields)
  local given, operands, at = {}, {}, 1
  while arguments[at] do
    local word = arguments[at]
    if word == "--help" or word == "-h" then
      return given, operands, true
    elseif word == "--" then
      return given, table.move(arguments, at + 1, #arguments, #operands + 1, operands), false
    elseif word:find "^%-[-%a]" then
      local name, value
      name, value, at = read_flag(arguments, at, fields)
      if fields[name].many then
        given[name] = given[name] or {}
        table.insert(given[name], value)
      else
        given[name] = value
      end
      while fields[name].greedy and arguments[at] and not arguments[at]:find "^%-" do
        table.insert(given[name], arguments[at])
        at = at + 1
      end
    else
      operands[#operands + 1], at = word, at + 1
    end
  end
  return given, operands, false
end

local HELP_COLUMN = 29

local PLACEHOLDERS = {
  integer = " N",
  number = " X",
  boolean = "",
  ["function"] = " NAME|FILE.lua",
  agent = " AGENT",
  game = " GAME",
  model = " MODEL",
}

---@param field golua.Option
---@return string
local function show_default(field)
  if field.default == nil then
    return ""
  end
  return (" (default: %s)"):format(type(field.default) == "function" and "the script's function" or field.default)
end

---A paragraph for each field, in order of name.
---@param fields table<string, golua.Option>
---@return string
function flags.describe(fields)
  local lines = {}
  for name, field in repeatable.pairs(fields) do
    local usage = "  " .. flags.spell(name) .. (field.placeholder or PLACEHOLDERS[field.type] or " TEXT")
    local names = field.choices or repeatable.keys(field.shipped or {})
    local about = (field.help or "") .. (#names > 0 and ": " .. table.concat(names, ", ") or "") .. show_default(field)
    local paragraph = text.wrap(about, (" "):rep(HELP_COLUMN))
    if #usage < HELP_COLUMN - 1 then
      lines[#lines + 1] = usage .. paragraph:sub(#usage + 1)
    else
      lines[#lines + 1] = usage .. "\n" .. paragraph
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

return flags
