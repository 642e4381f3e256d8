-- `golua play [AGENT]`: a game at the terminal.
local agents = require "golua.agent"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local count = require "golua.cli.counting"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local first_moves = require "golua.cli.moves"
local game = require "golua.game"
local golua = require "golua"
local input = require "golua.cli.input"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

local INSTRUCTIONS = [[
Take turns to place stones. A chain with no empty point beside it is captured, and whoever holds
more of the board at the end wins. Two passes in a row end the game.

  E5           play there           hint         ask your opponent what it would play
  pass         play nothing         undo         take back your last move
  resign       give up              save [FILE]  write the game as SGF
  stop         save and leave       help         show this again

`golua play --help` shows how to choose your colour, a handicap or the board's size.
]]

local OTHER_INSTRUCTIONS = [[
Type one of the moves listed, or hint, undo, resign, stop or help.
]]

local HUMAN = "You"

---@param pos golua.Position
---@return string
local function instructions_for(pos)
  local about = game.kind_of(pos).about
  return pos:game() == "go" and INSTRUCTIONS
    or (about ~= "" and text.capitalise(about) .. ".\n" or "") .. OTHER_INSTRUCTIONS
end

---@class golua.Sitting
---@field pos golua.Position
---@field agent golua.Agent
---@field colour golua.Colour the user's
---@field rng golua.Rng
---@field path? string where the game has been saved
---@field result? string
---@field stopped? boolean
local Sitting = {}
Sitting.__index = Sitting

---SGF is for Go, so any other game is kept as the command that brings it back.
function Sitting:show_record()
  local moves, word = table.concat(self.pos:history(), " "), text.shell_word
  local again = ("golua play %s --game %s --colour %s"):format(
    word(self.agent.name),
    word(self.pos:spec()),
    self.colour
  )
  print(self.result and "The moves were: " .. moves or ("To go on: %s --moves %s"):format(again, word(moves)))
end

---Saves the game. The only file it ever replaces is the one it has already saved this game in.
---@param path? string
function Sitting:save(path)
  if self.pos:game() ~= "go" then
    return self:show_record()
  end
  local names = { [self.colour] = HUMAN, [golua.opponent(self.colour)] = self.agent.name }
  local record = golua.sgf.record(self.pos, options.merge(names, { result = self.result, date = os.date "%Y-%m-%d" }))
  local bytes = golua.sgf.format(record)
  if self.path and (path or self.path) == self.path then
    files.write(self.path, bytes)
  elseif path then
    local created = files.check("write", core.create_file(path, bytes))
    self.path = created and path or errors.fail("%s is there already; choose another name", path)
  else
    local stem, tries = os.date "golua-%Y%m%d-%H%M%S", 0
    repeat
      tries = tries + 1
      path = ("%s%s.sgf"):format(stem, tries > 1 and "-" .. tries or "")
    until files.check("write", core.create_file(path, bytes))
    self.path = path
  end
  local again = ("golua play %s --resume %s"):format(text.shell_word(self.agent.name), text.shell_word(self.path))
  print(self.result and ("Saved as %s."):format(self.path) or ("Saved as %s. To go on: %s"):format(self.path, again))
end

function Sitting:undo()
  local _, colours = self.pos:history()
  for i = #colours, 1, -1 do
    if colours[i] == self.colour then
      for _ = i, #colours do
        self.pos:undo()
      end
      self.agent:reset()
      return print(self.pos)
    end
  end
  print "You have no move to take back."
end

---@param loser golua.Colour
function Sitting:resign(loser)
  local words = loser == self.colour and "you resigned" or "you win"
  self.result = self.pos:game() ~= "go" and words or loser == "black" and "W+R" or "B+R"
end

local COMMANDS = { save = Sitting.save, undo = Sitting.undo }

---@param sitting golua.Sitting
function COMMANDS.hint(sitting)
  print(golua.heatmap(sitting.agent, sitting.pos, input.coloured()))
  print(("Hint: %s"):format(sitting.agent:move(sitting.pos, sitting.rng:branch "hint")))
end

---@param sitting golua.Sitting
function COMMANDS.resign(sitting)
  sitting:resign(sitting.colour)
end

---@param sitting golua.Sitting
function COMMANDS.stop(sitting)
  sitting.stopped = true
end
COMMANDS.quit = COMMANDS.stop

