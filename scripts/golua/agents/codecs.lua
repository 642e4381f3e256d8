-- How golua's objects are serialised: the one table of codecs, for checkpoints, test sets and other ranks. What is
-- stored may hold no code, but a message may.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local blueprints = require "golua.models.blueprint"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local models = require "golua.models"
local options = require "golua.internal.options"
local record = require "golua.agents.record"
local serial = require "golua.internal.serial"
local sparse = require "golua.internal.sparse"

---@type table<string, golua.Codec>
local codecs = {
  ["golua.Rng"] = { encode = core.encode_rng, decode = core.decode_rng },
  ["golua.Network"] = { encode = core.pack_network, decode = core.unpack_network },
  [sparse.CLASS] = sparse.codec,
}

codecs["golua.Population"] = {
  encode = function(object)
    local bytes, neurons = blueprints.encode(object)
    return options.merge(core.population_details(object), { bytes = bytes, neurons = neurons })
  end,
  decode = function(value)
    assert(type(value.game or "") == "string", "it has a population whose game is unreadable")
    local object = blueprints.decode(value.bytes, value.neurons)
    core.population_details(object, { game = value.game, spare_eyes = value.spare_eyes })
    return object
  end,
}

codecs["golua.Genome"] = {
  encode = function(genome)
    return { kind = genome:kind(), count = #genome, packed = core.pack_genome(genome) }
  end,
  decode = function(value)
    return core.unpack_genome(value.packed, value.count, value.kind == "bits")
  end,
}

codecs["golua.Position"] = {
  encode = function(pos, form)
    if form == "stored" and game.file_in(pos:game()) then
      return nil, "a position in a game of your own cannot be stored; keep its moves there instead"
    end
    return game.describe(pos)
  end,
  decode = function(value, form)
    if form == "stored" and (value.definition or game.file_in(value.game)) then
      errors.fail "it names code to run"
    end
    return game.restore(value)
  end,
}

---An agent that cannot be saved, such as `novice`, is stored as its spec.
---@param agent golua.Agent
---@return string? spec
---@return string? problem
local function storable_spec(agent)
  if not agent.record or agents.names_code(agent.name) or not errors.try(serial.encode, agent.record, "") then
    return nil, "an agent with code of your own cannot be stored; keep its spec there instead"
  elseif not errors.try(agents.new, agent.name) then
    return nil, "a search with an agent that has no spec cannot be stored; keep that agent there instead"
  end
  return agent.name
end

codecs["golua.Agent"] = {
  encode = function(agent)
    if agent.savable then
      return base.stored_record(agent)
    end
    return storable_spec(agent)
  end,
  decode = function(value)
    if type(value) == "table" then
      return record.load(value)
    elseif agents.names_code(value) then
      errors.fail "it names code to run"
    end
    return agents.new(value)
  end,
}

---@param class string
---@param encode fun(object: any): any
---@param decode fun(value: any): any
local function add_for_messages(class, encode, decode)
  codecs[class] = {
    encode = function(object, form)
      if form == "stored" then
        return nil, ("it is a %s; keep only plain values and golua objects there"):format(class)
      end
      return encode(object)
    end,
    decode = function(value, form)
      if form == "stored" then
        errors.fail("it holds a %s, which is never stored", class)
      end
      return decode(value)
    end,
  }
end

add_for_messages("golua.Cloud", function(cloud)
  return { core.describe_cloud(cloud) }
end, function(parts)
  return core.restore_cloud(table.unpack(parts))
end)

add_for_messages("golua.Players", function(players)
  return players.record
end, models.players)

return codecs
