-- Saving a game of `golua play`. A draft is written after every move, so that no way of stopping can lose the game.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local game = require "golua.games"
local text = require "golua.internal.text"

local saving = { HUMAN = "You" }

---@param self golua.HumanGame
---@return string
local function resume_by_moves(self)
  local words = { "golua play", text.shell_operand(self.agent.name), text.shell_flag("--game", self.pos:spec()) }
  local moves = text.shell_flag("--moves", table.concat(self.pos:history(), " "))
  return ("%s --colour %s %s"):format(table.concat(words, " "), self.colour, moves)
end

---@param self golua.HumanGame
local function show_moves(self)
  if self.result then
    self.screen:say("The moves were: " .. table.concat(self.pos:history(), " "))
  else
    self.screen:say("To go on: " .. resume_by_moves(self))
  end
end

---The game as SGF, or if it cannot be that, as the command that resumes it.
---@param self golua.HumanGame
---@return string
local function contents(self)
  if not self.kind.to_sgf then
    return resume_by_moves(self) .. "\n"
  end
  return self.kind.to_sgf(self.pos, {
    [self.colour] = saving.HUMAN,
    [game.opponent(self.colour)] = self.agent.name,
    result = self.result,
    date = os.date "%Y-%m-%d" --[[@as string]],
  })
end

---Writes the draft, which at first is a new file that is named for the time.
---@param self golua.HumanGame
local function write_draft(self)
  if self.draft then
    return files.write(self.draft, contents(self))
  end
  local stem, extension = os.date "golua-%Y%m%d-%H%M%S", self.kind.to_sgf and "sgf" or "txt"
  local path, tries = ("%s.%s"):format(stem, extension), 1
  while not files.check("write", core.create_file(path, contents(self))) do
    tries = tries + 1
    path = ("%s-%d.%s"):format(stem, tries, extension)
  end
  self.draft = path
end

---A failure to write is reported when the game is saved, and does not stop the play.
---@param self golua.HumanGame
function saving.keep_draft(self)
  errors.try(write_draft, self)
end

---@param self golua.HumanGame
function saving.drop_draft(self)
  if self.draft and self.draft ~= self.path then
    os.remove(self.draft)
    self.draft = nil
  end
end

---Saves the game. No file is ever replaced, except the one that this game has already been saved in.
---@param self golua.HumanGame
---@param path? string
function saving.save(self, path)
  if not self.kind.to_sgf then
    return show_moves(self)
  elseif not path or path == self.path then
    write_draft(self)
  elseif files.check("write", core.create_file(path, contents(self))) then
    saving.drop_draft(self)
    self.draft = path
  else
    errors.fail("%s is there already; choose another name", path)
  end
  self.path = self.draft
  local resume = "golua play " .. text.shell_operand(self.agent.name) .. " " .. text.shell_flag("--resume", self.path)
  self.screen:say(("Saved as %s."):format(self.path) .. (self.result and "" or " To go on: " .. resume))
end

---Saves the game as the player leaves it. If no file can be written, the record is shown, so that it is not lost.
---@param self golua.HumanGame
---@param resumed boolean a resumed game may have stones and turns that its moves do not show
function saving.save_or_show(self, resumed)
  local saved, problem, kind = errors.catch(saving.save, self)
  if saved then
    return
  end
  self.screen:say("The game could not be saved. To keep it, copy this into an .sgf file:\n" .. contents(self))
  if not resumed then
    show_moves(self)
  end
  errors.raise(kind, problem)
end

return saving
