-- GNU Go's regression suites. A .tst file is GTP commands, and a line such as `#? [D4|E5]` makes the command before it
-- a question. The brackets hold a regular expression for the right answers or, after a `!`, for the wrong ones.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local new_server = require "golua.gtp.server"
local new_session = require "golua.gtp.session"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

local suite = {}

---@class golua.SuiteCommand
---@field line integer
---@field id? integer
---@field command string
---@field expected? string if it is a question

---@class golua.Suite
---@field path string
---@field commands golua.SuiteCommand[]
---@field questions integer how many there are

---@param answer string
---@param expected string
---@return boolean? nil if `expected` is faulty
local function is_right(answer, expected)
  local negation, expression = expected:match "^(!?)(.*)$"
  local matches = core.matches(text.printable(answer), "^(" .. expression .. ")$")
  if matches ~= nil then
    return matches == (negation == "")
  end
end

---@param path string
---@return golua.Suite
function suite.read(path)
  local commands, questions, number = {}, 0, 0
  for line in files.read_text(path):gmatch "[^\n]*" do
    number, line = number + 1, text.trim(text.printable(line))
    local expected, last = line:match "^#%?%s*([^#]*)", commands[#commands]
    if expected then
      -- A star marks a question that GNU Go gets wrong, and an ampersand one that is not to be counted.
      local inside, marks = expected:match "^%[(.-)%]?%s*([*&]*)%s*$"
      if not (inside and is_right("", inside) ~= nil and last and not last.expected) then
        errors.fail("%s, line %d: expected one answer such as #? [D4|E5], after a command", path, number)
      elseif not marks:find "&" then
        last.expected, questions = inside, questions + 1
      end
    elseif line:find "^[^#]" then
      local id, command = line:match "^(%d*)%s*([^#]*)"
      commands[#commands + 1] = { line = number, id = math.tointeger(tonumber(id)), command = text.trim(command) }
    end
  end
  if questions == 0 then
    errors.fail("%s has no questions; each is a GTP command, and then a line such as #? [D4|E5]", path)
  end
  return { path = path, commands = commands, questions = questions }
end

---These start a position afresh.
local FRESH = { loadsgf = true, clear_board = true, boardsize = true }

---What golua's server does for an outside engine, which is then brought to the same position for any other command.
local SERVED = {}
for name in ("play undo komi fixed_handicap set_free_handicap genmove reg_genmove gg_genmove"):gmatch "%S+" do
  SERVED[name] = true
end

---What it does only for golua's agents. It has no other command here, since some would let a suite run a program.
local ANSWERED = options.merge(require "golua.gtp.gnugo", { final_score = true, final_status_list = true })

---@param session golua.GtpSession
---@return fun(command: string): boolean, string whether it was accepted, and the reply
local function asker_for(session)
  local serve, agent = new_server(session), session.players.black
  return function(command)
    local name, rest = command:lower():match "^%S*", command:match "^%S*(.*)"
    if name == "black" or name == "white" then
      name, command = "play", ("play %s%s"):format(name, rest)
    end
    local player, is_served = agent:present_player(), FRESH[name] or SERVED[name]
    if not is_served and agent.record and agent.record.kind == "engine" then
      ---@cast player golua.EnginePlayer
      player:synchronise(session.pos, session.rng)
      return player.connection:try(command)
    elseif not (is_served or ANSWERED[name] or type(player.commands) == "table" and player.commands[name]) then
      return false, "unknown command"
    end
    local reply = serve(command) or "="
    return reply:find "^=" ~= nil, text.trim(reply:sub(2))
  end
end

---@class golua.SuiteAnswer: golua.SuiteCommand
---@field answer string
---@field outcome "passed"|"failed"|"skipped"

---Asks each question. One is skipped if the agent does not know its command, or one that led to its position.
---@param read golua.Suite
---@param agent golua.Agent
---@param start golua.Position
---@param seed integer
---@param report fun(answered: golua.SuiteAnswer)
function suite.run(read, agent, start, seed, report)
  local session = new_session(agent, start, seed)
  local ask, unknown = asker_for(session), nil
  session.folder = files.folder_of(read.path)
  for _, one in ipairs(read.commands) do
    if FRESH[one.command:lower():match "^%S*"] then
      unknown = nil
    end
    local accepted, answer = false, unknown
    if not unknown then
      accepted, answer = ask(one.command)
    end
    if not accepted then
      answer = assert(answer):match "[^\n]*"
    end
    local is_known = accepted or not answer:find "^unknown command"
    if one.expected then
      local outcome = not is_known and "skipped" or accepted and is_right(answer, one.expected) and "passed" or "failed"
      report(options.merge(one, { answer = answer, outcome = outcome }))
    elseif not is_known then
      unknown = answer
    elseif not accepted then
      errors.fail("%s, line %d: '%s' failed: %s", read.path, one.line, one.command, text.printable(answer))
    end
  end
  agent:reset()
end

return suite
