-- `golua play [AGENT]`: a game at the terminal.
local agents = require "golua.agents"
local base = require "golua.agents.base"
local core = require "golua.internal.core"
local counting_phase = require "golua.cli.counting"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local first_moves = require "golua.cli.moves"
local game = require "golua.games"
local heatmap = require "golua.play.heatmap"
local input = require "golua.cli.input"
local options = require "golua.internal.options"
local sgf = require "golua.games.go.sgf"
local text = require "golua.internal.text"

---For a game that has no instructions of its own.
local INSTRUCTIONS = [[
Type one of the moves listed, or hint, undo, resign, stop or help.
]]

local HUMAN = "You"

---@param pos golua.Position
---@return string
local function instructions_for(pos)
  local kind = game.kind_of(pos)
  if kind.instructions then
    return kind.instructions
  elseif kind.about ~= "" then
    return text.capitalise(kind.about) .. ".\n" .. INSTRUCTIONS
  end
  return INSTRUCTIONS
end

---A game between the user and an agent.
---@class golua.HumanGame
---@field kind golua.GameKind
---@field pos golua.Position
---@field agent golua.Agent
---@field colour golua.Colour the user's
---@field rng golua.Rng
---@field path? string where the game has been saved
---@field result? string
---@field stopped? boolean
local HumanGame = {}
HumanGame.__index = HumanGame

---A game that cannot be written as SGF is shown as its moves, or as the command that resumes it.
function HumanGame:show_moves()
  local moves, quote = table.concat(self.pos:history(), " "), text.shell_word
  if self.result then
    print("The moves were: " .. moves)
  else
    local command = "golua play %s --game %s --colour %s --moves %s"
    print("To go on: " .. command:format(quote(self.agent.name), quote(self.pos:spec()), self.colour, quote(moves)))
  end
end

---Writes a new file that is named for the time.
---@param bytes string
---@return string path
local function create_dated_file(bytes)
  local stem = os.date "golua-%Y%m%d-%H%M%S"
  local path, tries = stem .. ".sgf", 1
  while not files.check("write", core.create_file(path, bytes)) do
    tries = tries + 1
    path = ("%s-%d.sgf"):format(stem, tries)
  end
  return path
end

---@return string
function HumanGame:sgf()
  return self.kind.to_sgf(self.pos, {
    [self.colour] = HUMAN,
    [game.opponent(self.colour)] = self.agent.name,
    result = self.result,
    date = os.date "%Y-%m-%d" --[[@as string]],
  })
end

---Saves the game. No file is ever replaced, except the one that this game has already been saved in.
---@param path? string
function HumanGame:save(path)
  if not self.kind.to_sgf then
    return self:show_moves()
  end
  local bytes = self:sgf()
  path = path or self.path
  if not path then
    path = create_dated_file(bytes)
  elseif path == self.path then
    files.write(path, bytes)
  elseif not files.check("write", core.create_file(path, bytes)) then
    errors.fail("%s is there already; choose another name", path)
  end
  self.path = path
  local resume = ("golua play %s --resume %s"):format(text.shell_word(self.agent.name), text.shell_word(path))
  print(self.result and ("Saved as %s."):format(path) or ("Saved as %s. To go on: %s"):format(path, resume))
end

---Saves the game as the player leaves it. If no file can be written, the record is shown, so that it is not lost.
---@param resumed boolean a resumed game may have stones and turns that its moves do not show
function HumanGame:save_or_show(resumed)
  local saved, problem, kind = errors.catch(self.save, self)
  if saved then
    return
  end
  print("The game could not be saved. To keep it, copy this into an .sgf file:\n" .. self:sgf())
  if not resumed then
    self:show_moves()
  end
  errors.raise(kind, problem)
end

function HumanGame:undo()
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
function HumanGame:resign(loser)
  if self.kind.to_sgf then -- the result goes into the record, so it is in SGF's notation
    self.result = loser == "black" and "W+R" or "B+R"
  else
    self.result = loser == self.colour and "you resigned" or "you win"
  end
