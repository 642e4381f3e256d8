-- `golua test AGENT FILE.tst...`.
local agents = require "golua.agents"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local json = require "golua.internal.json"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local suite = require "golua.gtp.suite"
local text = require "golua.internal.text"

---@alias golua.SuiteTally { passed: integer, failed: integer, skipped: integer }

---@param name string
---@param tally golua.SuiteTally
local function show_tally(name, tally)
  local skipped = tally.skipped > 0 and ("; %d skipped, for commands that the agent lacks"):format(tally.skipped) or ""
  io.write(
    ("%s: %d of %d passed%s.\n"):format(text.printable(name), tally.passed, tally.passed + tally.failed, skipped)
  )
end

---@param path string
---@param one golua.SuiteAnswer
local function show_failure(path, one)
  local question = table.concat({ one.id or "", one.command }, one.id and " " or "")
  io.write(
    text.printable(("%s:%d: %s gave '%s', not [%s]"):format(path, one.line, question, one.answer, one.expected)),
    "\n"
  )
end

---@type golua.Command
return {
  usage = "AGENT FILE.tst...",
  about = "put the questions of GNU Go's test suites to an agent",
  operands = { 2, math.huge },
  flags = options.declare {
    game = { default = "go:scoring=territory,ko=simple", placeholder = " GAME", help = "for records without rules" },
    seed = { default = 1, type = "integer", help = "fixes the agent's choices" },
    json = { default = false, help = "write one JSON object" },
  },
  run = function(chosen, operands)
    local agent, start, suites = agents.new(operands[1]), game.new(chosen.game), {}
    for i = 2, #operands do
      suites[i - 1] = suite.read(operands[i])
    end
    local total = { passed = 0, failed = 0, skipped = 0, questions = {} }
    for _, read in ipairs(suites) do
      local tally, first, progress = { passed = 0, failed = 0, skipped = 0 }, #total.questions + 1, new_progress(true)
      local ok, problem, kind = errors.catch(suite.run, read, agent, start, chosen.seed, function(one)
        tally[one.outcome], total[one.outcome] = tally[one.outcome] + 1, total[one.outcome] + 1
        table.insert(total.questions, options.merge(one, { file = read.path }))
        progress:update(read.path .. ": question", #total.questions - first + 1, read.questions)
      end)
      progress:finish()
      for i = first, chosen.json and 0 or #total.questions do
        if total.questions[i].outcome == "failed" then
          show_failure(read.path, total.questions[i])
        end
      end
      errors.unwrap(ok, problem, kind)
      if not chosen.json then
        show_tally(read.path, tally)
      end
    end
    if chosen.json then
      io.write(json.encode(total), "\n")
    elseif suites[2] then
      show_tally("In all", total)
    end
  end,
}
