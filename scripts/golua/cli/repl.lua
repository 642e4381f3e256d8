-- The REPL: `golua` with no arguments.
local app = require "golua.internal.app"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local heatmap = require "golua.play.heatmap"
local input = require "golua.cli.input"
local inspect = require "golua.cli.inspect"
local messages = require "golua.cli.messages"
local picture = require "golua.games.go.picture"
local source = require "golua.internal.source"
local stopping = require "golua.cli.stopping"

---@type string? the line that ended a pasted diagram
local unread

---Compiles an entry as an expression if it is one, and otherwise as statements. A leading `local` is
---dropped, because each entry is a chunk of its own, and the variable would be lost at once.
---@param code string
---@return function? chunk
---@return string? problem
local function compile(code)
  local global = code:gsub("^%s*local%s+([%w_]+)%s*<const>", "%1"):gsub("^%s*local%s", "")
  local chunk = load("return " .. code, "=stdin", "t") or load(global, "=stdin", "t")
  if chunk then
    return chunk
  end
  return load(code, "=stdin", "t")
end

---Whether more lines could complete an entry. Lua's compiler shows that only by ending its message with
---<eof>, which is what Lua's own REPL looks for. Two bare words, such as `help pos`, are a mistake.
---@param code string
---@return boolean
local function unfinished(code)
  if code:find "^%s*[%w_.]+%s+[%w_]+%s*$" then
    return false
  end
  for _, form in ipairs { code, "return " .. code } do
    local _, problem = load(form, "=stdin", "t")
    if problem and problem:find "<eof>$" then
      return true
    end
  end
  return false
end

---Reads the rest of a pasted diagram, up to a line that does not begin with $$. That line is kept for the next entry.
---@param read fun(prompt: string): string?
---@param first string
---@return function chunk
local function read_diagram(read, first)
  local lines, line = { first }, read "$$ or Enter> "
  while line and line:find "^%s*%$%$" do
    lines[#lines + 1], line = line, read "$$ or Enter> "
  end
  unread = line
  return function()
    return (picture.read(table.concat(lines, "\n")))
  end
end

---@param read fun(prompt: string): string?
---@return function? chunk
---@return string? problem why the entry does not compile; both results are nil at the end of the input
local function read_entry(read)
  local code = unread or read "> "
  unread = nil
  if code and code:find "^%s*%$%$" then
    return read_diagram(read, code)
  end
  while code do
    local chunk, problem = compile(code)
    if chunk or not unfinished(code) then
      return chunk, problem
    end
    local more = read ">> "
    if not more then
      return nil, problem
    end
    code = code .. "\n" .. more
  end
end

---@param ... any
local function show(...)
  local parts = {}
  for i = 1, select("#", ...) do
    parts[i] = inspect((select(i, ...)))
  end
  if parts[1] then
    rawset(_G, "_", (...))
    local line = table.concat(parts, "\t")
    io.stdout:write(line:find "\n" and table.concat(parts, "\n") or line, "\n")
  end
end

---Reads one entry, runs it, and shows its values or its error.
---@param read fun(prompt: string): string?
---@return boolean more false at the end of the input
local function run_entry(read)
  local chunk, problem = read_entry(read)
  if chunk then
    source.forget_edited_modules()
    local ok, message = core.interruptible(function()
      show(chunk())
    end)
    if not ok then
      problem = message
    end
  elseif not problem then
    return false
  end
  if problem and problem ~= "" and not core.interrupted() then
    messages.say(tostring(problem))
  end
  return true
end

---@return string?
local function history_file()
  local path, folder = os.getenv "GOLUA_HISTORY", os.getenv "HOME"
  if not path and folder then
    return folder .. "/.golua_history"
  end
  return path
end

---@param first? function what to run before the first prompt. If it fails, the REPL still starts.
---@return integer status
return function(first)
  if first then
    local ok, problem = errors.catch(first)
    if app.clear_interrupt() then
      io.stderr:write "golua: interrupted\n"
    elseif not ok then
      messages.say("golua: " .. tostring(problem))
    end
  end
  math.randomseed(0)
  rawset(_G, "help", require "golua.cli.help")
  if input.coloured() then
    heatmap.colour_by_default()
  end
  if input.interactive() then
    io.stdout:write(("golua %s on %s. Type help for a tour, and Ctrl-D to leave.\n"):format(core.version, _VERSION))
  end
  local read = input.reader(history_file(), require "golua.cli.complete")
  while not app.must_end() do
    local ok, result, kind = errors.catch(run_entry, read)
    if app.clear_interrupt() then
      io.stderr:write "\ninterrupted\n"
    elseif not ok then
      errors.raise(kind, result)
    elseif not result then
      if input.interactive() then
        io.stdout:write "\n"
      end
      return 0
    end
  end
  return stopping.STATUS
end
