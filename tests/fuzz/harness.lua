-- Readies one parser for the fuzzer, and returns the function that takes each input.
package.path = "./?.lua;" .. package.path
local core = require "golua.internal.core"
local files = require "golua.internal.files"

local folder = assert(os.getenv "GOLUA_FUZZ_FOLDER", "run it with `make fuzz`")
local parser = require("tests.fuzz.parsers." .. os.getenv "GOLUA_PARSER")

for i, seed in ipairs(parser.seeds()) do
  files.write(("%s/corpus/seed-%d"):format(folder, i), seed)
end
local words = parser.words:gsub("%S+", function(word)
  return ('"%s"\n'):format(word:gsub("%W", function(byte)
    return ("\\x%02x"):format(byte:byte())
  end))
end)
files.write(folder .. "/words", words)

-- No input may start a program.
function core.spawn()
  return nil, "nothing is started while fuzzing"
end

return function(bytes)
  parser.read(bytes, folder .. "/scratch")
end
