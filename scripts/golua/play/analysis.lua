-- Who is winning, by how much, and with which moves: what a PUCT search makes of a position.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local analysis = {}

analysis.options = options.declare {
  agent = { type = "any", placeholder = " AGENT", help = "a puct search or a model with a value; by default expert" },
  visits = { default = 800, type = "integer", min = 2, max = 2000000000, help = "of the search" },
}

---All of its figures are Black's.
---@class golua.Analysis
---@field pos golua.Position
---@field win_rate number from 0 to 1
---@field score number the expected lead in points
---@field best? string nil if the game is over
---@field moves golua.Candidate[] those that were searched, best first
---@field ownership table<string, number> from 1 for Black's to -1 for White's; empty if the model forecasts none
---@field visits integer

---A lead of Black's as people write it, such as "W+2.5".
---@param score number
---@return string
function analysis.lead(score)
  return ("%s+%.1f"):format(score >= 0 and "B" or "W", math.abs(score))
end

---The chance of winning and the expected score, in a sentence.
---@param found { win_rate: number, score: number }
---@return string
function analysis.verdict(found)
  local sentence = "Black's chance of winning is %.0f%%, and the expected score is %s."
  return sentence:format(100 * found.win_rate, analysis.lead(found.score))
end

local LIKELY, CLEAR = 0.3, 0.7

---The board, with the likely owner of each empty point, and brackets around the stones that look dead.
---@param found golua.Analysis
---@return string
function analysis.draw(found)
  local pos = found.pos
  local draw = game.kind_of(pos).draw
  if not (draw and next(found.ownership)) then
    return tostring(pos)
  end
  local board = draw(pos, function(point)
    local share, stone = found.ownership[point], pos:at(point)
    local owner = share > 0 and "black" or "white"
    if math.abs(share) < LIKELY or stone == owner then
      return nil
    elseif stone then
      return stone == "black" and "(X)" or "(O)"
    end
    local letter = owner:sub(1, 1)
    return (" %s "):format(math.abs(share) >= CLEAR and letter:upper() or letter)
  end)
  return board .. "\nB and W mark each side's points, b and w its likely points, and brackets a stone that looks dead."
end

local LISTED, LONGEST_LINE = 5, 10

---A table of the best moves.
---@param found golua.Analysis
---@return string
function analysis.list(found)
  local rows = { { "move", "Black wins", "score", "visits", "line" } }
  for i = 1, math.min(LISTED, #found.moves) do
    local one = found.moves[i]
    local line = table.concat(one.line, " ", 1, math.min(#one.line, LONGEST_LINE))
    rows[i + 1] = { one.move, ("%.0f%%"):format(100 * one.win_rate), analysis.lead(one.score), one.visits, line }
  end
  return text.columns(rows):sub(1, -2)
end

local class = {
  ---@param found golua.Analysis
  ---@return string
  __tostring = function(found)
    local shown = analysis.draw(found) .. "\n" .. analysis.verdict(found)
    return found.best and shown .. "\n" .. analysis.list(found) or shown
  end,
}

local SIGNS = { black = 1, white = -1 }

---A finished game is counted, and not searched.
---@param pos golua.Position
---@return table
local function of_finished(pos)
  local found, black, white = { moves = {}, ownership = {}, visits = 0 }, pos:score()
  local sign = SIGNS[pos:winner()] or 0
  if game.kind_of(pos).count then
    local owners
    black, white, owners = pos:count(pos:dead_stones())
    sign = black > white and 1 or black < white and -1 or 0
    for _, cell in ipairs(game.kind_of(pos).cells(pos)) do
      found.ownership[cell] = SIGNS[owners[cell]] or 0
    end
  end
  found.win_rate, found.score = (1 + sign) / 2, black - white
  return found
end

---@param pos golua.Position
---@param result golua.SearchResult
---@return table
local function of_search(pos, result)
  local found, cells = { moves = {}, ownership = {}, visits = result.visits }, game.kind_of(pos).cells
  for _, candidate in ipairs(result.candidates) do
    if candidate.visits > 0 or candidate.move == result.move then
      candidate.visits = math.floor(candidate.visits)
      found.moves[#found.moves + 1] = candidate
    end
  end
  repeatable.sort(found.moves, function(a, b)
    return a.merit > b.merit
  end)
  for i, cell in ipairs(cells and cells(pos) or {}) do
    found.ownership[cell] = result.ownership[i]
  end
  found.best, found.win_rate, found.score = found.moves[1].move, found.moves[1].win_rate, found.moves[1].score
  return found
end

---@param agent golua.Agent
---@return boolean
function analysis.can_use(agent)
  if agent.model then
    return agent.model.has_value
  end
  local record = agent.record --[[@as golua.SearchRecord?]]
  return record ~= nil and record.kind == "search" and record.name == "puct"
end

---Analyses positions. It keeps its tree, so asking for more visits goes on from those that were made. The result
---holds the caller's position, and no copy of it.
---@alias golua.Analyst fun(pos: golua.Position, search: golua.AnalysisSearch): golua.Analysis

---@param given? golua.AgentLike by default, the game's strongest model
---@return golua.Analyst
function analysis.new(given)
  local agent = agents.new(given or "puct")
  if not analysis.can_use(agent) then
    errors.misuse("%s cannot analyse; that takes a puct search, or a model with a value such as expert", agent.name)
  elseif agent.model then
    agent = agents.new("puct", { model = agent })
  end
  local player = agent.new_player() --[[@as golua.PuctPlayer]]
  return function(pos, search)
    if not (given or game.kind_of(pos).model) then
      errors.misuse("golua ships no model for %s, so name one as the `agent` that analyses", pos:game())
    end
    base.admit(agent, pos)
    local found = pos:over() and of_finished(pos) or of_search(pos, player:analyse(pos, search))
    found.pos = pos
    return setmetatable(found, class)
  end
end

---@class golua.Position
local Position = core.methods["golua.Position"]

---The chance of winning, the expected score, the best moves with their lines, and who owns each point.
---@param given? { agent?: golua.AgentLike, visits?: integer }
---@return golua.Analysis
function Position:analyse(given)
  errors.expect(game.is_position(self), "self", "a position", self)
  local chosen = options.resolve("analyse", analysis.options, given)
  return analysis.new(chosen.agent)(self:copy(), { visits = chosen.visits })
end

return analysis
