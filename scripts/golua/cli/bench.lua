-- `golua bench`: how fast this machine runs coevo_thesis.lua, whose settings are the defaults, and its parts.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local golua = require "golua"
local json = require "golua.internal.json"
local limits = require "golua.internal.limits"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

---@type golua.Command
local bench = {
  usage = "[--json]",
  about = "measure this machine's speed",
  operands = { 0, 0 },
  flags = options.declare {
    generations = { default = 20, type = "integer", min = 1, help = "of co-evolution in each round" },
    rounds = { default = 5, type = "integer", min = 1, help = "of one thread and then all; turns even out the noise" },
    threads = options.merge(limits.threads_option, { help = "to compare with one; by default, one for each core" }),
    json = { default = false, help = "write one JSON object" },
  },
  run = function() end,
}

local PLAYOUTS = 100000

---@param f fun()
---@return number wall
---@return number cpu of the whole process
local function time(f)
  local wall, cpu = core.wall_seconds(), core.cpu_seconds()
  f()
  return core.wall_seconds() - wall, core.cpu_seconds() - cpu
end

---A real run, from its first random neuron to its last checkpoint, in a folder that is then removed.
---@param generations integer
---@param threads integer
---@param sums { wall: number, cpu: number, moves: integer, signature?: string } totals, which this run adds to
local function coevolve(generations, threads, sums)
  local folder = ("%s/golua-bench-%x"):format(os.getenv "TMPDIR" or "/tmp", core.entropy())
  local _ <close> = errors.finally(function()
    for _, name in ipairs(core.list_folder(folder) or {}) do
      os.remove(folder .. "/" .. name)
    end
    os.remove(folder)
  end)
  local settings = { seed = 1, generations = generations, threads = threads, pretrain = 0, monitor_every = 0 }
  local wall, cpu = time(function()
    golua.run(golua.coevolve(settings), { out = folder })
  end)
  local rows = files.read(folder .. "/metrics.csv")
  for count in rows:gmatch "\n%d+,%d+,(%d+)" do
    sums.moves = sums.moves + tonumber(count)
  end
  sums.wall, sums.cpu, sums.signature = sums.wall + wall, sums.cpu + cpu, core.checksum(rows)
end

---@return number
local function novice_games_per_second()
  local networks, games = golua.population({ blueprints = 1000 }, golua.rng(1)), 0
  local _, cpu = time(function()
    games = #golua.arena { game = "go:komi=0,ko=simple,max_moves=243", black = networks, white = "novice", threads = 1 }
  end)
  return games / cpu
end

function bench.run(chosen)
  local threads, moves = chosen.threads or limits.threads(), 0
  local one, many = { wall = 0, cpu = 0, moves = 0 }, { wall = 0, cpu = 0, moves = 0 }
  for _ = 1, chosen.rounds do
    coevolve(chosen.generations, 1, one)
    coevolve(chosen.generations, threads, many)
  end
  local _, playout_seconds = time(function()
    moves = select(2, core.playouts(golua.game "go", PLAYOUTS, golua.rng(1)))
  end)
  if one.signature ~= many.signature then
    errors.fail "the threads changed the result"
  end
  local figures = {
    kernel = core.kernel(),
    generations = chosen.generations,
    ns_per_move = 1e9 * one.cpu / one.moves,
    generations_per_second = chosen.rounds * chosen.generations / many.wall,
    threads = threads,
    speedup = one.wall / many.wall,
    cores_busy = many.cpu / many.wall,
    signature = one.signature,
    novice_games_per_second = novice_games_per_second(),
    playouts_per_second = PLAYOUTS / playout_seconds,
    playout_moves = moves / PLAYOUTS,
  }
  if chosen.json then
    io.write(json.encode(figures), "\n")
    return
  end
  local function row(label, format, ...)
    io.write(("%-28s"):format(label), format:format(...), "\n")
  end
  row("kernel", "%s", figures.kernel)
  row("co-evolution, 1 thread", "%.1f ns of CPU a move, over %s", figures.ns_per_move, text.count(one.moves, "move"))
  row("co-evolution, " .. text.count(threads, "thread"),
    "%.2f times as fast, with %.2f cores busy; %.1f generations a second",
    figures.speedup, figures.cores_busy, figures.generations_per_second)
  row("signature", "%s, of the metrics of %s", figures.signature, text.count(chosen.generations, "generation"))
  row("novice against networks", "%.0f games a second on 1 thread", figures.novice_games_per_second)
  row("light 9x9 playouts", "%.0f a second on 1 thread, of %.1f moves each",
    figures.playouts_per_second, figures.playout_moves)
end

return bench
