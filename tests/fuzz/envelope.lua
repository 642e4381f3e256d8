-- The fuzzer cannot find a checksum, so an input without an envelope is given a sound one.
local wrap = require("golua.internal.serial").wrap

local envelope = {}

function envelope.add(kind, bytes)
  return bytes:find "^golua " and bytes or wrap(kind, bytes)
end

function envelope.remove(bytes)
  return bytes:match "\n(.*)"
end

return envelope
