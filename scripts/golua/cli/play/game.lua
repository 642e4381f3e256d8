-- A game between the user and an agent: its commands and its turns.
local analysis = require "golua.play.analysis"
local core = require "golua.internal.core"
local counting_phase = require "golua.cli.play.counting"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local heatmap = require "golua.play.heatmap"
local hint = require "golua.cli.play.hint"
local input = require "golua.cli.input"
local saving = require "golua.cli.play.saving"
local text = require "golua.internal.text"

---For a game that has no instructions of its own.
local INSTRUCTIONS = [[
Type one of the moves listed, or hint, undo, resign, stop or help.
]]

---The judge's usual visits are divided by these, for the score after each move and for the score on request.
local GLANCE, LOOK = 25, 2

---A game between the user and an agent.
---@class golua.HumanGame
---@field kind golua.GameKind
---@field pos golua.Position
---@field agent golua.Agent
---@field colour golua.Colour the user's
---@field rng golua.Rng
---@field screen golua.Screen
---@field first_moves string those that it began with
---@field judge? golua.Judge of a game that golua has a model for
---@field glance_failed? boolean so the judge is now asked only on request
---@field path? string where the game has been saved
---@field draft? string where it is kept meanwhile, until it is saved
---@field result? string
---@field stopped? boolean
local HumanGame = {}
HumanGame.__index = HumanGame

---@param divisor integer
---@return golua.Analysis
function HumanGame:analyse(divisor)
  return self.judge.analyse(self.pos, { visits = self.judge.visits // divisor })
end

---Does something whose failure need not end the game.
---@param action function
---@param argument? string
---@return boolean done
function HumanGame:attempt(action, argument)
  local ok, problem = errors.catch(action, self, argument)
  if core.interrupted() then
    errors.interrupt()
  elseif not ok then
    self.screen:say(problem)
  end
  return ok
end

function HumanGame:glance()
  local found = self:analyse(GLANCE)
  local lead = found.score and ("The score so far is about %s."):format(analysis.lead(found.score))
  self.screen:say(lead or analysis.verdict(found))
end

function HumanGame:undo()
  local _, colours = self.pos:history()
  for i = #colours, 1, -1 do
    if colours[i] == self.colour then
      self.pos:undo(#colours - i + 1)
      self.agent:reset()
      return self.screen:board()
    end
  end
  self.screen:say "You have no move to take back."
end

---The side to play resigns.
function HumanGame:resign()
  local loser = self.pos:to_play()
  if self.kind.to_sgf then -- the result goes into the record, so it is in SGF's notation
    self.result = loser == "black" and "W+R" or "B+R"
  else
    self.result = loser == self.colour and "you resigned" or "you win"
  end
end

function HumanGame:hint()
  if self.kind.reasons then
    return self.screen:say(hint(self.judge, self.pos))
  end
  self.screen:draw(heatmap.draw(self.agent, self.pos, input.coloured()))
  self.screen:say(("Hint: %s"):format(self.agent:move(self.pos, self.rng:branch "hint")))
end

function HumanGame:score()
  if not self.judge then
    return self.screen:say(("Black has %g, and White has %g."):format(self.pos:score()))
  end
  local found = self:analyse(LOOK)
  self.screen:draw(analysis.draw(found) .. "\n" .. analysis.verdict(found))
end

function HumanGame:stop()
  self.stopped = true
end

function HumanGame:help()
  local about = self.kind.about ~= "" and text.capitalise(self.kind.about) .. ".\n" or ""
  self.screen:say(self.kind.instructions or about .. INSTRUCTIONS)
end

local COMMANDS = { save = saving.save, quit = HumanGame.stop }
for _, name in ipairs { "undo", "resign", "hint", "score", "stop", "help" } do
  COMMANDS[name] = HumanGame[name]
end

---Carries out a command, or plays a move. A word that could be either is a move.
---@param line string
function HumanGame:execute(line)
  local word, rest = line:match "^%s*(%S*)%s*(.-)%s*$"
  if COMMANDS[word:lower()] and not self.pos:copy():play(word) then
    self:attempt(COMMANDS[word:lower()], rest ~= "" and rest or nil)
  elseif word ~= "" then
    local played, why = self.pos:play(text.printable(word .. rest))
    if not played then
      self.screen:say(("Illegal move. %s. Try again, or type help."):format(why))
    end
  end
end

function HumanGame:play_agent_move()
  local move = self.agent:move(self.pos, self.rng)
  if move == "resign" then
    self:resign()
    return self.screen:say(self.agent.name .. " resigns.")
  end
  self.pos:play(move)
  move = self.pos:history(1)[1]
  self.screen:board()
  self.screen:say(("%s %s."):format(self.agent.name, move == "pass" and "passes" or "plays " .. move))
  if self.judge and not (self.pos:over() or self.glance_failed) then
    self.glance_failed = not self:attempt(self.glance)
  end
end

---Finds the result of a game that is over. In a counting phase the user may take back a move or stop instead.
function HumanGame:finish()
  if self.kind.count then
    local answer = counting_phase(self.pos, self.screen)
    if COMMANDS[answer] then
      self:execute(answer)
    else
      self.result = answer
    end
  elseif not self.pos:winner() then
    self.result = "a draw"
  elseif self.pos:winner() == self.colour then
    self.result = "you win"
  else
    self.result = self.agent.name .. " wins"
  end
end

---@return boolean
function HumanGame:has_moved()
  return table.concat(self.pos:history(), " ") ~= self.first_moves
end

function HumanGame:play()
  self:help()
  self.screen:say(("You are %s, against %s."):format(text.capitalise(self.colour), self.agent.name))
  if self.judge and self.judge.name ~= self.kind.model then
    self.screen:say(("Hints and scores are by %s."):format(self.judge.name))
  end
  self.screen:board()
  while not (self.result or self.stopped) do
    if self.draft or self:has_moved() then
      saving.keep_draft(self)
    end
    if self.pos:over() then
      self:finish()
    elseif self.pos:to_play() == self.colour then
      if not self.kind.instructions then
        self.screen:say(text.wrap("Moves: " .. table.concat(self.pos:moves(), " "), ""))
      end
      local line = self.screen:read "Your move: "
      self.stopped = not line
      self:execute(line or "")
    else
      self:play_agent_move()
    end
  end
end

---@param fields table its pos, agent, judge, colour, rng and screen
---@return golua.HumanGame
return function(fields)
  fields.kind, fields.first_moves = game.kind_of(fields.pos), table.concat(fields.pos:history(), " ")
  return setmetatable(fields, HumanGame)
end
