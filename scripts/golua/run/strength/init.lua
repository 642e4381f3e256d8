-- A run's strength: all the games behind its verdict. Their number depends on no clock, so the figures repeat. They are
-- kept in the run's folder, and serve until it has another champion.
local archive = require "golua.agents.archive"
local bouts = require "golua.run.strength.bouts"
local core = require "golua.internal.core"
local curve = require "golua.run.strength.curve"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local find_cycle = require "golua.run.strength.cycles"
local game = require "golua.games"
local ladder_of = require "golua.run.strength.ladder"
local lead_over_luck = require "golua.run.strength.luck"
local options = require "golua.internal.options"
local serial = require "golua.internal.serial"
local statistics = require "golua.play.match.statistics"

local strength = { FILE = "strength" }

---@class golua.Shift: golua.Gain
---@field games integer of a match between the last champions of the two stages
---@field points number the later one's
---@field sign -1|0|1 whether it is clearly a loss or a gain
---@field by_luck? boolean it is clear, but the stronger side plays no better than random weights may

---@class golua.Strength
---@field game string
---@field stages golua.Stage[] none if the run is too short
---@field known { name: string, label: string, elo: number }[] the players that have lines on its chart
---@field since_start? golua.Shift
---@field since_middle? golua.Shift
---@field cycle? golua.Cycle
---@field against? { name: string, rate: number, low: number, high: number, games: integer } the judge, at the end

---A run is too short for a curve if it has fewer generations than this, and has played fewer games too.
local FEWEST_GENERATIONS, FEWEST_GAMES = 12, 10000

---For each pace, the most games of a curve, and the most choices in them all.
local BUDGETS = {
  quick = { 6000, 30000000 },
  slow = { 2000, 8000000 },
  lua_player = { 2000, 1000000 },
  lua_game = { 2000, 600000 },
}

---A smaller change is not worth a word, however sure it is. It is a score of 53.6%.
local LEAST_ELO = 25

---How far above luck a stage must be, in standard deviations. A loss has two chances to show, and so a stricter test.
local GAIN_OVER_LUCK, LOSS_OVER_LUCK = 1.8, 2.9

---A long run earns more games, so that measuring it is always a small part of the work.
---@param champions golua.Champions
---@param played number by the run
---@return integer
local function games_for(champions, played)
  local most, choices = table.unpack(BUDGETS[champions.pace])
  local share = math.min(1, math.max(champions.last / 100, played / 1000000))
  return math.max(200, math.floor(share * math.min(most, choices / bouts.size_of(champions.start))))
end

---@param champions golua.Champions
---@param opponent golua.Agent
---@param games integer
---@return table
local function last_against(champions, opponent, games)
  local bout = { teams = { champions:team(champions.last, champions.last, 1), bouts.alone(opponent) }, games = games }
  bouts.referee(champions.start, champions.threads, games) { bout }
  local low, high = statistics.interval(bout.points, bout.games)
  return { name = opponent.name, rate = bout.points / bout.games, low = low, high = high, games = bout.games }
end

---A match goes on in steps, until a side leads by so many standard errors or it has had all its steps.
local DECISIVE, STEPS = 3, { start = 10, middle = 4 }

---Ratings rest on many players. So a change is clear only if a match between the two champions bears it out. That match
---may have more games than the first stage had, and so show a change from the start that the curve only suggests.
---@param gain golua.Gain
---@param since "start"|"middle"
---@param bout { teams: golua.Team[], games: integer } a step of the match, with the later champion first
---@param play fun(list: golua.Bout[])
---@return golua.Shift
local function confirm(gain, since, bout, play)
  local shift, sign, lead = options.merge(gain, { games = 0, points = 0, sign = 0 }), gain.elo > 0 and 1 or -1, 0
  for _ = 1, STEPS[since] do
    local step = options.merge(bout)
    play { step }
    shift.games, shift.points = shift.games + step.games, shift.points + step.points
    lead = sign * (2 * shift.points - shift.games) / math.sqrt(math.max(1, shift.games))
    if math.abs(lead) > DECISIVE then
      break
    end
  end
  local size, is_clear = math.abs(gain.elo), math.abs(gain.elo) > gain.margin
  if shift.games > 0 then -- Champions of one colour cannot meet.
    size = math.max(size, sign * statistics.elo(shift.points / shift.games))
    is_clear = is_clear and lead > 1 or since == "start" and lead > DECISIVE
  end
  shift.sign = is_clear and size >= LEAST_ELO and sign or 0
  return shift
