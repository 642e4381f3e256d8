-- Completes a name in the REPL. Completion looks through tables and metatables, and calls no user's code.
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

---@param value any
---@return table<any, any> members the value's own, and those that it inherits
local function members_of(value)
  local members = {}
  for _ = 1, 10 do
    if type(value) == "table" then
      for key, member in next, value do
        members[key] = members[key] or member
      end
    end
    value = rawget(debug.getmetatable(value) or {}, "__index")
  end
  return members
end

---@param line string the text before the cursor
---@return string? insertion
---@return string? listing of the choices, when there is nothing to insert
return function(line)
  local path, partial = line:match("[%w_.:]*$"):match "^(.-)([%w_]*)$"
  if not line:find "%S" then
    return "  "
  end
  local owner, names = _G, {}
  for name in path:gmatch "[%w_]+" do
    owner = members_of(owner)[name]
  end
  for name, member in repeatable.pairs(members_of(owner)) do
    local fits = type(name) == "string" and name:sub(1, #partial) == partial
    if fits and (path:sub(-1) ~= ":" or type(member) == "function") then
      names[#names + 1] = name
    end
  end
  if not names[1] then
    return nil
  end
  local common, last = names[1], names[#names]
  while last:sub(1, #common) ~= common do
    common = common:sub(1, -2)
  end
  if #common > #partial or #names == 1 then
    return common:sub(#partial + 1)
  end
  return nil, text.wrap(table.concat(names, " "), "")
end
