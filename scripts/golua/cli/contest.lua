-- What `golua match` and `golua tournament` share: all but the form of their results.
local contests = require "golua.play.contest"
local flags = require "golua.cli.flags"
local json = require "golua.internal.json"
local messages = require "golua.cli.messages"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local pages = require "golua.play.page"
local stopping = require "golua.cli.stopping"
local text = require "golua.internal.text"
local words = require "golua.play.match.words"

---Says why games were forfeited: in a match each of the first few, and in a tournament each entrant's first.
---@param contest golua.HeldContest
---@param result table
local function warn_of_forfeits(contest, result)
  for i, note in ipairs(result.forfeit_notes or {}) do
    messages.say("golua: forfeit: " .. (i == 1 and note or note:match "[^\n]*"))
  end
  for _, entrant in ipairs(contest.kind == "tournament" and contest.state.entrants or {}) do
    local note = entrant.first_forfeit and entrant.first_forfeit.forfeit
    if note then
      messages.say("golua: forfeit: " .. (contest.folder and note:match "[^\n]*" or note))
    end
  end
end

---@param kind "match"|"tournament"
---@param operands string[]
---@param given table
---@param as_json boolean
local function run(kind, operands, given, as_json)
  local contest <close> = contests.open(kind, operands, given, true)
  for _, one in ipairs(contest.passed_over) do
    messages.warn(("%s is not entered: %s"):format(one.name, one.reason))
  end
  local progress, state = new_progress(true), contest.state
  progress:update("game", 0, contest.total)
  local interrupted, ok, problem, its_kind = stopping.gently(contest.play, contest, function()
    progress:update("game", state.done, contest.total, kind == "match" and function()
      return words.tally(state.matches[1].tally.result)
    end or nil)
    stopping.check()
  end, messages.warn)
  progress:finish()
  local result = contest:result()
  if result then
    warn_of_forfeits(contest, result)
    local shown = kind == "match" and words.match or words.tournament
    io.write(as_json and json.encode(result) .. "\n" or shown(result, contest.folder ~= nil))
  end
  if contest.folder and contest.finished then
    messages.say(("The page is %s/%s."):format(contest.folder, pages.REPORT))
  elseif contest.folder then
    local again = { "golua", kind }
    for _, operand in ipairs(operands) do
      again[#again + 1] = text.shell_operand(operand)
    end
    for _, name in ipairs { "game", "anchor" } do
      again[#again + 1] = given[name] and text.shell_flag("--" .. name, given[name])
    end
    messages.say(("To go on: %s %s"):format(table.concat(again, " "), text.shell_flag("--resume", contest.folder)))
  end
  stopping.finish(interrupted, ok, problem, its_kind, result and not contest.finished and "these are the games so far")
end

---@param kind "match"|"tournament"
---@param command table its `usage`, `about` and `operands`
---@return golua.Command
return function(kind, command)
  command.flags = options.merge(contests.options[kind], flags.json)
  function command.run(chosen, operands, given)
    given.json = nil
    run(kind, operands, given, chosen.json)
  end
  return command
end
