-- Text for people: results on standard output, and messages on standard error.
-- Either may hold users' text, which must not be able to command the terminal.
local text = require "golua.internal.text"

local messages = { phases = { pretrain = "pre-training", evolve = "generation" } }

---@param lines string with its last line feed
function messages.show(lines)
  io.write(text.printable_lines(lines))
end

---A message comes after any results that were written before it.
---@param message string
function messages.say(message)
  io.stdout:flush()
  io.stderr:write(text.printable_lines(message), "\n")
end

---@param message string
function messages.warn(message)
  messages.say("golua: warning: " .. message)
end

return messages
