-- The engine's end of GTP 2: lines in, replies out. The commands are in commands.lua.
local commands = require "golua.gtp.commands"
local core = require "golua.internal.core"
local new_session = require "golua.gtp.session"

local MAX_LINE = 65536

---A function from one line to its reply, and whether to stop. Blank lines and comments get no reply.
---@param agent golua.Agent
---@param start golua.Position
---@param seed integer
---@return fun(line: string): string?, boolean?
return function(agent, start, seed)
  local session = new_session(agent, start, seed)
  return function(line)
    local words, command = {}, line:sub(1, MAX_LINE):gsub("^\xef\xbb\xbf", ""):gsub("#.*", "")
    for word in command:gsub("[\0-\8\11-\31\127]", ""):gmatch "%S+" do
      words[#words + 1] = word
    end
    if not words[1] then
      return nil
    end
    local id = words[1]:find "^%d+$" and table.remove(words, 1) or ""
    local name = (table.remove(words, 1) or ""):lower()
    ---@type boolean, any
    local ok, reply = false, "unknown command"
    if #line > MAX_LINE then
      reply = ("syntax error: a line may have at most %d bytes"):format(MAX_LINE)
    elseif commands[name] then
      ok, reply = pcall(commands[name], session, words)
    end
    if core.interrupted() then
      error("interrupted", 0)
    end
    -- A blank line would end the reply early.
    reply = tostring(reply or ""):gsub("\r", ""):gsub("\n%s*\n", "\n"):gsub("\n+$", "")
    return ("%s%s %s\n\n"):format(ok and "=" or "?", id, reply), ok and name == "quit"
  end
end
