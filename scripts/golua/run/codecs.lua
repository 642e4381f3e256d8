-- How golua's objects are kept in a checkpoint.
local agent = require "golua.agent"
local core = require "golua.internal.core"
local go = require "golua.go.position"
local network = require "golua.agents.network"

---@type table<string, golua.Codec>
local codecs = {
  ["golua.Rng"] = { encode = core.encode_rng, decode = core.decode_rng },
  ["golua.Population"] = { encode = core.encode_population, decode = core.decode_population },
  ["golua.Position"] = { encode = go.describe, decode = go.restore },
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

return codecs
