-- Command-line flags: --name VALUE or --name=VALUE, and --name or --no-name for a switch.
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local flags = {}

flags.json = options.declare { json = { default = false, help = "write one JSON object" } }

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

---@param arguments string[]
---@param fields table<string, golua.Option>
---@return table<string, any> given unchecked text, by field
---@return string[] words the arguments that are not flags
---@return boolean help
function flags.parse(arguments, fields)
  local given, words, at = {}, {}, 1
  while arguments[at] do
    local word = arguments[at]
    at = at + 1
    if word == "--help" or word == "-h" then
      return given, words, true
    elseif word == "--" then
      return given, table.move(arguments, at, #arguments, #words + 1, words), false
    elseif word:find "^%-[-%a]" then
      local name, equals, value = word:match "^%-%-([^=]*)(=?)(.*)$"
      name = name and name:gsub("-", "_") or ""
      local negated = not fields[name] and equals == "" and name:match "^no_(.*)"
      local field, following = fields[negated or name], arguments[at]
      if not field or (negated and field.type ~= "boolean") then
        refuse(word, fields)
      elseif negated then
        name, value = negated, false
      elseif equals == "" and field.type == "boolean" and options.truth(following) == nil then
        value = true
      elseif equals == "" and field.bare and not (following or ""):find "^[-+]?%d+[%d.]*," then
        value = field.bare
      elseif equals == "" then
        if not following or following:find "^%-%-" then
          errors.misuse("%s needs a value: %s", word, options.wanted(field))
        end
        value, at = following, at + 1
      end
      given[name] = field.many and table.move({ value }, 1, 1, #(given[name] or {}) + 1, given[name] or {}) or value
      while field.greedy and arguments[at] and not arguments[at]:find "^%-" do
        given[name][#given[name] + 1], at = arguments[at], at + 1
      end
    else
      words[#words + 1] = word
    end
  end
  return given, words, false
end

local PLACEHOLDERS =
  { integer = " N", number = " X", boolean = "", ["function"] = " NAME|FILE.lua", agent = " AGENT", game = " GAME" }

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
    local paragraph = text.wrap(about, (" "):rep(29))
    lines[#lines + 1] = #usage < 28 and usage .. paragraph:sub(#usage + 1) or usage .. "\n" .. paragraph
  end
  return table.concat(lines, "\n") .. "\n"
end

return flags
