-- The games that are written in C. The core describes each, so none needs any Lua of its own.
local core = require "golua.internal.core"

local native = {}

---@param description golua.GameDescription
---@return golua.GameKind
function native.kind(description)
  return {
    name = description.name,
    about = description.about,
    options = description.options,
    rules = core.game_rules,
    usual_max_moves = core.usual_max_moves,
    new = function(rules)
      return core.start_game(description.name, rules)
    end,
  }
end

---The kind of one game, without the slots that Lua adds.
---@param name string
---@return golua.GameKind
function native.named(name)
  for _, description in ipairs(core.games) do
    if description.name == name then
      return native.kind(description)
    end
  end
  error("there is no game " .. name)
end

return native
