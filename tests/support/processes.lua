-- Checks on the processes that a test has started. Each such process leaves a file pid-NUMBER in the scratch folder,
-- and no other process is ever looked at.
local processes = {}

function processes.count(scratch)
  return tonumber(scratch:ok("find . -maxdepth 1 -name 'pid-*' | wc -l").out)
end

local WAIT_FOR_ALL = [[
  for try in $(seq 200); do
    running=
    for file in pid-*; do
      if grep -qs '^State:.[^Z]' /proc/${file#pid-}/status; then running="$running ${file#pid-}"; fi
    done
    if [ -z "$running" ]; then exit 0; fi
    sleep 0.05
  done
  echo "still running:$running" >&2
  exit 1]]

-- Asserts that at least `least` processes left a file, and that all of them end within ten seconds.
function processes.assert_ended(scratch, least)
  local count = processes.count(scratch)
  assert(count >= least, ("only %d of %d processes started"):format(count, least))
  scratch:ok(WAIT_FOR_ALL)
end

return processes
