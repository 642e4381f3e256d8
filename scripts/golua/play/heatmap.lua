-- What an agent thinks of each move, or any table of points, for people to look at.
local agents = require "golua.agents"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local heatmap = {}

local SAMPLES, LISTED = 20, 5

local coloured_by_default = false

---@class golua.Heat
---@field moves string[] the moves that the agent values, best first
---@field values table<string, number>
---@field heat table<string, number> from 0 for the worst point to 1 for the best
---@field sampled? boolean the agent does not rank, so the values are how often it chose each move

---@param ranks any what an agent's `rank` returned
---@return table<string, number> values by move, in capitals
local function read_ranks(ranks)
  errors.expect(type(ranks) == "table", "what rank returns", "a table of values by move", ranks)
  local values = {}
  for move, value in repeatable.pairs(ranks) do
    errors.expect(type(value) == "number" and value == value, ("rank's value for %s"):format(move), "a number", value)
    values[tostring(move):upper()] = math.max(-1e300, math.min(value, 1e300))
  end
  return values
end

---@param agent golua.Agent
---@param pos golua.Position
---@return table<string, number> shares how often the agent chooses each move, in capitals
local function sample_moves(agent, pos)
  local shares = {}
  if pos:over() then
    return shares
  end
  for seed = 1, SAMPLES do
    local move = agent:move(pos, core.rng(seed)):upper()
    shares[move] = (shares[move] or 0) + 1 / SAMPLES
  end
  return shares
end

---@param values table<string, number> by move or point, in capitals
---@param names string[] those that count
---@return golua.Heat
local function scale(values, names)
  local result, low, high = { moves = {}, values = {}, heat = {} }, math.huge, -math.huge
  for _, move in ipairs(names) do
    local value = values[move:upper()]
    if value then
      result.moves[#result.moves + 1], result.values[move] = move, value
      if move ~= "pass" then
        low, high = math.min(low, value), math.max(high, value)
      end
    end
  end
  for move, value in pairs(result.values) do
    if move ~= "pass" then
      result.heat[move] = high > low and (value - low) / (high - low) or 1
    end
  end
  repeatable.sort(result.moves, function(a, b)
    return result.values[a] > result.values[b]
  end)
  return result
end

---@param agent golua.Agent
---@param pos golua.Position
---@return golua.Heat
function heatmap.measure(agent, pos)
  local ranks = agent:rank(pos)
  if ranks ~= nil then
    return scale(read_ranks(ranks), pos:moves())
  end
  return options.merge(scale(sample_moves(agent, pos), pos:moves()), { sampled = true })
end

---@param given table numbers by point, or a set or a list of points
---@param pos golua.Position
---@return golua.Heat
local function of_points(given, pos)
  local values, cells = {}, game.kind_of(pos).cells
  local names, known = cells and cells(pos) or pos:moves(), { PASS = true }
  for _, name in ipairs(names) do
    known[name:upper()] = true
  end
  for point, value in repeatable.pairs(given) do
    if math.type(point) then
      point, value = value, true
    end
    errors.expect(known[tostring(point):upper()], "each place in a heat map", "on the board", point)
    if value then
      value = value == true and 1 or value
      errors.expect(type(value) == "number" and value == value, "the value for " .. point, "a number", value)
      values[point] = value
    end
  end
  return scale(read_ranks(values), names)
end

---Backgrounds from cold to hot, in a terminal's 256 colours.
local SHADES = { [0] = 195, 159, 158, 157, 193, 229, 228, 221, 215, 203 }

---@param measured golua.Heat
---@param pos golua.Position
---@param coloured? boolean
---@return string
local function draw_board(measured, pos, coloured)
  local draw = game.kind_of(pos).draw
  if not draw then
    return tostring(pos)
  end
  local best_value = measured.values[measured.moves[1]]
  return draw(pos, function(point)
    if not measured.heat[point] then
      return nil
    end
    local digit = math.floor(9 * measured.heat[point] + 1e-9)
    local mark = (measured.values[point] == best_value and "[%d]" or " %d "):format(digit)
    return coloured and ("\27[30;48;5;%dm%s\27[0m"):format(SHADES[digit], mark) or mark
  end)
end

---Makes `heatmap.draw` shade the points unless its caller says otherwise. The REPL asks for this on a terminal.
function heatmap.colour_by_default()
  coloured_by_default = true
end

---The best moves, each with its value.
---@param measured golua.Heat
---@param most integer
---@return string[]
function heatmap.best(measured, most)
  local best = {}
  for i = 1, math.min(most, #measured.moves) do
    best[i] = measured.moves[i] .. " " .. text.number(measured.values[measured.moves[i]], 3)
  end
  return best
end

---The board and the agent's best moves. If the game can draw marks, each point that the agent values has
---a digit from 0 to 9.
---@param agent golua.AgentLike|table<string, number|boolean>|string[] or a table of points
---@param pos golua.Position
---@param coloured? boolean shade the points, for a terminal
---@return string
function heatmap.draw(agent, pos, coloured)
  coloured = errors.unless_record(coloured)
  if coloured == nil then
    coloured = coloured_by_default
  end
  errors.expect(game.is_position(pos), "pos", "a position", pos)
  local title, measured
  if type(agent) == "table" and getmetatable(agent) == nil and not (agent.move or agent.rank or agent.evaluate) then
    title, measured = "highest", of_points(agent, pos)
  else
    local ranker = agents.new(agent --[[@as golua.AgentLike]])
    title, measured = ("%s, for %s"):format(ranker.name, pos:to_play()), heatmap.measure(ranker, pos)
  end
  local board, best = draw_board(measured, pos, coloured), heatmap.best(measured, LISTED)
  local how = measured.sampled and (" (share of %d tries)"):format(SAMPLES) or ""
  local list = #best > 0 and table.concat(best, ", ") or "no move has a value"
  return ("%s\n%s%s: %s"):format(board, title, how, list)
end

return heatmap
