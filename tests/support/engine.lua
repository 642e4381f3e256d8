-- A GTP engine for tests. It passes, and has the one fault that its argument names.
local fault = arg[1]

local replies = { genmove = "= PASS", final_score = "= 0", final_status_list = "= " }
local faults = {
  refuses_play = { play = "? illegal move" },
  illegal = { genmove = "= B2" },
  off_board = { genmove = "= Z99" },
  rubbish = { genmove = "hello there" },
  no_final_score = { final_score = "? unknown command", final_status_list = "? unknown command" },
  cannot_score = { final_score = "? B+ would be a guess", final_status_list = "? too early" },
  plays = { genmove = "= " .. (arg[2] or "") },
  resigns = { genmove = "= resign" },
  claims = { final_status_list = "= " .. (arg[2] or "") },
  disputes = { final_status_list = "? unknown command", final_score = "= B+1" },
}

for line in io.lines() do
  local command = line:match "%S+"
  if command == "genmove" and fault == "silent" then
    os.execute "exec sleep 987"
  elseif command == "genmove" and fault == "exits" then
    io.stderr:write(("chatter\n"):rep(20000), "out of cheese\n")
    os.exit(3)
  elseif command == "genmove" and fault == "floods" then
    repeat
    until not io.write "===="
  elseif command == "clear_board" and fault == "logs" then
    assert(io.open(arg[2], "a")):write(tostring(replies), "\n"):close()
  end
  io.write("\r\n", (faults[fault] or {})[command] or replies[command] or "= ", "\r\n\r\n")
  io.flush()
end
