-- The engine's end of GTP 2: lines in, replies out.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local extensions = require "golua.gtp.extensions"
local new_session = require "golua.gtp.session"
local options = require "golua.internal.options"
local read = require "golua.gtp.read"
local repeatable = require "golua.internal.repeatable"

local MAX_LINE = 65536

local GO_ONLY = options.merge(require "golua.gtp.go", (require "golua.gtp.analysis"))
local ALWAYS = options.merge(require "golua.gtp.commands", extensions.commands)

---The commands that this game and these players have.
---@param session golua.GtpSession
---@return table<string, golua.GtpCommand>
local function commands_of(session)
  return options.merge(extensions.of_players(session), session:in_go() and GO_ONLY or nil, ALWAYS)
end

function ALWAYS.known_command(session, words)
  return tostring(commands_of(session)[read.need(words, 1, "a command", words[1]):lower()] ~= nil)
end

function ALWAYS.list_commands(session)
  return table.concat(repeatable.keys(commands_of(session)), "\n")
end

---@param session golua.GtpSession
---@param name string
---@param words string[]
---@return any
local function obey(session, name, words)
  return (ALWAYS[name] or commands_of(session)[name] or errors.fail "unknown command")(session, words)
end

---A function from one line to its reply, and whether to stop. Blank lines and comments get no reply.
---@param agent? golua.Agent by default, whichever suits the game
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
    local ok, reply = false, ("syntax error: a line may have at most %d bytes"):format(MAX_LINE)
    if #line <= MAX_LINE then
      ok, reply = pcall(obey, session, name, words)
    end
    if core.interrupted() then
      error("interrupted", 0)
    end
    -- A blank line would end the reply early.
    reply = tostring(reply == nil and "" or reply):gsub("\r", ""):gsub("\n%s*\n", "\n"):gsub("\n+$", "")
    return ("%s%s %s\n\n"):format(ok and "=" or "?", id, reply), ok and name == "quit"
  end
end
