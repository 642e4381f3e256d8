-- The engine's end of GTP 2: lines in, replies out.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local extensions = require "golua.gtp.extensions"
local gnugo = require "golua.gtp.gnugo"
local options = require "golua.internal.options"
local printable = require("golua.internal.text").printable_lines
local read = require "golua.gtp.read"
local repeatable = require "golua.internal.repeatable"

local MAX_LINE = 65536

---The commands of a game that has the slot `standard_gtp`, and those of every game.
local STANDARD_ONLY = options.merge(require "golua.gtp.go", (require "golua.gtp.analysis"))
local COMMON = options.merge(require "golua.gtp.commands", extensions.commands)

---The commands that this game and these players have.
---@param session golua.GtpSession
---@return table<string, golua.GtpCommand>
local function commands_of(session)
  if session:kind().standard_gtp then
    return options.merge(gnugo, extensions.of_players(session), STANDARD_ONLY, COMMON)
  end
  return options.merge(extensions.of_players(session), COMMON)
end

function COMMON.known_command(session, words)
  local commands, name = commands_of(session), read.need(words, 1, "a command", words[1])
  return tostring(commands[name:lower()] ~= nil)
end

function COMMON.list_commands(session)
  return table.concat(repeatable.keys(commands_of(session)), "\n")
end

---How a reply that takes time is sent bit by bit.
---@class golua.GtpChannel
---@field write fun(text: string): boolean whether it was delivered
---@field input_ready fun(seconds: number): boolean waits so long at most for the next command

---A function from one line to its reply, and whether to stop. Blank lines and comments get no reply.
---@param session golua.GtpSession
---@param channel? golua.GtpChannel for live analysis
---@return fun(line: string): string?, boolean?
return function(session, channel)
  return function(line)
    local words, command = {}, line:sub(1, MAX_LINE):gsub("^\xef\xbb\xbf", ""):gsub("#.*", "")
    for word in command:gsub("[\0-\8\11-\31\127]", ""):gmatch "%S+" do
      words[#words + 1] = word
    end
    if not words[1] then
      return nil
    end
    local id = ""
    if words[1]:find "^%d+$" then
      id = table.remove(words, 1)
    end
    local name = (table.remove(words, 1) or ""):lower()
    local streamed = false
    local function open_stream()
      if not channel then
        return errors.fail "unknown command"
      end
      streamed = true
      channel.write(("=%s\n"):format(id))
      return channel
    end
    local ok, reply = errors.catch(function()
      if #line > MAX_LINE then
        errors.fail("syntax error: a line may have at most %d bytes", MAX_LINE)
      end
      local execute = COMMON[name] or commands_of(session)[name] or errors.fail "unknown command"
      return execute(session, words, open_stream)
    end)
    if core.interrupted() then
      errors.interrupt()
    elseif streamed then
      if not ok then -- it is too late for a failure's reply
        io.stderr:write("golua: ", printable(tostring(reply)), "\n")
      end
      return "\n"
    end
    -- A blank line would end the reply early.
    reply = tostring(reply == nil and "" or reply):gsub("\r", ""):gsub("\n%s*\n", "\n"):gsub("\n+$", "")
    if not ok then -- a failure may quote a file
      reply = printable(reply)
    end
    return ("%s%s %s\n\n"):format(ok and "=" or "?", id, reply), ok and name == "quit"
  end
end