---@param sitting golua.Sitting
function COMMANDS.help(sitting)
  print(instructions_for(sitting.pos))
end

---@param line string
function Sitting:obey(line)
  local word, rest = line:match "^%s*(%S*)%s*(.-)%s*$"
  if COMMANDS[word:lower()] and not self.pos:copy():play(word) then
    local ok, problem = pcall(COMMANDS[word:lower()], self, rest ~= "" and rest or nil)
    if core.interrupted() then
      error(problem, 0)
    elseif not ok then
      print(problem)
    end
  elseif word ~= "" then
    local played, why = self.pos:play(text.printable(word .. rest))
    if not played then
      print(("Illegal move. %s. Try again, or type help."):format(why))
    end
  end
end

function Sitting:reply()
  local move = self.agent:move(self.pos, self.rng)
  if move == "resign" then
    self:resign(self.pos:to_play())
    return print(self.agent.name .. " resigns.")
  end
  self.pos:play(move)
  move = self.pos:history(1)[1]
  print(("%s\n%s %s."):format(self.pos, self.agent.name, move == "pass" and "passes" or "plays " .. move))
end

function Sitting:play()
  local read, go = input.reader(), self.pos:game() == "go"
  while not (self.result or self.stopped) do
    if self.pos:over() and not go then
      local winner = self.pos:winner()
      self.result = not winner and "a draw" or winner == self.colour and "you win" or self.agent.name .. " wins"
    elseif self.pos:over() then
      local answer = count(self.pos, read)
      if COMMANDS[answer] then
        self:obey(answer)
      else
        self.result = answer
      end
    elseif self.pos:to_play() == self.colour then
      if not go then
        print(text.wrap("Moves: " .. table.concat(self.pos:moves(), " "), ""))
      end
      local line = read "Your move: "
      self.stopped = not line
      self:obey(line or "")
    else
      self:reply()
    end
  end
end

---@param chosen table
---@param agent? golua.Agent
---@return golua.Position
---@return golua.Colour? the user's side in a resumed game
local function first_position(chosen, agent)
  local rules = { size = chosen.size, komi = chosen.komi, handicap = chosen.handicap }
  if not chosen.resume then
    if not (chosen.komi or chosen.game) and (chosen.handicap or 0) > 0 then
      rules.komi = 0.5
    end
    return golua.game(chosen.game or agents.default_game { agent }, rules)
  elseif chosen.game or next(rules) then
    errors.misuse "a resumed game keeps its own board, komi and handicap"
  end
  local pos, record = golua.sgf.position(chosen.resume)
  return pos, record.black == HUMAN and "black" or record.white == HUMAN and "white" or pos:to_play()
end

---@type golua.Command
return {
  usage = "[AGENT]",
  about = "play a game yourself",
  words = { 0, 1 },
  flags = options.declare {
    colour = { type = "string", choices = { "black", "white" }, help = "your side, by default black" },
    handicap = { type = "integer", help = "stones for Black; komi is then 0.5" },
    size = { type = "integer", help = "points along a side, by default 9" },
    komi = { type = "number", help = "points given to White, by default 7.5" },
    game = { type = "string", placeholder = " GAME", help = "such as go:scoring=territory or kolibrat" },
    moves = first_moves.flags.moves,
    resume = { type = "string", placeholder = " FILE", help = "go on from the end of an SGF file" },
    seed = { type = "integer", help = "fixes the agent's choices; by default a new one" },
  },
  run = function(chosen, words)
    local agent = words[1] and agents.new(words[1])
    local pos, side = first_position(chosen, agent)
    first_moves.play(pos, chosen)
    agent = agent or agents.new(agents.default_for(pos))
    base.admit(agent, pos)
    local colour, rng = chosen.colour or side or "black", golua.rng(chosen.seed or core.entropy())
    local sitting = setmetatable({ pos = pos, agent = agent, colour = colour, rng = rng }, Sitting)
    print(("%s\nYou are %s, against %s.\n%s"):format(instructions_for(pos), text.capitalise(colour), agent.name, pos))
    local before = table.concat(pos:history(), " ")
    local ok, problem = pcall(sitting.play, sitting)
    io.write(ok and "" or "\n")
    if sitting.result then
      print("Result: " .. sitting.result)
    end
    if sitting.result or table.concat(pos:history(), " ") ~= before then
      sitting:save()
    end
    if not ok then
      error(problem, 0)
    end
  end,
}
