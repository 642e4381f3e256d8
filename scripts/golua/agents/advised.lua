-- A panel of advisers and a summation network, as an agent (Blackman 2003, 3.8).
local base = require "golua.agents.base"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local panels = require "golua.agents.panel"
local text = require "golua.internal.text"

local advised = {}

local FIELDS = options.declare {
  draw = { default = false, help = "draw a move by its share of the output, instead of taking the first highest" },
  advisers = { type = "any", placeholder = "A+B", help = "your own that it was trained with, in order" },
}

---@class golua.AdvisedRecord
---@field kind "advised"
---@field advisers { name: string, users?: boolean }[]
---@field nodes integer
---@field weights number[]
---@field options? table
---@field seats? golua.Seat[] the users' advisers, once the caller has supplied them; never stored

---@param panel golua.Advisers
---@param weights number[]
---@param pos golua.Position
---@return string[] moves the legal points, and then a pass
---@return number[] shares of the output, for the points
local function outputs_for(panel, weights, pos)
  panel.lessons:clear()
  panel:consult(pos, "pass")
  local outputs, total = panel.lessons:outputs(1, weights), 0
  for _, output in ipairs(outputs) do
    total = total + math.abs(output)
  end
  for i = 1, total > 0 and #outputs or 0 do
    outputs[i] = outputs[i] / total
  end
  return pos:moves(), outputs
end

---The thesis never finishes a game. So that golua can, the player spares its own eyes, and passes when
---nothing else is left.
---@param panel golua.Advisers
---@param weights number[]
---@param draws boolean
---@return golua.Player
local function new_player(panel, weights, draws)
  local player = {}
  function player.move(_, pos, rng)
    local moves, shares = outputs_for(panel, weights, pos)
    local eyes, best, drawn, total = pos:eyes(), nil, nil, 0
    for i, share in ipairs(shares) do
      if not eyes[moves[i]] then
        best, total = (not best or share > shares[best]) and i or best, total + math.max(0, share)
        drawn = draws and share > 0 and total * rng:float() < share and i or drawn
      end
    end
    return moves[drawn or best] or "pass"
  end
  function player.rank(_, pos)
    local values, moves, shares = {}, outputs_for(panel, weights, pos)
    for i, share in ipairs(shares) do
      values[moves[i]] = share
    end
    return values
  end
  return player
end

---@param record golua.AdvisedRecord
local function check_record(record)
  local sound = errors.is_list(record.advisers) and #record.advisers >= 1 and #record.advisers <= 64
  sound = sound and math.type(record.nodes) == "integer" and record.nodes >= 1 and record.nodes <= 16
  sound = sound and errors.is_list(record.weights)
  for _, adviser in ipairs(sound and record.advisers or {}) do
    sound = sound and type(adviser) == "table" and type(adviser.name) == "string"
  end
  for _, weight in ipairs(sound and record.weights or {}) do
    sound = sound and errors.is_finite(weight)
  end
  local _ = sound or errors.fail "a panel needs 1 to 64 named advisers, 1 to 16 nodes, and a list of weights"
end

---A user's adviser is known to a stored file by name alone, and plays only once it is given again.
---@param record golua.AdvisedRecord
---@return golua.Agent
function advised.build(record)
  check_record(record)
  local style = { draw = (record.options or {}).draw }
  local chosen, seats, own, advisers = options.resolve("advised", FIELDS, style), {}, {}, {}
  for i, stored in ipairs(record.advisers) do
    advisers[i] = { name = stored.name, users = stored.users }
    own[#own + 1] = stored.users and stored.name or nil
    seats[i] = not stored.users and { name = stored.name } or record.seats and record.seats[#own]
    local _ = stored.users or panels.shipped[stored.name] or errors.fail("there is no adviser %s", stored.name)
  end
  local kept =
    { kind = "advised", advisers = advisers, nodes = record.nodes, weights = record.weights, options = style }
  local function convene()
    if #own ~= #(record.seats or {}) then
      local wanted = own[1] and "give it the option advisers=" .. table.concat(own, "+") or "leave out `advisers`"
      errors.misuse("this agent has %s of your own; to run it, %s", text.count(#own, "adviser"), wanted)
    end
    local panel = panels.convene(seats, record.nodes)
    return panel.genes == #record.weights and panel
      or errors.fail("these advisers need %d weights, but the agent has %d", panel.genes, #record.weights)
  end
  local only_go = base.only("a panel of advisers", "go")
  return base.new {
    name = "advised",
    record = kept,
    recipe = options.merge(kept, { seats = record.seats }),
    fields = FIELDS,
    options = chosen,
    trusted = #own == 0,
    check = function(pos)
      only_go(pos)
      convene()
    end,
    new_player = function()
      return new_player(convene(), record.weights, chosen.draw)
    end,
  }
end

---The same, with a caller's options, which may supply advisers.
---@param record golua.AdvisedRecord
---@return golua.Agent
function advised.load(record)
  local seats = {}
  for _, seat in ipairs(record.options.advisers and panels.read(record.options.advisers) or {}) do
    seats[#seats + 1] = seat.users and seat or nil
  end
  return advised.build(options.merge(record, { seats = seats }))
end

---@param seats golua.Seat[]
---@param nodes integer
---@param weights number[]
---@return golua.Agent
function advised.new(seats, nodes, weights)
  return advised.build { kind = "advised", advisers = seats, nodes = nodes, weights = weights }
end

return advised
