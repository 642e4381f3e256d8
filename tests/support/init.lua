-- What specs share: scratch folders, files and the executable.
local files = require "golua.internal.files"
local word = require("golua.internal.text").shell_word

local support = { read = files.read, word = word }

support.root = require("golua.internal.core").absolute_path "."
support.program = os.getenv "GOLUA" or support.root .. "/golua"
support.build = os.getenv "GOLUA_BUILD" or support.root .. "/build"
support.python = (os.getenv "TEST_PYTHON" or "/usr/bin/python3") .. " -B"
support.thesis_job = support.root .. "/experiments/coevo_thesis.lua"
support.small_job = "$G $JOB --neurons 200 --blueprints 12 --pretrain 2 --monitor-every 2 --monitor-games 2 "
  .. "--test-players 2 --test-pool 2 "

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

-- Writes game.lua: a game's file, by default Nim's, with some more lines before its `return game`.
function Scratch:altered_game(lines, file)
  local rules = assert(files.read(support.root .. (file or "/tests/support/nim.lua")):match "^(.*)return game\n$")
  return self:write("game.lua", rules .. lines .. "\nreturn game")
end

function Scratch:read(name)
  return files.read(self:path(name))
end

function Scratch:has(name)
  return require("golua.internal.core").file_kind(self:path(name)) ~= nil
end

-- Runs shell commands in the folder, with $G as golua and $JOB as the thesis's experiment.
function Scratch:shell(commands)
  local _, _, status = os.execute(
    ("cd %s && G=%s JOB=%s timeout -k 5 120 bash -c %s >.out 2>.err </dev/null"):format(
      word(self.folder),
      word(support.program),
      word(support.thesis_job),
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

-- Asserts that two runs have the same metrics and champions, to the byte.
function Scratch:assert_same_run(a, b)
  local compared = 0
  for name in ("metrics.csv pretrain.csv champions best.agent best-black.agent best-white.agent"):gmatch "%S+" do
    local one, other = a .. "/" .. name, b .. "/" .. name
    if self:has(one) or self:has(other) then
      assert(self:read(one) == self:read(other), name .. " differs in " .. b)
      compared = compared + 1
    end
  end
  assert(compared > 0, a .. " holds no run")
end

-- Commands that unpack `make dist` into a folder, with this build's objects so that it is quick to make.
function support.copy_source(folder)
  local commands = [[unset MAKEFLAGS MFLAGS && make -sC ROOT dist BUILD="$PWD" && mkdir -p TO/build &&
    tar -xzf golua-*.tar.gz --strip-components 1 -C TO && cp -a BUILT/{core,bindings,scripts.*} TO/build]]
  return (commands:gsub("%u+", { ROOT = word(support.root), BUILT = word(support.build), TO = folder }))
end

-- A mutation rate that runs some code the first time it is asked about generation 5.
function support.saboteur(action)
  return ([[
    return function(generation)
      local marker = io.open "once"
      if generation == 5 and not marker then
        io.open("once", "w"):close()
        %s
      end
      return 0.03
    end]]):format(action)
end

-- A folder that is removed when its variable, declared <close>, goes out of scope.
function support.scratch()
  local pipe <close> = assert(io.popen "mktemp -d")
  return setmetatable({ folder = pipe:read "l" }, Scratch)
end

-- The start of the title of one of a family of tests, of which `make test` runs only the quick ones.
function support.long_unless(quick)
  return quick and "" or "#long "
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

-- The position of a game after moves such as "A1 B2", each of which must be legal.
function support.after(spec, moves)
  local pos = require("golua").game(spec)
  for move in moves:gmatch "%S+" do
    assert(pos:play(move))
  end
  return pos
end

-- Plays moves such as "b A1, w B2", each of which must be legal.
function support.play(pos, moves)
  for colour, move in moves:gmatch "([bw]) (%w+)" do
    assert(pos:play(move, colour))
  end
  return pos
end

-- The amount of each of a position's features, by name.
function support.amounts(pos)
  local found = {}
  for _, feature in ipairs(pos:features()) do
    found[feature.name] = feature.amount
  end
  return found
end

-- Plays a batch, and gives the moves of each game as a line.
function support.moves_of(batch)
  local games, lines = require("golua").arena(batch), {}
  for number = 1, #games do
    lines[number] = table.concat(games:get(number).moves, " ")
  end
  return lines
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
