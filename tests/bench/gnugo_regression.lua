-- golua tests/bench/gnugo_regression.lua [--agent NETWORK] FOLDER FILE.tst...
-- Answers the questions about counting, and about life and death, in some of GNU Go's regression tests. FOLDER is the
-- `regression` folder of its source. Games that name no rules are counted by territory, as GNU Go counts them.
-- With --agent, the dead stones are those that the network claims.
local core = require "golua.internal.core"
local count = require "golua.games.go.count"
local golua = require "golua"
local new_server = require "golua.gtp.server"

local network = arg[1] == "--agent" and table.remove(arg, 1) and golua.agent(table.remove(arg, 1))
local folder = table.remove(arg, 1)

-- An expected answer is a regular expression, of which these tests use only groups, choices and `.*`.
local function matches(answer, expected)
  local before, choices, after = expected:match "^([^(]*)(%b())(.*)$"
  if not before then
    before, choices, after = "", "(" .. expected .. ")", ""
    if not expected:find "|" then
      return answer:find("^" .. expected:gsub("\\(.)", "%%%1") .. "$") ~= nil
    end
  end
  local depth, from = 0, 2
  for at, mark in choices:gmatch "()([()|])" do
    depth = depth + (mark == "(" and 1 or mark == ")" and -1 or 0)
    if depth == 0 or (depth == 1 and mark == "|") then
      if matches(answer, before .. choices:sub(from, at - 1) .. after) then
        return true
      end
      from = at + 1
    end
  end
  return false
end

local ANSWERS = {}

function ANSWERS.dragon_status(life)
  return life.kill and ("critical %s %s"):format(life.kill, life.live) or life.status
end

function ANSWERS.owl_attack(life)
  return life.status == "alive" and "0" or "1 " .. (life.kill or "PASS")
end

function ANSWERS.owl_defend(life)
  return life.status == "dead" and "0" or "1 " .. (life.live or "PASS")
end

-- GNU Go names a move even for a group that needs none, so any move is taken for that.
local function is_right(answer, expected)
  local negated, pattern = expected:match "^(!?)(.*)$"
  local right = matches(answer, pattern) or (answer == "1 PASS" and pattern:find "^%(?1" ~= nil)
  return right ~= (negated == "!")
end

for _, name in ipairs(arg) do
  local ask = new_server(golua.agent "random", golua.game "go:scoring=territory", 1)
  local asked, right, winners, slowest, answer, known = 0, 0, 0, 0, nil, {}
  for line in io.lines(folder .. "/" .. name) do
    local command, point = line:match "^%d+ ([%w_]+) *(%w*)"
    local expected, began = line:match "^#%? %[(.*)%]", core.wall_seconds()
    if line:find "^loadsgf" or line:find "^play" then
      ask((line:gsub("^loadsgf ", "%0" .. folder .. "/")))
      known = {}
    elseif command == "final_score" and network then
      local pos = golua.sgf.parse(ask "printsgf")[1]:position()
      answer = count(pos, core.claim_dead(pos, network.evaluator(), "black"))
    elseif command == "final_score" then
      answer = ask(command):match "%S+%s*$":match "%S+"
    elseif ANSWERS[command] then
      local pos = golua.sgf.parse(ask "printsgf")[1]:position()
      known[point] = known[point] or pos:life(point)
      answer = ANSWERS[command](known[point])
    elseif expected and answer then
      asked, right = asked + 1, right + (is_right(answer, expected) and 1 or 0)
      winners = winners + (expected:find(answer:sub(1, 1) .. "\\+", 1, true) and 1 or 0)
      answer = nil
    end
    slowest = math.max(slowest, core.wall_seconds() - began)
  end
  local counted = winners > 0 and (", and the right winner in %d"):format(winners) or ""
  print(("%s: %d of %d right%s; the slowest took %.2f s"):format(name, right, asked, counted, slowest))
end
