-- A batch as a message to other ranks. The bytes are for the same build, and are never stored.
local core = require "golua.internal.core"
local game = require "golua.game"
local options = require "golua.internal.options"
local serial = require "golua.internal.serial"

local wire = {}

---@type table<string, golua.Codec>
local CODECS = {
  ["golua.Rng"] = { encode = core.encode_rng, decode = core.decode_rng },
  ["golua.Population"] = { encode = core.encode_population, decode = core.decode_population },
  ["golua.Position"] = { encode = game.describe, decode = game.restore },
  ["golua.Genome"] = { encode = core.pack_genes, decode = core.unpack_genes },
  ["golua.Cloud"] = { encode = core.pack_genes, decode = core.unpack_genes },
  ["golua.SharedCloud"] = { encode = options.merge, decode = options.merge },
}

---There may be many thousands of pairs, and as tables they would take longer to send than to play.
local PAIR = "I4I4I4"

---Raises if the batch is malformed.
---@param description golua.BatchDescription
---@return string
function wire.encode(description)
  local packed = {}
  for k, pair in ipairs(description.pairs or {}) do
    packed[k] = PAIR:pack(pair[1], pair[2], pair[3] or 1)
  end
  return serial.encode(options.merge(description, { pairs = description.pairs and table.concat(packed) }), "", CODECS)
end

---@param bytes string
---@return golua.BatchDescription
function wire.decode(bytes)
  local description, pairs, width = serial.decode(bytes, CODECS), {}, PAIR:packsize()
  local packed = description.pairs or "" --[[@as string]]
  for at = 1, #packed, width do
    local black, white, start = PAIR:unpack(packed, at)
    pairs[#pairs + 1] = { black, white, start }
  end
  description.pairs = description.pairs and pairs
  return description
end

return wire
