-- The REPL: `golua` with no arguments.
local app = require "golua.internal.app"
local core = require "golua.internal.core"
local golua = require "golua"
local input = require "golua.cli.input"
local inspect = require "golua.cli.inspect"

---An expression if the text is one, and otherwise statements. Each entry is a chunk of its own, in
---which a leading `local` would be lost at once, so that word is dropped.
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

---@param code string
---@return boolean
local function unfinished(code)
  for _, form in ipairs { code, "return " .. code } do
    if (select(2, load(form, "=stdin", "t")) or ""):find "<eof>$" and not code:find "^%s*[%w_.]+%s+[%w_]+%s*$" then
      return true
    end
  end
  return false
end

---@param read fun(prompt: string): string?
---@return function|string|nil entry a chunk, or what is wrong with it; nil at the end of the input
local function read_entry(read)
  local code = read "> "
  while code do
    local chunk, problem = compile(code)
    if chunk or not unfinished(code) then
      return chunk or problem
    end
    local more = read ">> "
    if not more then
      return problem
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
    local line = table.concat(parts, "\t")
    io.stdout:write(line:find "\n" and table.concat(parts, "\n") or line, "\n")
  end
end

---@param read fun(prompt: string): string?
---@return boolean more
local function serve(read)
  local entry = read_entry(read)
  if type(entry) == "function" then
    -- The limit is never reached. Its hook is what lets Ctrl-C through pcall and into coroutines.
    local ok, problem = core.guard(math.maxinteger, function()
      show(entry())
    end)
    entry = not ok and problem or ""
  end
  if entry and entry ~= "" and not core.interrupted() then
    io.stdout:flush()
    io.stderr:write(tostring(entry), "\n")
  end
  return entry ~= nil
end

---@return string?
local function history_file()
  return os.getenv "GOLUA_HISTORY" or os.getenv "HOME" and os.getenv "HOME" .. "/.golua_history"
end

---@return integer status
return function()
  rawset(_G, "help", require "golua.cli.help")
  if input.coloured() then
    local plain = golua.heatmap
    golua.heatmap = function(agent, pos, coloured)
      return plain(agent, pos, coloured ~= false)
    end
  end
  if input.interactive() then
    io.stdout:write(("golua %s on %s. Type help for a tour, and Ctrl-D to leave.\n"):format(core.version, _VERSION))
  end
  local read = input.reader(history_file(), require "golua.cli.complete")
  while true do
    local ok, more = pcall(serve, read)
    if app.clear_interrupt() then
      io.stderr:write "\ninterrupted\n"
    elseif not ok then
      error(more, 0)
    elseif not more then
      io.stdout:write(input.interactive() and "\n" or "")
      return 0
    end
  end
end
