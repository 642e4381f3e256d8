-- Waiting for the disk would take nearly all of a fuzzer's time, so nothing does once this is loaded.
local core = require "golua.internal.core"

function core.sync()
  return true
end

function core.replace_file(path, bytes)
  local file <close> = assert(io.open(path, "wb"))
  return file:write(bytes)
end
