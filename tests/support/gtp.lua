-- A GTP server whose replies come whole, as if the next command were always waiting.
local new_server = require "golua.gtp.server"
local new_session = require "golua.gtp.session"

return function(agent, start, seed)
  local sent
  local answer = new_server(new_session(agent, start, seed), {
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
