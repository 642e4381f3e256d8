-- Every line gets a well-formed reply, or none.
local golua = require "golua"
local judge = require "tests.fuzz.judge"
local new_server = require "tests.support.gtp"

-- An input may choose a search that takes hours, so searches just play at random here.
local core = require "golua.internal.core"
local real_search = core.search
function core.search(pos, rng, _, _, _, report)
  return real_search(pos, rng, { kind = "random" }, nil, nil, report)
end

local PLAYER = golua.agent "random"

return {
  words = new_server(PLAYER, golua.game "go", 1) "list_commands":gsub("%S*sgf", "")
    .. " black white pass resign dead alive seki canadian byoyomi absolute none kolibrat tictactoe clobber connect4"
    .. " mcts alphabeta novice size komi depth true 1e999 nan 9223372036854775807"
    .. " interval maxmoves minmoves ownership rootInfo avoid allow A1,B2 japanese chinese",
  seeds = function()
    return {
      "1 boardsize 5\nclear_board\nkomi 6.5\nplay b C3\ngenmove w\nundo\nshowboard\nfinal_score\n",
      "boardsize 7\nfixed_handicap 2\ntime_settings 60 5 1\ntime_left b 10 0\nreg_genmove w # why\n",
      "boardsize 2\nlz-analyze b 10 avoid b A1,B2 1\nkata-analyze interval 5 maxmoves 2 ownership true\n",
      "boardsize 3\nset_free_handicap A1 B2\nplay w pass\nfinal_status_list dead\nknown_command name\nquit\n",
    }
  end,
  read = function(bytes)
    local answer, lines = new_server(PLAYER, golua.game "go:size=5", 1), 0
    for line in bytes:gmatch "[^\n]+" do
      lines = lines + 1
      local reply = lines <= 12 and not judge.reaches_out(line) and answer(line)
      if reply then
        assert(reply:find "^[=?]%d*[ \n]" and reply:find("\n\n", 1, true) == #reply - 1, reply)
        judge.message(reply)
      end
    end
  end,
}
