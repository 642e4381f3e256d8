-- Who is winning, by how much, and with which moves: what a judge makes of a position. The judge is a PUCT search,
-- or an outside engine.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local engine_judge = require "golua.agents.engine_judge"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local analysis = {}

analysis.options = options.declare {
  agent = { type = "any", placeholder = " AGENT", help = "the judge; by default GOLUA_JUDGE, or else expert" },
  visits = { type = "integer", min = 2, max = 2000000000, help = "of the search; 800, or 200 of an engine's" },
}

local VISITS, ENGINE_VISITS = 800, 200

---@alias golua.Figures { win_rate: number, score: number? } Black's

---All of its figures are Black's.
---@class golua.Analysis
---@field pos golua.Position
---@field win_rate number from 0 to 1
---@field score? number the expected lead in points, if the judge has one
---@field best? string nil if the game is over
---@field moves golua.Candidate[] those that were searched, best first
---@field priors table<string, number> by move
---@field ownership table<string, number> from 1 for Black's to -1 for White's; empty if the model forecasts none
---@field visits integer

---A lead of Black's as people write it, such as "W+2.5".
---@param score? number
---@return string
function analysis.lead(score)
  if not score then
    return "-"
  elseif math.abs(score) < 0.05 then
    return "even"
  end
  return ("%s+%.1f"):format(score >= 0 and "B" or "W", math.abs(score))
end

---The chance of winning and the expected score, in a sentence.
---@param found golua.Figures
---@return string
function analysis.verdict(found)
  local score = found.score and ", and the expected score is " .. analysis.lead(found.score) or ""
  return ("Black's chance of winning is %.0f%%%s."):format(100 * found.win_rate, score)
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

---@param visits integer
---@return table
local function nothing_found(visits)
  return { moves = {}, priors = json.object {}, ownership = json.object {}, visits = visits }
end

---A finished game is counted, and not searched.
---@param pos golua.Position
---@return table
local function of_finished(pos)
  local found, black, white = nothing_found(0), pos:score()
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
  local found, cells = nothing_found(result.visits), game.kind_of(pos).cells
  for _, candidate in ipairs(result.candidates) do
    found.priors[candidate.move] = candidate.prior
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

---@class golua.Judge
---@field name string for people
---@field spec string its agent's
---@field is_engine? boolean
---@field visits integer how many it usually makes
---A search keeps its tree, so asking for more visits goes on from those that were made. The result holds the caller's
---position, and no copy of it.
---@field analyse fun(pos: golua.Position, search: golua.AnalysisSearch): golua.Analysis

---@param given golua.AgentLike
---@param start golua.Position
---@return golua.Judge
local function new_judge(given, start)
  local agent = agents.new(given)
  local judge = { name = agent.name, spec = agent.name, visits = VISITS }
  local search ---@type fun(pos: golua.Position, settings: golua.AnalysisSearch): golua.SearchResult
  if agent.record and agent.record.kind == "engine" then
    judge.name, search = engine_judge(agent, start)
    judge.is_engine, judge.visits = true, ENGINE_VISITS
  elseif analysis.can_use(agent) then
    agent = agent.model and agents.new("puct", { model = agent }) or agent
    local player = agent.new_player() --[[@as golua.PuctPlayer]]
    function search(pos, settings)
      return player:analyse(pos, settings)
    end
  else
    local able = "a model with a value such as expert, a puct search, or an engine with kata-analyze or lz-analyze"
    errors.misuse("%s cannot analyse; that takes %s", agent.name, able)
  end
  function judge.analyse(pos, settings)
    base.admit(agent, pos)
    local found = pos:over() and of_finished(pos) or of_search(pos, search(pos, settings))
    found.pos = pos
    return setmetatable(found, class)
  end
  return judge
end

---A judge for the game of a position. An engine is started now, so that one which cannot judge is refused at once.
---@param given? golua.AgentLike by default GOLUA_JUDGE, or else the game's strongest model
---@param pos golua.Position
---@return golua.Judge
function analysis.judge(given, pos)
  local model, named = game.kind_of(pos).model, os.getenv "GOLUA_JUDGE" or ""
  if given then
    return new_judge(given, pos)
  elseif not model then
    errors.misuse("golua ships no model for %s, so name one as the `agent` that analyses", pos:game())
  elseif not named:find "%S" then
    return new_judge(model, pos)
  end
  local ok, judge, kind = errors.try(new_judge, text.trim(named), pos)
  if not ok then
    local hint = not named:find "^%s*gtp:" and named:find "%S%s+%S" and "; an engine's command follows gtp:" or ""
    errors.raise(kind, ("GOLUA_JUDGE: %s%s"):format(judge, hint))
  end
  return judge
end

---A copy of a position with `colour` to play, and without the passes that led to it. A judge estimates such a
---position as it does any other, where after a pass it might count the game as it stands.
---@param pos golua.Position
---@param colour golua.Colour
---@return golua.Position
function analysis.in_play(pos, colour)
  local copy = pos:copy()
  while copy:history(1)[1] == "pass" do
    copy:undo()
  end
  copy:set_turn(colour)
  return copy
end

---@class golua.Position
local Position = core.methods["golua.Position"]

---The chance of winning, the expected score, the best moves with their lines, and who owns each point.
---@param given? { agent?: golua.AgentLike, visits?: integer }
---@return golua.Analysis
function Position:analyse(given)
  errors.expect(game.is_position(self), "self", "a position", self)
  local chosen = options.resolve("analyse", analysis.options, given)
  local judge = analysis.judge(chosen.agent, self)
  return judge.analyse(self:copy(), { visits = chosen.visits or judge.visits })
end

return analysis
