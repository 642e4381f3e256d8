-- What the commands that drive runs say alike.
local messages = { phases = { pretrain = "pre-training", evolve = "generation" } }

---@param message string
function messages.warn(message)
  io.stderr:write("golua: warning: ", message, "\n")
end

return messages
