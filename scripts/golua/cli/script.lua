-- `golua FILE [ARGS]` and `golua -e CODE`.
local chunks = require "golua.internal.chunks"
local citation = require "golua.run.citation"
local experiments = require "golua.run.experiment"
local files = require "golua.internal.files"
local messages = require "golua.cli.messages"
local scripts = require "golua.run.scripts"
local text = require "golua.internal.text"

local script = {}

---@param path string
---@return golua.Source
function script.read(path)
  local code = scripts.read(path)
  if code.copied then
    io.stderr:write(("There is no %s here, so golua's own is used.\n"):format(path))
  end
  return code
end

---@param code golua.Source
---@param program string
---@param command string
---@param arguments string[]
---@return integer status
local function run(code, program, command, arguments)
  citation.script = code
  local result = scripts.run(code, chunks.load(code), table.unpack(arguments))
  if experiments.is_experiment(result) then
    return require "golua.cli.experiment"(result, code, program, command, arguments)
  elseif code.path and experiments.built_in_vain() then
    messages.warn "the script built an experiment but did not return it, so nothing ran; put `return` before it"
  end
  return 0
end

---@param program string
---@param path string "-" for standard input
---@param arguments string[]
---@return integer status
function script.run_file(program, path, arguments)
  local code = path == "-" and chunks.from_text(files.clean(io.read "a"), "stdin") or script.read(path)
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
