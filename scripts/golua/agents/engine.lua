-- Outside engines as agents, over GTP: `gtp:COMMAND LINE` and `gnugo:level=N`.
local base = require "golua.agents.base"
local connections = require "golua.agents.connection"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local options = require "golua.internal.options"
local spec = require "golua.internal.spec"
local text = require "golua.internal.text"

local engine = {}

---Seconds to wait: for any reply when there is no clock, and beyond the clock for a move or for
---another command.
local PATIENCE, MOVE_GRACE, COMMAND_GRACE = 60, 0.5, 5

---@class golua.EngineRecipe
---@field kind "engine"
---@field name string
---@field command string[]
---@field gnugo? boolean it takes the rules as flags, and a seed as a command

---@class golua.EnginePlayer: golua.Player
---@field recipe golua.EngineRecipe
---@field link? golua.Connection
---@field start? string the rules and stones that its game began with
---@field sent string[] the moves it knows of
local Player = {}
Player.__index = Player

local KO_FLAGS = { simple = "--simple-ko", positional = "--positional-superko", situational = "--situational-superko" }

---@param recipe golua.EngineRecipe
---@param rules golua.GoRules
---@return string[]
local function command_for(recipe, rules)
  local command = { table.unpack(recipe.command) }
  if recipe.gnugo then
    local area = rules.scoring == "area"
    local flags = { KO_FLAGS[rules.ko], area and "--chinese-rules" or "--japanese-rules" }
    flags[#flags + 1] = area and "--capture-all-dead" or nil
    flags[#flags + 1] = rules.suicide and "--allow-suicide" or nil
    table.move(flags, 1, #flags, #command + 1, command)
  end
  return command
end

---GTP's clocks count whole seconds, so an engine always gets at least one.
---@return number
function Player:allowance()
  return math.max(1, self.move_time)
end

---@return number
function Player:patience()
  return self.move_time and self.move_time + COMMAND_GRACE or PATIENCE
end

---@param format string
---@param ... any
---@return string
function Player:ask(format, ...)
  return self.link:ask(format:format(...), self:patience())
end

function Player:leave()
  if self.link then
    self.link:give_back()
  end
  self.link = nil
end

function Player:send_clock()
  if self.move_time then
    self.link:try(("time_settings 0 %d 1"):format(math.floor(self:allowance())), self:patience())
  end
end

---@param start golua.Position
---@param rng golua.Rng
function Player:begin(start, rng)
  local rules = start:rules()
  self:leave()
  self.link, self.sent = connections.take(command_for(self.recipe, rules)), {}
  if start:game() ~= "go" then -- Fuegito's extension, which `golua gtp` has too
    self:ask("setgame %s", start:spec())
    self:ask "clear_board"
    return self:send_clock()
  end
  self:ask("boardsize %d", rules.size)
  self:ask "clear_board"
  self:ask("komi %s", text.number(rules.komi))
  if self.recipe.gnugo then
    self:ask("set_random_seed %d", rng:int(1, 1 << 30))
  end
  self:send_clock()
  for _, point in ipairs(start:points()) do
    if start:at(point) then
      self:ask("play %s %s", start:at(point), point)
    end
  end
end

---Brings the engine's board up to `pos`, starting afresh unless that continues what it has.
---@param pos golua.Position
---@param rng golua.Rng
function Player:catch_up(pos, rng)
  local start, moves, colours = pos:beginning(), pos:history()
  local key, wanted = start:spec() .. start:hash(), {}
  for i, move in ipairs(moves) do
    wanted[i] = colours[i] .. " " .. move
  end
  local continues = self.link and self.link.process and key == self.start
  for i = 1, continues and #self.sent or 0 do
    continues = continues and self.sent[i] == wanted[i]
  end
  if not continues then
    self:begin(start, rng)
    self.start = key
  end
  for i = #self.sent + 1, #wanted do
    self:ask("play %s", wanted[i])
    self.sent[i] = wanted[i]
  end
end

---@param pos golua.Position
---@param rng golua.Rng
---@return string
function Player:move(pos, rng)
  self:catch_up(pos, rng)
  local colour = pos:to_play()
  local move = self.link:ask("genmove " .. colour, self.move_time and self:allowance() + MOVE_GRACE or PATIENCE)
  if move:lower() == "resign" then
    return "resign"
  end
  local legal, why = pos:play((move:sub(1, 40):gsub("%c", " ")))
  if not legal then
    self.link:fail("chose an illegal move, " .. why)
  end
  self.sent[#self.sent + 1] = colour .. " " .. pos:history(1)[1]
  return pos:history(1)[1]
end

---@param pos golua.Position
---@return table<string, number>?
function Player:rank(pos)
  self:catch_up(pos, core.rng(0))
  local known, reply = self.link:try("top_moves_" .. pos:to_play(), self:patience())
  local values = {}
  for move, value in (known and reply or ""):gmatch "(%a%d+)%s+([%d.]+)" do
    values[move] = tonumber(value)
  end
  return next(values) and values or nil
end

---What the engine holds to be dead. One that cannot list the stones can still dispute the count,
---and then claims all of its opponent's, for the referee to weigh.
---@param pos golua.Position
---@return string[]
function Player:dead_stones(pos)
  self:catch_up(pos, core.rng(0))
  local verdict = self:ask("final_score"):upper()
  local known, reply = self.link:try("final_status_list dead", self:patience())
  local dead = {}
  for point in (known and reply or ""):gmatch "%S+" do
    dead[#dead + 1] = point
  end
  if not known then
    local winner = ({ ["B+"] = "black", ["W+"] = "white" })[verdict:sub(1, 2)]
    local loser = winner and winner ~= pos:winner() and (winner == "black" and "white" or "black")
    for _, chain in ipairs(loser and pos:chains(loser) or {}) do
      dead[#dead + 1] = chain.stones[1]
    end
  end
  return dead
end

---@param recipe golua.EngineRecipe
---@return golua.Agent
function engine.build(recipe)
  return base.new {
    name = recipe.name,
    recipe = recipe,
    trusted = true,
    fields = recipe.gnugo and engine.gnugo_options,
    check = recipe.gnugo and base.only("gnugo", "go"),
    new_player = function()
      return setmetatable({ recipe = recipe, sent = {} }, Player)
    end,
  }
end

---@param program string
---@param extra? string a folder to try after PATH's
---@return string?
local function find_program(program, extra)
  if program:find "/" then
    return core.file_kind(program) == "file" and program or nil
  end
  for folder in ((os.getenv "PATH" or "/usr/bin:/bin") .. ":" .. (extra or "")):gmatch "[^:]+" do
    if core.file_kind(folder .. "/" .. program) == "file" then
      return folder .. "/" .. program
    end
  end
end

---@param line string
---@return golua.Agent
function engine.from_command(line)
  local command = connections.split(line)
  if not command[1] or line:find "\0" then
    errors.misuse "gtp: needs a command line, as in 'gtp:gnugo --mode gtp'"
  end
  command[1] = find_program(command[1], "/usr/games") or errors.fail("gtp: there is no program '%s'", command[1])
  return engine.build { kind = "engine", name = "gtp:" .. line, command = command }
end

engine.gnugo_options = options.declare {
  level = { default = 10, type = "integer", min = 0, max = 10, help = "its strength" },
}

---@param given table<string, any>
---@return golua.Agent
function engine.gnugo(given)
  local level = options.resolve("gnugo", engine.gnugo_options, given).level
  local program = find_program("gnugo", "/usr/games") or errors.fail "GNU Go is not installed; its package is gnugo"
  local command = { program, "--mode", "gtp", "--never-resign", "--level", tostring(level) }
  local agent = engine.build { kind = "engine", name = spec.format("gnugo", given), command = command, gnugo = true }
  agent.options = { level = level }
  return agent
end

return engine
