-- The REPL's `help(x)`, which quotes the tables of doc/reference.md. That page is compiled into golua.
local core = require "golua.internal.core"
local golua = require "golua"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local OVERVIEW = [[
Type Lua; the value of an expression is shown. `golua` is loaded. For example:

  pos = golua.game "go:size=9"           a position; also golua.diagram "X.. / .O. / ..."
  pos = golua.sgf.position("a.sgf", 30)  the position after move 30 of a record
  pos:play "E5"                          then `pos` shows the board
  pos:analyse()                          who is winning, the best moves, and who owns what
  pos:life "E5"                          whether that group can be killed, or can live
  golua.heatmap("novice", pos)           an agent's ranking of the moves
  golua.match("novice", "random")

help(golua) lists every function, help(pos) a value's methods, and help(golua.match) or help "ladder"
explains one. _ is the last result, and a pasted $$ diagram gives its position.
Tab completes a name, Ctrl-C stops a call, and Ctrl-D leaves.]]

---What the reference calls a value of each class.
local PREFIXES = {
  ["golua.Position"] = "pos",
  ["golua.Rng"] = "rng",
  ["golua.Genome"] = "genome",
  ["golua.Cloud"] = "cloud",
  ["golua.Design"] = "design",
  ["golua.Agent"] = "agent",
  ["golua.Population"] = "population",
  ["golua.Games"] = "games",
  ["golua.Record"] = "record",
  ["golua.Cursor"] = "cursor",
  ["golua.SteppedRun"] = "run",
  ["golua.Context"] = "ctx",
}

---The reference's name for a function or a table of the library.
---@param value any
---@return string?
local function name_of(value)
  local owners = { ["golua."] = golua }
  for name, member in pairs(golua) do
    if type(member) == "table" then
      owners[("golua.%s."):format(name)] = member
    end
  end
  for class, prefix in pairs(PREFIXES) do
    owners[prefix .. ":"] = core.methods[class]
  end
  for prefix, owner in repeatable.pairs(owners) do
    for name, member in repeatable.pairs(owner) do
      if member == value then
        return prefix .. name
      end
    end
  end
  return value == golua and "golua" or PREFIXES[getmetatable(value)]
end

---The reference's entries for a function, for the members of a table or a class, or whose usage has a string.
---@param value any
---@return string
local function explain(value)
  local wanted, found = type(value) ~= "string" and name_of(value), {}
  for usage, about in assert(core.source "doc.reference.md"):gmatch "\n| `([^`\n]+)` | ([^\n]*) |" do
    local name = usage:match "^[%w_.:#]*"
    local mentioned = type(value) == "string" and usage:lower():find(value:lower(), 1, true)
    if mentioned or wanted and (name == wanted or name:match "^(.+)[.:]" == wanted) then
      about = about:gsub("%[([^%]]*)%]%(([^)]*)%)", "%1 (doc/%2)"):gsub("\\|", "|")
      found[#found + 1] = usage .. "\n" .. text.wrap(about, "    ")
    end
  end
  if found[1] then
    return table.concat(found, "\n")
  elseif type(value) == "function" and debug.getinfo(value, "S").what == "Lua" then
    local info = debug.getinfo(value, "S")
    return ("a function defined at %s:%d"):format(info.short_src, info.linedefined)
  end
  return ("The reference has nothing on %s; help() gives an overview."):format(tostring(value))
end

---Typing `help` alone shows the overview too.
return setmetatable({}, {
  __call = function(_, value)
    io.write(value == nil and OVERVIEW or explain(value), "\n")
  end,
  __tostring = function()
    return OVERVIEW
  end,
})
