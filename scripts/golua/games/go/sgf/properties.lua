-- Looking up what a record says of its whole game, and refusing a value that cannot be read.
local errors = require "golua.internal.errors"
local text = require "golua.internal.text"

local properties = {}

---A value as a message should show it.
---@param value? string
---@return string
function properties.show(value)
  return text.printable(errors.show(value))
end

---@param game golua.Record
---@param node? golua.SgfNode
---@param name string
---@param value? string
---@param wanted string what would be right
---@return any never
function properties.refuse(game, node, name, value, wanted)
  return errors.fail("%s: %s is %s, but %s", game.locate(node or game.root), name, properties.show(value), wanted)
end

---The first value of a property along the main line, trimmed, and its node. An empty value does not count.
---@param root golua.SgfNode
---@param name string
---@return string?
---@return golua.SgfNode?
function properties.first(root, name)
  local node = root
  while node do
    for i = 1, node[name] and #node[name] or 0 do
      if node[name][i]:find "%S" then
        return text.trim(node[name][i]), node
      end
    end
    node = node[1]
  end
end

---The same, for a property on which the game depends, so that its node may not give it two different values.
---@param game golua.Record
---@param name string
---@return string?
---@return golua.SgfNode?
function properties.single(game, name)
  local value, node = properties.first(game.root, name)
  for _, other in ipairs(node and node[name] or {}) do
    other = text.trim(other)
    if other ~= "" and (tonumber(other) or other) ~= (tonumber(value) or value) then
      properties.refuse(game, node, name, value, ("also %s; keep one"):format(properties.show(other)))
    end
  end
  return value, node
end

return properties
