-- `golua play [AGENT]`: a game at the terminal.
local agents = require "golua.agents"
local analysis = require "golua.play.analysis"
local app = require "golua.internal.app"
local base = require "golua.agents.base"
local charset = require "golua.games.go.sgf.charset"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local flags = require "golua.cli.flags"
local game = require "golua.games"
local input = require "golua.cli.input"
local messages = require "golua.cli.messages"
local new_game = require "golua.cli.play.game"
local new_screen = require "golua.cli.play.screen"
local options = require "golua.internal.options"
local saving = require "golua.cli.play.saving"
local sgf = require "golua.games.go.sgf"
local text = require "golua.internal.text"

---@param pos golua.Position
---@param level? integer
---@return string spec
local function opponent_for(pos, level)
  local levels = game.kind_of(pos).levels
  if not level then
    return agents.default_for(pos)
  elseif not levels then
    return errors.misuse("%s has no levels; name an opponent, such as mcts:playouts=20", pos:game())
  end
  return levels[level] or errors.misuse("level must be from 1 to %d, not %d", #levels, level)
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
  local pos, record = sgf.position(chosen.resume, nil, { charset = chosen.charset })
  if record.warning then
    messages.warn(text.printable(record.warning))
  end
  if record.black == saving.HUMAN then
    return pos, "black"
  elseif record.white == saving.HUMAN then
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
    level = { type = "integer", help = "of your opponent in Go, from 1 for a beginner to 7, the default" },
    mouse = { default = true, help = "take clicks on the board; --no-mouse leaves the mouse to the terminal" },
    charset = charset.option,
    handicap = { type = "integer", help = "stones for Black; komi is then 0.5" },
    size = { type = "integer", help = "points along a side, by default 9" },
    komi = { type = "number", help = "points given to White, by default 7.5" },
    game = { type = "string", placeholder = " GAME", help = "such as go:scoring=territory or kolibrat" },
    moves = flags.moves,
    resume = { type = "string", placeholder = " FILE", help = "go on from the end of an SGF file" },
    seed = { type = "integer", help = "fixes the agent's choices; by default a new one" },
  },
  run = function(chosen, operands)
    if operands[1] and chosen.level then
      errors.misuse "give an agent or a --level, not both"
    end
    local agent = operands[1] and agents.new(operands[1])
    local pos, side = first_position(chosen, agent)
    flags.play_moves(pos, chosen.moves)
    agent = agent or agents.new(opponent_for(pos, chosen.level))
    base.admit(agent, pos)
    local colour, rng = chosen.colour or side or "black", core.rng(chosen.seed or core.entropy())
    local judge = game.kind_of(pos).model and analysis.judge(nil, pos)
    local screen = new_screen(pos, chosen.mouse)
    local human_game = new_game { pos = pos, agent = agent, judge = judge, colour = colour, rng = rng, screen = screen }
    local was_interactive = input.interactive()
    local ok, problem, error_kind = errors.catch(human_game.play, human_game)
    app.patient(true)
    if not ok then
      io.write "\n"
    end
    if human_game.result then
      messages.show(("Result: %s\n"):format(human_game.result))
    end
    local moved = human_game.result or human_game:has_moved()
    if moved then
      saving.save_or_show(human_game, chosen.resume ~= nil)
    end
    -- A game that is not Go is only shown, which is enough unless the terminal is going or gone.
    if not (moved and (app.must_end() or was_interactive ~= input.interactive())) then
      saving.drop_draft(human_game)
    end
    errors.unwrap(ok, problem, error_kind)
  end,
}
