-- Outside engines as agents, over GTP: `gtp:COMMAND LINE` and `gnugo:level=N`.
local base = require "golua.agents.base"
local connections = require "golua.agents.connection"
local core = require "golua.internal.core"
local engine_rules = require "golua.agents.engine_rules"
local errors = require "golua.internal.errors"
local game = require "golua.games"
local options = require "golua.internal.options"
local rulesets = require "golua.games.go.rulesets"
local spec = require "golua.internal.spec"
local text = require "golua.internal.text"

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
---@field reached? string a key for the position on the engine's board
---@field sent integer the moves that led there
local Player = {}
Player.__index = Player

---@return number
function Player:timeout()
  return self.move_time and self.move_time + COMMAND_GRACE or DEFAULT_TIMEOUT
end

---@param format string
---@param ... any
---@return string
function Player:ask(format, ...)
  return self.connection:ask(format:format(...), self:timeout())
end

---@param command string which the engine need not have
---@return boolean accepted
function Player:offer(command)
  return self.connection:offer(command, self:timeout())
end

function Player:leave()
  if self.connection then
    self.connection:release()
  end
  self.connection = nil
end

---Tells the engine the rules, by whichever commands it has. KataGo's is exact, so it goes last.
---@param rules golua.GoRules
---@return string? the KGS rules by which it will count a handicap game; nil if it will count as golua does
function Player:send_rules(rules)
  local nearest = engine_rules.kgs(rules)
  local told_nearest = self:offer("kgs-rules " .. nearest)
  if self:offer("kata-set-rules " .. engine_rules.katago(rules)) then
    return nil
  elseif told_nearest then
    return nearest
  end
  return rules.scoring == "area" and "chinese" or "japanese"
end

---Puts a game's first stones on the engine's board. Its komi is adjusted, so that White gets for the handicap stones
---what this game gives, whatever the engine's rules do.
---@param start golua.Position
---@param counting? string from Player:send_rules
function Player:send_stones(start, counting)
  local handicap, rules = engine_rules.handicap(start), start:rules()
  local placed = handicap and self:offer("set_free_handicap " .. table.concat(handicap, " "))
  local owed = rules.scoring == "area" and rules.compensation or 0
  if placed and counting then
    owed = owed - rulesets.compensation(assert(rulesets.named(counting)), #handicap)
  end
  if owed ~= 0 then
    self:ask("komi %s", text.number(rules.komi + owed))
  end
  if placed then
    return
  end
  for _, point in ipairs(start:points()) do
    if start:at(point) then
      self:ask("play %s %s", start:at(point), point)
    end
  end
end

---@param start golua.Position
---@param rng golua.Rng
function Player:begin(start, rng)
  local rules, command = start:rules(), options.merge(self.record.command)
  for _, flag in ipairs(self.record.gnugo and engine_rules.gnugo_flags(rules) or {}) do
    command[#command + 1] = flag
  end
  self:leave()
  self.connection, self.sent = connections.acquire(command, self.move_time ~= nil), 0
  if game.kind_of(start).standard_gtp then
    self:ask("boardsize %d", rules.size)
    self:ask "clear_board"
    local counting = self:send_rules(rules)
    self:ask("komi %s", text.number(rules.komi))
    if self.record.gnugo then
      self:ask("set_random_seed %d", rng:int(1, 1 << 30))
    end
    self:send_stones(start, counting)
  else
    self:ask("setgame %s", start:spec()) -- Fuegito's extension, which `golua gtp` has too
    self:ask "clear_board"
  end
  if self.move_time then
    local seconds = math.max(LEAST_SECONDS, math.floor(self.move_time))
    self.connection:try(("time_settings 0 %d 1"):format(seconds), self:timeout())
  end
  self.connection:loaded()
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
  if not (self.connection and self.connection.process and self.reached) or pos:move_count() < self.sent then
    return false
  end
  local earlier = pos:copy()
  earlier:undo(pos:move_count() - self.sent)
  return key_of(earlier) == self.reached
end

---Brings the engine's board up to `pos`, and starts a new game for that if necessary.
---@param pos golua.Position
---@param rng golua.Rng
function Player:synchronise(pos, rng)
  local continues = self:can_continue(pos)
  self.reached = nil
  if not continues then
    self:begin(pos:beginning(), rng)
  end
  local moves, colours = pos:history(pos:move_count() - self.sent)
  for i, move in ipairs(moves) do
    local command = ("play %s %s"):format(colours[i], move)
    local accepted, reply = self.connection:try(command, self:timeout())
    if not accepted then
      local before = pos:copy()
      before:undo(#moves - i + 1)
      self.connection:fail_refusal(command, reply, engine_rules.mismatch(before, move))
    end
  end
  self.sent, self.reached = pos:move_count(), key_of(pos)
end

---@param pos golua.Position
---@param rng golua.Rng
---@return string
function Player:move(pos, rng)
  self:synchronise(pos, rng)
  local colour = pos:to_play()
  local timeout = self.move_time and math.max(LEAST_SECONDS, self.move_time) + MOVE_GRACE or DEFAULT_TIMEOUT
  local move = self.connection:ask("genmove " .. colour, timeout)
  if move:lower() == "resign" then
    return "resign"
  end
  move = move:sub(1, 40):gsub("%c", " ")
  local legal, why = pos:play(move)
  if not legal then
    self.connection:fail("chose an illegal move, " .. why .. engine_rules.mismatch(pos, move))
  end
  self.sent, self.reached = pos:move_count(), key_of(pos)
  return pos:history(1)[1]
end

---@param pos golua.Position
---@return table<string, number>?
function Player:rank(pos)
  self:synchronise(pos, core.rng(0))
  local known, reply = self.connection:try("top_moves_" .. pos:to_play(), self:timeout())
  if not known then
    return nil
  end
  local values = {}
  for move, value in reply:gmatch "(%a%d+)%s+([%d.]+)" do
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
      return setmetatable({ record = record, sent = 0 }, Player)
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
