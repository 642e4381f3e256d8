-- What specs share: scratch folders, files and the executable.
local files = require "golua.internal.files"
local word = require("golua.internal.text").shell_word

local support = { read = files.read, word = word }

support.root = require("golua.internal.core").absolute_path "."
support.program = os.getenv "GOLUA" or support.root .. "/golua"
support.main_job = support.root .. "/experiments/coevo_cfsa.lua"

local Scratch = {}
Scratch.__index = Scratch

function Scratch:__close()
  os.execute("rm -rf " .. word(self.folder))
end

function Scratch:path(name)
  return self.folder .. "/" .. name
end

function Scratch:write(name, text)
  local file <close> = assert(io.open(self:path(name), "wb"))
  assert(file:write(text))
  return self:path(name)
end

function Scratch:read(name)
  return files.read(self:path(name))
end

function Scratch:has(name)
  return require("golua.internal.core").file_kind(self:path(name)) ~= nil
end

-- Runs shell commands in the folder, with $G as golua and $JOB as the main job.
function Scratch:shell(commands)
  local _, _, status = os.execute(
    ("cd %s && G=%s JOB=%s timeout -k 5 120 bash -c %s >.out 2>.err </dev/null"):format(
      word(self.folder),
      word(support.program),
      word(support.main_job),
      word(commands)
    )
  )
  return { status = status, out = self:read ".out", err = self:read ".err" }
end

-- The same, for commands that must succeed.
function Scratch:ok(commands)
  local result = self:shell(commands)
  assert(result.status == 0, ("%s\nexited with %d: %s"):format(commands, result.status, result.err))
  return result
end

-- A folder that is removed when its variable, declared <close>, goes out of scope.
function support.scratch()
  local pipe <close> = assert(io.popen "mktemp -d")
  return setmetatable({ folder = pipe:read "l" }, Scratch)
end

-- Asserts that the text holds every one of the phrases.
function support.says(text, ...)
  for _, phrase in ipairs { ... } do
    assert(tostring(text):find(phrase, 1, true), ("expected '%s' in:\n%s"):format(phrase, text))
  end
end

-- Asserts that calling f raises an error with every one of the phrases.
function support.raises(f, ...)
  local ok, message = pcall(f)
  assert(not ok, "expected an error")
  support.says(message, ...)
end

-- Plays moves such as "b A1, w B2", each of which must be legal.
function support.play(pos, moves)
  for colour, move in moves:gmatch "([bw]) (%w+)" do
    assert(pos:play(move, colour))
  end
  return pos
end

-- The pairs for `count` games between one entrant on each side.
function support.times(count)
  local list = {}
  for i = 1, count do
    list[i] = { 1, 1 }
  end
  return list
end

return support
