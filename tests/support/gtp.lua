-- A GTP server whose replies come whole, as if the next command were always waiting.
local new_server = require "golua.gtp.server"

return function(agent, start, seed)
  local sent
  local answer = new_server(agent, start, seed, {
    write = function(text)
      sent = sent .. text
      return true
    end,
    input_ready = function()
      return true
    end,
  })
  return function(line)
    sent = ""
    local rest, last = answer(line)
    return rest and sent .. rest, last
  end
end
