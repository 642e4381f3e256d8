-- Format 1 lists a genome's genes. These put newer bytes in that form, so that pinned checksums still hold them to it.
local codecs = require "golua.agents.codecs"
local options = require "golua.internal.options"
local sealed = require "golua.internal.sealed"
local serial = require "golua.internal.serial"

local listed = {}

listed.codecs = options.merge(codecs, {
  ["golua.Genome"] = {
    encode = function(genome) return { [genome:kind()] = genome:list() } end,
    decode = codecs["golua.Genome"].decode,
  },
})

-- Every other object is left as it was stored.
local untouched = { ["golua.Genome"] = listed.codecs["golua.Genome"] }
for class in pairs(codecs) do
  untouched[class] = untouched[class] or {
    encode = function(object) return object[1] end,
    decode = function(value) return setmetatable({ value }, { __metatable = class }) end,
  }
end

function listed.checkpoint(bytes)
  if not bytes:find "^golua checkpoint 2 " then
    return bytes
  end
  return sealed.wrap("checkpoint", serial.encode(serial.decode(bytes:match "\n(.*)", untouched), "", untouched))
end

return listed
