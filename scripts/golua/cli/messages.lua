-- The messages that experiments and studies share.
local messages = { phases = { pretrain = "pre-training", evolve = "generation" } }

---@param message string
function messages.warn(message)
  io.stderr:write("golua: warning: ", message, "\n")
end

return messages
