-- Outside engines as agents, over GTP: `gtp:COMMAND LINE` and `gnugo:level=N`.
local base = require "golua.agents.base"
local connections = require "golua.agents.connection"
local core = require "golua.internal.core"
local engine_rules = require "golua.agents.engine_rules"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local options = require "golua.internal.options"
local spec = require "golua.internal.spec"

local engine = {}

---Seconds to wait for any reply when there is no clock, and for each reply about the final count.
local DEFAULT_TIMEOUT = 60

---GTP's clocks count whole seconds, so an engine always gets at least one for a move.
local LEAST_SECONDS = 1

---Seconds to wait beyond the time for a move: for `genmove`, and for any other command.
local MOVE_GRACE, COMMAND_GRACE = 0.5, 5

---@class golua.EngineRecord: golua.AgentRecord
---@field kind "engine"
---@field name string
---@field command string[]
---@field gnugo? boolean whether the engine is GNU Go, which takes the rules as flags and a seed as a command

---@class golua.EnginePlayer: golua.Player
---@field record golua.EngineRecord
---@field connection? golua.Connection
---@field judging? boolean it only analyses
local Player = {}
Player.__index = Player

function Player:leave()
  if self.connection then
    self.connection:release()
  end
  self.connection = nil
end

---@param pos golua.Position of the game that the engine is wanted for
---@return golua.Connection
function Player:connect(pos)
  local command = options.merge(self.record.command)
  for _, flag in ipairs(self.record.gnugo and engine_rules.gnugo_flags(pos:rules()) or {}) do
    command[#command + 1] = flag
  end
  self:leave()
  local use = self.judging and "judge" or self.move_time and "timed player" or "player"
  self.connection = connections.acquire(command, use)
  self.connection.patience = self.move_time and self.move_time + COMMAND_GRACE or DEFAULT_TIMEOUT
  return self.connection
end

---@param start golua.Position
---@param rng golua.Rng
function Player:begin(start, rng)
  local connection = self:connect(start)
  connection.reached, connection.sent = nil, 0
  if game.kind_of(start).standard_gtp then
    engine_rules.set_up(connection, start, self.record.gnugo and rng:int(1, 1 << 30))
  else
    connection:ask("setgame " .. start:spec()) -- Fuegito's extension, which `golua gtp` has too
    connection:ask "clear_board"
  end
  if self.move_time then
    connection:try(("time_settings 0 %d 1"):format(math.max(LEAST_SECONDS, math.floor(self.move_time))))
  end
  connection.loading = nil
end

---The rules, the position and the latest moves, which are as far back as any usual cycle of captures reaches.
---@param pos golua.Position
---@return string
local function key_of(pos)
  return ("%s %d %s"):format(pos:spec(), pos:hash(), table.concat(pos:history(32), " "))
end

---Whether the engine is running, and its game leads to the given one. Only the moves since then are looked at, so that
---a move costs no more late in a long game.
---@param pos golua.Position
---@return boolean
function Player:can_continue(pos)
  local connection = self.connection
  if not (connection and connection.process and connection.reached) or pos:move_count() < connection.sent then
    return false
  end
  local earlier = pos:copy()
  earlier:undo(pos:move_count() - connection.sent)
  return key_of(earlier) == connection.reached
end

---Brings the engine's board up to `pos`, and starts a new game for that if necessary.
---@param pos golua.Position
---@param rng golua.Rng
function Player:synchronise(pos, rng)
  if not self:can_continue(pos) then
    self:begin(pos:beginning(), rng)
  end
  self.connection.reached = nil
  local moves, colours = pos:history(pos:move_count() - self.connection.sent)
  for i, move in ipairs(moves) do
    self.connection:ask(("play %s %s"):format(colours[i], move), nil, function()
      local before = pos:copy()
      before:undo(#moves - i + 1)
      return engine_rules.mismatch(before, move)
    end)
  end
  self.connection.sent, self.connection.reached = pos:move_count(), key_of(pos)
end

---@param pos golua.Position
---@param rng golua.Rng
---@return string
function Player:move(pos, rng)
  self:synchronise(pos, rng)
  local timeout = self.move_time and math.max(LEAST_SECONDS, self.move_time) + MOVE_GRACE
  local move = self.connection:ask("genmove " .. pos:to_play(), timeout)
  if move:lower() == "resign" then
    return "resign"
  end
  move = move:sub(1, 40):gsub("%c", " ")
  local legal, why = pos:play(move)
  if not legal then
    self.connection:fail("chose an illegal move, " .. why .. engine_rules.mismatch(pos, move))
  end
  self.connection.sent, self.connection.reached = pos:move_count(), key_of(pos)
  return pos:history(1)[1]
end

---@param pos golua.Position
---@return table<string, number>?
function Player:rank(pos)
  self:synchronise(pos, core.rng(0))
  local known, reply = self.connection:try("top_moves_" .. pos:to_play())
  local values = {}
  for move, value in (known and reply or ""):gmatch "(%a%d+)%s+([%d.]+)" do
    values[move] = tonumber(value)
  end
  if next(values) then
    return values
  end
end

local WINNERS = { ["B+"] = "black", ["W+"] = "white" }

---The stones that the engine says are dead. An engine that cannot list them can still dispute the count
---by naming another winner. It then claims all of the loser's chains, and the referee decides. GTP lets an
---engine do neither, and then it claims nothing.
---@param pos golua.Position
---@return string[]
function Player:dead_stones(pos)
  self:synchronise(pos, core.rng(0))
  local scored, score = self.connection:try("final_score", DEFAULT_TIMEOUT)
  local winner = scored and WINNERS[score:upper():sub(1, 2)]
  local known, reply = self.connection:try("final_status_list dead", DEFAULT_TIMEOUT)
  local dead = {}
  if known then
    for point in reply:gmatch "%S+" do
      dead[#dead + 1] = point
    end
  elseif winner and winner ~= pos:winner() then
    for _, chain in ipairs(pos:chains(game.opponent(winner))) do
      dead[#dead + 1] = chain.stones[1]
    end
  end
  return dead
end

---@param record golua.EngineRecord
---@return golua.Agent
function engine.build(record)
  connections.load_seconds() -- A wrong GOLUA_LOAD_TIME is refused now, so that no engine forfeits for it.
  return base.new {
    name = record.name,
    record = record,
    trusted = true,
    fields = record.gnugo and engine.gnugo_options,
    check = record.gnugo and base.only("gnugo", "go"),
    new_player = function()
      return setmetatable({ record = record }, Player)
    end,
  }
end

---The path of a program, from PATH or else /usr/games, where Debian installs GNU Go.
---@param program string
---@return string?
local function find_program(program)
  if program:find "/" then
    return core.file_kind(program) == "file" and program or nil
  end
  local folders = (os.getenv "PATH" or "/usr/bin:/bin") .. ":/usr/games"
  for folder in folders:gmatch "[^:]+" do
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
  local program = find_program(command[1])
  if not program then
    errors.fail("gtp: there is no program '%s'", command[1])
  end
  command[1] = program
  return engine.build { kind = "engine", name = "gtp:" .. line, command = command }
end

engine.gnugo_options = options.declare {
  level = { default = 10, type = "integer", min = 0, max = 10, help = "its strength" },
}

---@param given table<string, any>
---@return golua.Agent
function engine.gnugo(given)
  local level = options.resolve("gnugo", engine.gnugo_options, given).level
  local program = find_program "gnugo"
  if not program then
    errors.fail "GNU Go is not installed; its package is gnugo"
  end
  local command = { program, "--mode", "gtp", "--never-resign" }
  -- With a clock, GNU Go changes its level to suit the time, within these bounds.
  for _, flag in ipairs { "--level", "--min-level", "--max-level" } do
    table.insert(command, flag)
    table.insert(command, tostring(level))
  end
  local agent = engine.build { kind = "engine", name = spec.format("gnugo", given), command = command, gnugo = true }
  agent.options = { level = level }
  return agent
end

return engine
