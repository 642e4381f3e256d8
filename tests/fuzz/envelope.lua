-- The fuzzer cannot find a checksum, so an input without an envelope is given a sound one.
local sealed = require "golua.internal.sealed"

local envelope = {}

function envelope.add(kind, bytes)
  return bytes:find "^golua " and bytes or sealed.wrap(kind, bytes)
end

function envelope.remove(bytes)
  return bytes:match "\n(.*)"
end

return envelope
