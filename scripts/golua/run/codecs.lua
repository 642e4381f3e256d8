-- How golua's objects are kept in a checkpoint.
local agent = require "golua.agent"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.game"
local saved = require "golua.agents.saved"
local serial = require "golua.internal.serial"

---@type table<string, golua.Codec>
local codecs = {
  ["golua.Rng"] = { encode = core.encode_rng, decode = core.decode_rng },
  ["golua.Population"] = { encode = core.encode_population, decode = core.decode_population },
}

codecs["golua.Genome"] = {
  encode = function(genome)
    return { [genome:kind()] = genome:list() }
  end,
  decode = function(value)
    return value.bits and core.bits(value.bits) or core.reals(value.reals)
  end,
}

codecs["golua.Position"] = {
  encode = function(pos)
    if game.file_in(pos:game()) then
      return nil, "a position in a game of your own cannot be stored; keep its moves there instead"
    end
    return game.describe(pos)
  end,
  decode = function(value)
    assert(not value.recipe and not (value.game and game.file_in(value.game)), "it names code to run")
    return game.restore(value)
  end,
}

codecs["golua.Agent"] = {
  encode = function(value)
    if value.population or value.record then
      return saved.record(value)
    elseif value.recipe and not agent.names_code(value.name) and errors.try(serial.encode, value.recipe, "") then
      return value.name
    end
    return nil, "an agent with code of your own cannot be stored; keep its spec there instead"
  end,
  decode = function(value)
    if type(value) == "table" then
      return saved.build(value)
    end
    assert(not agent.names_code(value), "it names code to run")
    return agent.new(value)
  end,
}

return codecs