end

---@param found golua.Strength
---@param champions golua.Champions
---@param games integer
local function add_curve(found, champions, games)
  local rungs = ladder_of(champions.start, champions.threads)
  local play = bouts.referee(champions.start, champions.threads)
  local stages, gains, teams = curve.measure(champions, rungs, games, play)
  found.stages = stages
  for _, rung in ipairs(rungs) do
    found.known[#found.known + 1] = rung.label and { name = rung.agent.name, label = rung.label, elo = rung.elo }
  end
  if not gains.start then
    return
  end

  ---@param change golua.Shift
  local function allow_for_luck(change)
    local lead = lead_over_luck(teams[change.sign > 0 and #stages or change.from], games // 4, play)
    change.by_luck = lead and lead < (change.sign > 0 and GAIN_OVER_LUCK or LOSS_OVER_LUCK)
  end

  ---@param since "start"|"middle"
  ---@return golua.Shift
  local function confirmed(since)
    local gain = gains[since]
    local earlier, last = stages[gain.from].last, champions.last
    local pair =
      { champions:team(last, last, 1) or teams[#stages], champions:team(earlier, earlier, 1) or teams[gain.from] }
    return confirm(gain, since, { teams = pair, games = math.max(40, games // 12) }, play)
  end

  local overall, late = confirmed "start", gains.middle.from > 1 and confirmed "middle" or nil
  found.since_start, found.since_middle = overall, late
  if overall.sign ~= 0 then
    allow_for_luck(overall)
  end
  local learned = overall.sign > 0 and not overall.by_luck
  if late and late.sign < 0 and not learned then
    allow_for_luck(late)
  end
  if not (learned and late and late.sign > 0) then
    found.cycle = find_cycle(champions, math.min(200, games // 16))
  end
end

---@param champions golua.Champions
---@param played number how many games the run has played
---@param yardstick? golua.Agent
---@param most_games number against that
---@return golua.Strength
function strength.measure(champions, played, yardstick, most_games)
  local found, games = { game = game.label(champions.start), stages = {}, known = {} }, 10
  if champions.last >= FEWEST_GENERATIONS or played >= FEWEST_GAMES then
    local budget = games_for(champions, played)
    add_curve(found, champions, budget)
    games = math.max(games, math.min(200, budget // 20))
  end
  if yardstick and most_games >= 1 then
    -- The judge may be a program that is not here. The verdict does not rest on it.
    local ok, against = errors.try(last_against, champions, yardstick, math.floor(math.min(games, most_games)))
    found.against = ok and against or nil
  end
  return found
end

---@param folder string
---@return string
local function fingerprint(folder)
  local stored <close> = archive.open(folder .. "/" .. archive.FILE)
  return core.version .. " " .. stored:fingerprint() -- Another version may have another ladder.
end

---@param folder string
---@param found golua.Strength
function strength.save(folder, found)
  local contents = serial.encode({ champions = fingerprint(folder), strength = found }, "the strength")
  files.write(folder .. "/" .. strength.FILE, serial.wrap("strength", contents))
end

---What was saved, unless that is damaged or out of date.
---@param folder string
---@return golua.Strength?
function strength.read(folder)
  local path = folder .. "/" .. strength.FILE
  local ok, found = errors.try(function()
    local saved = core.file_kind(path) and serial.unwrap("strength", files.read(path), path, serial.decode)
    return saved and saved.champions == fingerprint(folder) and saved.strength
  end)
  return ok and found or nil
end

return strength