end

local COMMANDS = { save = HumanGame.save, undo = HumanGame.undo }

---@param human_game golua.HumanGame
function COMMANDS.hint(human_game)
  print(heatmap.draw(human_game.agent, human_game.pos, input.coloured()))
  print(("Hint: %s"):format(human_game.agent:move(human_game.pos, human_game.rng:branch "hint")))
end

---@param human_game golua.HumanGame
function COMMANDS.resign(human_game)
  human_game:resign(human_game.colour)
end

---@param human_game golua.HumanGame
function COMMANDS.stop(human_game)
  human_game.stopped = true
end
COMMANDS.quit = COMMANDS.stop

---@param human_game golua.HumanGame
function COMMANDS.help(human_game)
  print(instructions_for(human_game.pos))
end

---Carries out a command, or plays a move. A word that could be either is a move.
---@param line string
function HumanGame:execute(line)
  local word, rest = line:match "^%s*(%S*)%s*(.-)%s*$"
  if COMMANDS[word:lower()] and not self.pos:copy():play(word) then
    local argument = rest ~= "" and rest or nil
    local ok, problem = errors.catch(COMMANDS[word:lower()], self, argument)
    if core.interrupted() then
      errors.interrupt()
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

function HumanGame:play_agent_move()
  local move = self.agent:move(self.pos, self.rng)
  if move == "resign" then
    self:resign(self.pos:to_play())
    return print(self.agent.name .. " resigns.")
  end
  self.pos:play(move)
  move = self.pos:history(1)[1]
  print(("%s\n%s %s."):format(self.pos, self.agent.name, move == "pass" and "passes" or "plays " .. move))
end

---Finds the result of a game that is over. In a counting phase the user may take back a move or stop instead.
---@param read fun(prompt: string): string?
function HumanGame:finish(read)
  if self.kind.count then
    local answer = counting_phase(self.pos, read)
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

function HumanGame:play()
  local read = input.reader()
  while not (self.result or self.stopped) do
    if self.pos:over() then
      self:finish(read)
    elseif self.pos:to_play() == self.colour then
      if not self.kind.instructions then
        print(text.wrap("Moves: " .. table.concat(self.pos:moves(), " "), ""))
      end
      local line = read "Your move: "
      self.stopped = not line
      self:execute(line or "")
    else
      self:play_agent_move()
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
    return game.new(chosen.game or agents.default_game { agent }, rules)
  elseif chosen.game or next(rules) then
    errors.misuse "a resumed game keeps its own board, komi and handicap"
  end
  local pos, record = sgf.position(chosen.resume)
  if record.black == HUMAN then
    return pos, "black"
  elseif record.white == HUMAN then
    return pos, "white"
  end
  return pos, pos:to_play()
end

---@type golua.Command
return {
  usage = "[AGENT]",
  about = "play a game yourself",
  operands = { 0, 1 },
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
  run = function(chosen, operands)
    local agent = operands[1] and agents.new(operands[1])
    local pos, side = first_position(chosen, agent)
    first_moves.play(pos, chosen)
    agent = agent or agents.new(agents.default_for(pos))
    base.admit(agent, pos)
    local colour, rng = chosen.colour or side or "black", core.rng(chosen.seed or core.entropy())
    local human_game = { kind = game.kind_of(pos), pos = pos, agent = agent, colour = colour, rng = rng }
    setmetatable(human_game, HumanGame)
    print(("%s\nYou are %s, against %s.\n%s"):format(instructions_for(pos), text.capitalise(colour), agent.name, pos))
    local before = table.concat(pos:history(), " ")
    local ok, problem, error_kind = errors.catch(human_game.play, human_game)
    if not ok then
      io.write "\n"
    end
    if human_game.result then
      print("Result: " .. human_game.result)
    end
    if human_game.result or table.concat(pos:history(), " ") ~= before then
      human_game:save_or_show(chosen.resume ~= nil)
    end
    if not ok then
      errors.raise(error_kind, problem)
    end
  end,
}
