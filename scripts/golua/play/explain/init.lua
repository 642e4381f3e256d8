-- agent:explain. A move is explained by its lead over the best other move. The *effect* of an input, a neuron or a
-- stone is how much of that lead is lost without it, which is measured by asking the agent again.
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local games = require "golua.games"
local heatmap = require "golua.play.heatmap"
local parts_of = require "golua.play.explain.parts"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

---How many of each are shown, and the least share of the greatest effect that is.
local LISTED, MARKED, SLIGHT = 5, 8, 0.05

---@class golua.Effect
---@field name string
---@field effect number above 0 if it speaks for the move
---@field about? string

---@class golua.Explanation
---@field agent string its name
---@field pos golua.Position
---@field move string
---@field is_own boolean the agent would play it
---@field score? number nil if the agent does not consider the move
---@field rival? string the best move with another score
---@field ties integer other moves with the same score
---@field lead? number
---@field inputs golua.Effect[] the greatest first, like the next two
---@field neurons golua.Effect[]
---@field stones golua.Effect[] by their points

---@param effects golua.Effect[]
---@param most integer
---@return golua.Effect[]
local function greatest(effects, most)
  local chosen = {}
  for i = 1, math.min(most, #effects) do
    chosen[i] = math.abs(effects[i].effect) >= SLIGHT * math.abs(effects[1].effect) and effects[i] or nil
  end
  return chosen
end

---@param self golua.Explanation
---@return string
local function draw_board(self)
  local draw, marks = games.kind_of(self.pos).draw, { [self.move] = "[1]", [self.rival or ""] = "[2]" }
  if not draw then
    return tostring(self.pos)
  end
  for _, stone in ipairs(greatest(self.stones, MARKED)) do
    marks[stone.name] = (stone.effect > 0 and "+%s " or "-%s "):format(
      self.pos:at(stone.name) == "black" and "X" or "O"
    )
  end
  local key = self.stones[1] and " + marks the stones that speak most for the first, and - those against." or ""
  return ("%s\n[1] is %s%s.%s"):format(
    draw(self.pos, function(point)
      return marks[point]
    end),
    self.move,
    self.rival and ", and [2] is " .. self.rival or "",
    key
  )
end

---@param self golua.Explanation
---@return string
local function verdict_of(self)
  local who = ("%s, for %s,"):format(self.agent, self.pos:to_play())
  if not self.score and self.is_own then
    return ("%s plays %s by a fixed rule, and not by its weights."):format(who, self.move)
  elseif not self.score then
    return ("%s does not consider %s."):format(who, self.move)
  elseif not self.rival then
    return ("%s considers no move but %s."):format(who, self.move)
  elseif not self.lead then
    return ("%s goes by the rules here: %s or %s ends the game."):format(who, self.move, self.rival)
  end
  local lead = assert(self.lead)
  if lead == 0 then
    return ("%s puts %s level with %s."):format(who, self.move, self.rival)
  end
  local order = lead > 0 and "above the next best" or "below its best"
  local ties = self.ties > 0 and (" It is level with %s."):format(text.count(self.ties, "other move")) or ""
  return ("%s puts %s %s, %s, by %s.%s"):format(who, self.move, order, self.rival, text.number(math.abs(lead), 3), ties)
end

---@param self golua.Explanation
---@return string
local function in_words(self)
  local lines = { draw_board(self), verdict_of(self) }
  for _, group in ipairs { "inputs", "neurons", not self.inputs[1] and "stones" or nil } do
    for i, part in ipairs(greatest(self[group], LISTED)) do
      if i == 1 then
        lines[#lines + 1] = ("The %s that count most, for %s (+) or against it (-):"):format(group, self.move)
      end
      lines[#lines + 1] = ("  %+9.3g  %s%s"):format(part.effect, part.name, part.about and ": " .. part.about or "")
    end
  end
  return text.printable_lines(table.concat(lines, "\n"))
end

local class = { __tostring = in_words }

---@param ranks table<string, number>
---@param self golua.Explanation
---@return number
local function lead_in(ranks, self)
  return (ranks[self.move] or 0) - (ranks[self.rival] or 0) -- A move that is only played above 0 may drop out.
end

---@param effects golua.Effect[]
---@param name string
---@param effect number
---@param about? string
local function note(effects, name, effect, about)
  if effect ~= 0 and errors.is_finite(effect) then
    effects[#effects + 1] = { name = name, effect = effect, about = about }
  end
end

---For local neurons in Go: which of the two moves have each input.
---@param self golua.Explanation
---@param sees? string
---@return table<integer, string>?
local function where_inputs_are(self, sees)
  if sees ~= "features" and sees ~= "rings" then
    return nil
  end
  ---@cast sees string
  local found = {}
  for _, move in ipairs { self.move, self.rival } do
    local inputs = move ~= "pass" and core.local_inputs(sees, self.pos, assert(core.move_number(self.pos, move))) or {}
    for i, input in ipairs(inputs) do
      found[i] = input ~= 0 and (found[i] and "at both" or "at " .. move) or found[i]
    end
  end
  return found
end

---@param self golua.Explanation
---@param agent golua.Agent
local function measure(self, agent)
  local parts = parts_of(agent, self.pos)
  local where = where_inputs_are(self, parts.sees)
  for _, group in ipairs { "inputs", "neurons" } do
    for _, part in ipairs(parts[group]) do
      local about = where and part.input and where[part.input]
      if about or not (where and part.input) then
        local effect = self.lead - lead_in(assert(part.without():rank(self.pos)), self)
        note(self[group], part.name, effect, about or part.about and part.about())
      end
    end
  end
  local without_stone = games.kind_of(self.pos).without_stone
  if without_stone then
    local whole = lead_in(assert(agent:rank(without_stone(self.pos))), self)
    for _, point in ipairs(self.pos:points()) do
      local ranks = self.pos:at(point) and agent:rank(without_stone(self.pos, point))
      if ranks and ranks[self.move] and ranks[self.rival] then
        note(self.stones, point, whole - lead_in(ranks, self))
      end
    end
  end
  for _, effects in ipairs { self.inputs, self.neurons, self.stones } do
    repeatable.sort(effects, function(a, b)
      return math.abs(a.effect) > math.abs(b.effect)
    end)
  end
end

---The best move with another score, since one that ties is mostly a mirror image, and explains nothing. A move that
---the agent has ranked highest and yet passed over, such as its own eye, is no rival.
---@param move string
---@param own string the agent's
---@param agent golua.Agent
---@param pos golua.Position
---@return string? rival one that ties, if all do
---@return integer ties
local function rival_of(move, own, agent, pos)
  local heat, allowed, is_past_own, tied, others = heatmap.measure(agent, pos), {}, false, {}, {}
  for _, candidate in ipairs(pos:candidates()) do
    allowed[candidate] = true
  end
  for _, other in ipairs(heat.moves) do
    is_past_own = is_past_own or other == own
    if other ~= move and (allowed[other] or is_past_own) then
      table.insert(heat.values[other] == heat.values[move] and tied or others, other)
    end
  end
  return others[1] or tied[1], #tied
end

---@class golua.Agent
local Agent = core.methods["golua.Agent"]

---@param pos golua.Position
---@param move? string by default the agent's own
---@return golua.Explanation
function Agent:explain(pos, move)
  errors.expect(base.is_agent(self), "self", "an agent", self)
  errors.expect(games.is_position(pos), "pos", "a position", pos)
  move = errors.unless_record(move)
  errors.expect(move == nil or type(move) == "string", "move", "a move", move)
  if not ((self:genome() or self:population()) and self:rank(pos)) then
    errors.misuse("%s has no weights by which it ranks moves, so there is nothing to explain", self.name)
  end
  local after, own = pos:copy(), self:move(pos, core.rng(0))
  local legal, reason = after:play(move or own)
  if not legal then
    errors.misuse("%s", reason)
  end
  local found =
    { agent = self.name, pos = pos:copy(), move = after:history(1)[1], inputs = {}, neurons = {}, stones = {} }
  local ranks = assert(self:rank(pos))
  found.is_own, found.score = found.move == own, ranks[found.move]
  found.rival, found.ties = rival_of(found.move, own, self, pos)
  if found.score and found.rival and errors.is_finite(lead_in(ranks, found)) then
    found.lead = lead_in(ranks, found)
    measure(found, self)
  end
  return setmetatable(found, class)
end
