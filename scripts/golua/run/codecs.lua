-- How golua's objects are kept in a checkpoint.
local agent = require "golua.agent"
local core = require "golua.internal.core"
local game = require "golua.game"
local network = require "golua.agents.network"

---@type table<string, golua.Codec>
local codecs = {
  ["golua.Rng"] = { encode = core.encode_rng, decode = core.decode_rng },
  ["golua.Population"] = { encode = core.encode_population, decode = core.decode_population },
}

codecs["golua.Agent"] = {
  encode = function(value)
    if value.population then
      return network.record(value)
    elseif value.recipe and not agent.names_code(value.name) then
      return value.name
    end
    return nil, "an agent with code of your own cannot be stored; keep its spec there instead"
  end,
  decode = function(value)
    if type(value) == "table" then
      return network.build(value)
    end
    assert(not agent.names_code(value), "it names code to run")
    return agent.new(value)
  end,
}

codecs["golua.Position"] = {
  encode = function(pos)
    local start, stones = pos:beginning(), {}
    for _, point in ipairs(start:points()) do
      stones[point] = start:at(point)
    end
    local moves, colours = pos:history()
    return {
      rules = pos:rules(),
      stones = stones,
      first = start:to_play(),
      moves = moves,
      colours = colours,
      to_play = pos:to_play(),
    }
  end,
  decode = function(value)
    local pos = game.new("go", value.rules)
    for _, point in ipairs(pos:points()) do
      pos:set(point, value.stones[point])
    end
    pos:set_turn(value.first)
    for i, move in ipairs(value.moves) do
      assert(pos:replay(move, value.colours[i]))
    end
    pos:set_turn(value.to_play)
    return pos
  end,
}

return codecs
