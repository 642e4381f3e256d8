-- Estimates, on one core, what a cluster would gain: `golua tests/bench/cluster.lua EXPERIMENT [NAME=VALUE...]`.
-- Each batch is also packed, unpacked and played as one rank's share, and every step is timed.
local cluster = require "golua.play.arena.cluster"
local codecs = require "golua.agents.codecs"
local core = require "golua.internal.core"
local golua = require "golua"
local options = require "golua.internal.options"
local play_here = require("golua.play.arena.dispatch").here
local serial = require "golua.internal.serial"
local support = require "tests.support"

local BYTES_A_SECOND, LATENCY = 1.25e9, 1e-5 -- 10 Gbit/s; a broadcast takes log2(ranks) steps
local LAYOUTS = { { 2, 1 }, { 4, 16 }, { 16, 64 } } -- ranks, and threads in each

local function timed(f, ...)
  local start = core.wall_seconds()
  local first, second = f(...)
  return core.wall_seconds() - start, first, second
end

local sums = setmetatable({}, { __index = function() return 0 end })

-- The first of so many equal parts of a batch, in the order in which the arena plays it.
local function part_of(description, games, parts)
  local listed, last = {}, games:get(#games)
  for n = 0, (#games + parts - 1) // parts - 1 do
    local within = n % (8 * last.black)
    local column = math.min(n // (8 * last.black) * 8 + within % 8 + 1, last.white)
    listed[n + 1] = description.pairs and description.pairs[n + 1] or { within // 8 + 1, column }
  end
  return options.merge(description, { pairs = listed })
end

local function measure(description)
  local encoding, message = timed(serial.encode, description, "", codecs, "message")
  local decoding, copy = timed(serial.decode, message, codecs, "message")
  local playing, _, games = timed(play_here, description)
  local packing, reply = timed(core.pack_share, games)
  for i, layout in ipairs(LAYOUTS) do
    local ranks, threads = table.unpack(layout)
    local share = timed(play_here, part_of(copy, games, ranks))
    sums[i] = sums[i] + share / threads + math.log(ranks, 2) * (LATENCY + #message / BYTES_A_SECOND)
      + ranks * LATENCY + #reply / BYTES_A_SECOND
  end
  sums.merging = sums.merging + timed(core.add_share, games, reply)
  sums.playing, sums.coding = sums.playing + playing, sums.coding + encoding + decoding + packing
  sums.out, sums.back = sums.out + #message, sums.back + #reply
  return games
end

local function play(description)
  local seconds, games = timed(measure, description)
  sums.measuring = sums.measuring + seconds
  return true, games
end

local scratch <close> = support.scratch()
local settings = { seed = 1, threads = 1, generations = 20, monitor_every = 0, out = scratch:path "run" }
for i = 2, #arg do
  local name, value = arg[i]:match "^(.-)=(.*)$"
  settings[name] = value
end
local experiment = dofile(arg[1])
local step = experiment.step
cluster.play = play
function experiment.step(...)
  cluster.is_joined = true
  local seconds, row = timed(step, ...)
  cluster.is_joined, sums.steps = false, sums.steps + seconds
  return row
end
golua.run(experiment, settings)

local unshared, each = sums.steps - sums.measuring, 1000 / tonumber(settings.generations)
local overhead = sums.coding + sums.merging
print(("A generation: %.1f ms of games, %.1f serial, %.1f packing; %.2f MB out, %.2f MB back"):format(
  sums.playing * each, unshared * each, overhead * each, sums.out * each / 1e9, sums.back * each / 1e9))
for i, layout in ipairs(LAYOUTS) do
  local gain = (unshared + sums.playing) / (unshared + overhead + sums[i])
  print(("%d ranks of %d threads: %.1f times one core"):format(layout[1], layout[2], gain))
end
