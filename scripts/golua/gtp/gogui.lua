-- GoGui's commands for analysis, which draw an agent's opinions on a Go board.
local heatmap = require "golua.play.heatmap"
local picture = require "golua.games.go.picture"
local text = require "golua.internal.text"

---@type table<string, golua.GtpCommand>
local commands = {}

commands["gogui-analyze_commands"] = function()
  return table.concat({
    "gfx/Heat map/golua-heatmap",
    "dboard/Move values/golua-values",
    "pspairs/Best moves/golua-best_moves",
    "plist/Dead stones/final_status_list dead",
    "string/Final score/final_score",
  }, "\n")
end

---@param session golua.GtpSession
---@return golua.Heat
local function heat_of(session)
  return heatmap.measure(session.players[session.pos:to_play()], session:turn_of(session.pos:to_play()))
end

commands["golua-heatmap"] = function(session)
  local measured, lines = heat_of(session), {}
  for _, move in ipairs(measured.moves) do
    local heat = measured.heat[move]
    if heat then
      local red = math.floor(255 * heat)
      lines[#lines + 1] = ("COLOR #%02x50%02x %s"):format(red, 255 - red, move)
      lines[#lines + 1] = ("LABEL %s %d"):format(move, math.floor(9 * heat + 1e-9))
    end
  end
  lines[#lines + 1] = "TEXT best move: " .. (measured.moves[1] or "none")
  return table.concat(lines, "\n")
end

commands["golua-values"] = function(session)
  local heat, lines = heat_of(session).heat, {}
  local rows = picture.rows(session.pos, function(point)
    return text.number(heat[point] or 0, 3)
  end)
  for i, row in ipairs(rows) do
    lines[i] = table.concat(row, " ")
  end
  return table.concat(lines, "\n")
end

commands["golua-best_moves"] = function(session)
  local measured, best = heat_of(session), {}
  for i = 1, math.min(10, #measured.moves) do
    best[i] = measured.moves[i] .. " " .. text.number(measured.values[measured.moves[i]], 3)
  end
  return table.concat(best, " ")
end

return commands
