-- Lines typed by a person, or fed through a pipe.
local app = require "golua.internal.app"

local input = {}

---Whether a person is at the keyboard.
---@return boolean
function input.interactive()
  return app.columns(io.stdin) ~= nil
end

---Whether standard output may be coloured.
---@return boolean
function input.coloured()
  return app.columns(io.stdout) ~= nil and (os.getenv "NO_COLOR" or "") == "" and os.getenv "TERM" ~= "dumb"
end

---@param prompt string
---@return string?
local function read_plainly(prompt)
  if input.interactive() then
    io.stdout:write(prompt)
  end
  io.stdout:flush()
  local line = io.stdin:read "l"
  return line and (line:gsub("^\xef\xbb\xbf", ""):gsub("\r$", ""))
end

---A function that prompts and reads a line, and returns nil at the end of the input or on Ctrl-C.
---@param history? string a file to keep the lines in
---@param complete? fun(line: string): string?, string?
---@return fun(prompt: string): string?
function input.reader(history, complete)
  local editor = app.editor and input.interactive() and app.columns(io.stdout) and app.editor()
  if not editor then
    return read_plainly
  elseif history then
    editor:load(history)
  end
  return function(prompt)
    io.stdout:flush()
    local line = editor:read(prompt, complete)
    if line and line:find "%S" then
      editor:remember(line)
      if history then
        editor:save(history)
      end
    end
    return line
  end
end

return input
