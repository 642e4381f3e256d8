-- `golua FILE [ARGS]` and `golua -e CODE`.
local chunks = require "golua.internal.chunks"
local citation = require "golua.run.citation"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local experiments = require "golua.run.experiment"
local files = require "golua.internal.files"
local manifest = require "golua.internal.manifest"
local messages = require "golua.cli.messages"
local run_settings = require "golua.run.settings"
local source = require "golua.internal.source"
local text = require "golua.internal.text"

local script = {}

local MOST_FRAMES = 12

---A message handler that adds a traceback of the user's own lines, and leaves out golua's.
---@param problem any
---@return string
local function trace(problem)
  local class = debug.getmetatable(problem)
  local printable = type(problem) == "string" or type(problem) == "number" or (class and class.__tostring)
  local message = printable and tostring(problem) or ("the script raised a %s value"):format(type(problem))
  local lines = { message }
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame or #lines > MOST_FRAMES then
      break
    end
    local place = ("%s:%d"):format(frame.short_src, frame.currentline)
    if frame.source:find "^@" and frame.currentline > 0 and message:sub(1, #place + 1) ~= place .. ":" then
      lines[#lines + 1] = "  at " .. place
    end
  end
  return table.concat(lines, "\n")
end

---Reads a script. The shipped experiments are also compiled in, so that their commands work in any folder.
---@param path string
---@return golua.Source
local function read(path)
  local name = not core.file_kind(path) and path:gsub("^%./", ""):match "^experiments/([%w_]+)%.lua$"
  local copy = name and core.source("experiments." .. name)
  if not copy then
    return chunks.read(path)
  end
  io.stderr:write(("There is no %s here, so golua's own is used.\n"):format(path))
  local code = chunks.from_text(copy, path)
  code.copied = path
  return code
end

---@param code golua.Source gets the manifest of what it reads
---@param chunk function
---@param ... string
---@return any result
local function run_noting_files(code, chunk, ...)
  local loaded <close> = manifest.open()
  code.loaded = loaded
  math.randomseed(0)
  local ok, result = xpcall(chunk, trace, ...)
  if not ok then
    errors.raise("failure", result)
  end
  return result
end

---@param code golua.Source
---@param program string
---@param command string
---@param arguments string[]
---@return integer status
local function run(code, program, command, arguments)
  citation.script = code
  local result = run_noting_files(code, chunks.load(code), table.unpack(arguments))
  if experiments.is_experiment(result) then
    return require "golua.cli.experiment"(result, code, program, command, arguments)
  elseif code.path and experiments.built_in_vain() then
    messages.warn "the script built an experiment but did not return it, so nothing ran; put `return` before it"
  end
  return 0
end

---Runs a file that must return an experiment. It has globals of its own, since a study may run many.
---@param path string
---@param code? golua.Source the file's text, if that has been read before
---@return golua.Experiment
---@return golua.Source
function script.load_experiment(path, code)
  code = code or read(path)
  chunks.enter_folder_of(path)
  source.forget_modules()
  local result = run_noting_files(code, source.compile(code, { script = true }))
  if not experiments.is_experiment(result) then
    errors.misuse("%s must return an experiment, not %s", path, errors.show(result))
  end
  run_settings.anchor_files(result, code)
  return result, code
end

---@param program string
---@param path string "-" for standard input
---@param arguments string[]
---@return integer status
function script.run_file(program, path, arguments)
  local code = path == "-" and chunks.from_text(files.clean(io.read "a"), "stdin") or read(path)
  rawset(_G, "arg", table.move(arguments, 1, #arguments, 1, { [-1] = program, [0] = path }))
  chunks.enter_folder_of(path)
  return run(code, program, text.shell_word(program) .. " " .. text.shell_word(path), arguments)
end

---@param program string
---@param line string
---@param arguments string[]
---@return integer status
function script.run_line(program, line, arguments)
  rawset(_G, "arg", table.move(arguments, 1, #arguments, 1, { [0] = program }))
  local command = text.shell_word(program) .. " -e " .. text.shell_word(line)
  return run(chunks.from_text(line, "command line"), program, command, arguments)
end

return script
