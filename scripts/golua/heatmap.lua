-- What an agent thinks of each move, for people to look at.
local agents = require "golua.agent"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local picture = require "golua.picture"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local heatmap = {}

local SAMPLES, LISTED = 20, 5

---@class golua.Heat
---@field moves string[] those it values, best first
---@field values table<string, number>
---@field heat table<string, number> from 0 for the worst point to 1 for the best
---@field sampled boolean the agent does not rank, so the values are how often it chose each move

---@param agent golua.Agent
---@param pos golua.Position
---@return golua.Heat
function heatmap.measure(agent, pos)
  local given, values = agent:rank(pos), {}
  local sampled = given == nil
  errors.expect(sampled or type(given) == "table", "what rank returns", "a table of values by move", given)
  for move, value in repeatable.pairs(given or {}) do
    errors.expect(type(value) == "number" and value == value, ("rank's value for %s"):format(move), "a number", value)
    values[tostring(move):upper()] = math.max(-1e300, math.min(value, 1e300))
  end
  for seed = 1, sampled and not pos:over() and SAMPLES or 0 do
    local move = agent:move(pos, core.rng(seed)):upper()
    values[move] = (values[move] or 0) + 1 / SAMPLES
  end

  local result, low, high = { moves = {}, values = {}, heat = {}, sampled = sampled }, math.huge, -math.huge
  for _, move in ipairs(pos:moves()) do
    local value = values[move:upper()]
    result.moves[#result.moves + 1], result.values[move] = value and move, value
    if value and move ~= "pass" then
      low, high = math.min(low, value), math.max(high, value)
    end
  end
  for move, value in pairs(result.values) do
    result.heat[move] = move ~= "pass" and (high > low and (value - low) / (high - low) or 1) or nil
  end
  repeatable.sort(result.moves, function(a, b)
    return result.values[a] > result.values[b]
  end)
  return result
end

---Backgrounds from cold to hot, in a terminal's 256 colours.
local SHADES = { [0] = 195, 159, 158, 157, 193, 229, 228, 221, 215, 203 }

---@param measured golua.Heat
---@param pos golua.Position
---@param coloured? boolean
---@return string
local function draw_board(measured, pos, coloured)
  return picture.draw(pos, function(point)
    local digit = measured.heat[point] and math.floor(9 * measured.heat[point] + 1e-9)
    if not digit then
      return (" %s "):format(picture.STONES[pos:at(point)] or ".")
    end
    local cell = (measured.values[point] == measured.values[measured.moves[1]] and "[%d]" or " %d "):format(digit)
    return coloured and ("\27[30;48;5;%dm%s\27[0m"):format(SHADES[digit], cell) or cell
  end)
end

---The board, in Go with a digit from 0 to 9 on each point that the agent values, and its best moves.
---@param agent golua.AgentLike
---@param pos golua.Position
---@param coloured? boolean shade the points, for a terminal
---@return string
function heatmap.draw(agent, pos, coloured)
  local ranker = agents.new(agent)
  local measured, best = heatmap.measure(ranker, pos), {}
  local board = pos:game() == "go" and draw_board(measured, pos, coloured) or tostring(pos)
  for i = 1, math.min(LISTED, #measured.moves) do
    best[i] = measured.moves[i] .. " " .. text.number(measured.values[measured.moves[i]], 3)
  end
  local how = measured.sampled and (" (share of %d tries)"):format(SAMPLES) or ""
  local list = #best > 0 and table.concat(best, ", ") or "no move has a value"
  return ("%s\n%s, for %s%s: %s"):format(board, ranker.name, pos:to_play(), how, list)
end

return heatmap
