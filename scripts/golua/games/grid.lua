-- The options of the small games that are written in C.
local core = require "golua.internal.core"
local options = require "golua.internal.options"

---@param default integer
---@param min integer
---@param max integer
---@param help string
---@return golua.Option
local function count(default, min, max, help)
  return { default = default, type = "integer", min = min, max = max, help = help }
end

---@param name string
---@param about string
---@param fields table<string, golua.Option>
---@param max_moves fun(rules: table): integer
---@param sides? { width: string, height: string } the options that give them, if not these
---@return golua.GameKind
local function define(name, about, fields, max_moves, sides)
  sides = sides or { width = "width", height = "height" }
  fields.max_moves = { type = "integer", min = 1, max = 1000000, help = "the game is drawn after this many" }
  local kind = { name = name, about = about, options = fields, default_max_moves = max_moves }
  function kind.new(rules)
    local size = { width = rules[sides.width] or 3, height = rules[sides.height] or 3 }
    return core.grid(name, options.merge(rules, size, { max_moves = rules.max_moves or max_moves(rules) }))
  end
  function kind.rules(pos)
    local all, rules = core.grid_rules(pos), {}
    all[sides.width], all[sides.height] = all.width, all.height
    for option in pairs(fields) do
      rules[option] = all[option]
    end
    return rules
  end
  return kind
end

return {
  tictactoe = define("tictactoe", "three in a row, on 3x3", {}, function()
    return 9
  end),

  clobber = define("clobber", "take an opposing neighbour; who cannot move loses", {
    rows = count(5, 1, 12, "of the board"),
    cols = count(6, 1, 12, "of the board"),
  }, function(rules)
    return rules.rows * rules.cols
  end, { width = "cols", height = "rows" }),

  kolibrat = define("kolibrat", "Thomas Bolander's race to take pieces off the far side", {
    width = count(3, 2, 12, "of the board"),
    height = count(4, 2, 12, "of the board"),
    pieces = count(4, 1, 144, "that each side has"),
    goals = count(4, 1, 255, "the points that win"),
  }, function(rules)
    return math.max(200, 25 * rules.height * rules.goals)
  end),
}
