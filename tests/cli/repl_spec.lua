local support = require "tests.support"
local says = support.says

describe("the REPL", function()
  it("works through a pipe: values, continued lines, locals, errors and help", function()
    local scratch <close> = support.scratch()
    scratch:write("in", table.concat({
      "local pos = golua.game 'go:size=2'",
      "pos:play 'A1'",
      "pos",
      "function twice(x)",
      "  return 2 * x",
      "end",
      "twice(2) +",
      "1, nil",
      "error 'oops'",
      "x y z",
      "t = { 1.5, 'a', key = { true }, ['b c'] = 1 / 3 } t.self = t",
      "t",
      "help(pos.ladders)",
    }, "\r\n"))
    local result = scratch:ok "$G <in"
    assert.matches("^true\n   A B\n 2 . . 2\n 1%(X%). 1\n.-to play\n5\tnil\n", result.out)
    says(result.out, '{ 1.5, "a", ["b c"] = 0.333333, key = { true }, self = {...} }\npos:ladders(')
    assert.matches("^stdin:1: oops\nstdin:1: [^\n]+\n$", result.err)
  end)

  it("edits, recalls and completes on a terminal, and survives Ctrl-C", function()
    local scratch <close> = support.scratch()
    scratch:write("drive", [[
      t() { tmux -S socket "$@"; }
      trap 't capture-pane -p -S -200; t kill-server' EXIT
      see() { for _ in $(seq 500); do t capture-pane -p | grep -qx -- "$1" && return; sleep 0.02; done; exit 1; }
      t -f /dev/null new-session -d -x 100 -y 50 "GOLUA_HISTORY=history $G"
      see '>'
      t send-keys 'pos = golua.gam' Tab ' "go"' Enter '#pos:mov' Tab Tab
      see 'move_count move_features moves'
      t send-keys 's()' Enter
      see 82
      t send-keys Up C-a '1000 + ' Enter
      see 1082
      t send-keys 'half a line' C-c
      see interrupted
      t send-keys 'print "spin" while true do pcall(coroutine.wrap(function() while true do end end)) end' Enter
      see spin
      t send-keys C-c
      until [ "$(t capture-pane -p | grep -cx interrupted)" = 2 ]; do sleep 0.02; done
      t send-keys 'print "play" golua.match("novice", "random", { games = 10000000 })' Enter
      see play
      t send-keys C-c
      until [ "$(t capture-pane -p | grep -cx interrupted)" = 3 ]; do sleep 0.02; done
      t send-keys 'pos:size() * 111' Enter
      see 999
    ]])
    local result = scratch:shell "bash drive"
    assert(result.status == 0, result.out .. result.err)
    says(scratch:read "history", "pos:size()")
  end)
end)
