-- A run's stored champions, opened so that they can play.
local agents = require "golua.agents"
local archive = require "golua.agents.archive"
local core = require "golua.internal.core"
local game = require "golua.games"

---@alias golua.Pace
---| "quick" small models in C
---| "slow" searches and deep networks
---| "lua_player"
---| "lua_game"

---@class golua.Champions
---@field start golua.Position of their game
---@field last integer the last generation that has one
---@field pace golua.Pace
---@field threads? integer
---@field private folder string
---@field private stored golua.Archive
---@field private sided boolean each colour has champions of its own
---@field private found table<string, golua.Agent>
local Champions = {}
Champions.__index = Champions

function Champions:__close()
  local _ <close> = self.stored
end

---@param generation integer 0 for the untrained player
---@param colour golua.Colour
---@return golua.Agent?
function Champions:find(generation, colour)
  local side = (self.sided or generation == 0) and colour or nil
  local key = generation .. (side or "")
  local agent = self.found[key] ---@type golua.Agent?
  if not agent and generation == 0 then
    agent = self:find(self.last, colour) and archive.untrained(self.folder, colour)
  elseif not agent then
    agent = self.stored:find(generation, side)
  end
  self.found[key] = agent
  return agent and not agents.missing_file(agent) and agent or nil
end

---Up to `most` evenly spaced generations from `first` to `last`, or the last before each that has a champion.
---@param first integer
---@param last integer
---@param most integer
---@return integer[]
function Champions:generations(first, last, most)
  local count, list = math.min(most, last - first + 1), {}
  for k = 1, count do
    local generation = count == 1 and last or first + (k - 1) * (last - first) // (count - 1)
    if not (self:find(generation, "black") or self:find(generation, "white")) then
      generation = self.stored:latest_by(generation)
    end
    if generation ~= list[#list] and (generation > 0 or last == 0) then
      list[#list + 1] = generation
    end
  end
  return list
end

---The champions of those generations, if there are any.
---@param first integer
---@param last integer
---@param most integer
---@return golua.Team?
function Champions:team(first, last, most)
  local team = { black = {}, white = {} }
  for _, generation in ipairs(self:generations(first, last, most)) do
    for colour, list in pairs(team) do
      list[#list + 1] = self:find(generation, colour)
    end
  end
  return (team.black[1] or team.white[1]) and team or nil
end

---Each side's champions in those generations. One in which only one side has a champion is left out, unless there is
---a stand-in for the other side.
---@param first integer
---@param last integer
---@param most integer
---@param stand_in? golua.Agent
---@return { generations: integer[], black: golua.Agent[], white: golua.Agent[] }
function Champions:sample(first, last, most, stand_in)
  local found = { generations = {}, black = {}, white = {} }
  for _, generation in ipairs(self:generations(first, last, most)) do
    local black, white = self:find(generation, "black"), self:find(generation, "white")
    if (black or white) and (black and white or stand_in) then
      local at = #found.generations + 1
      found.generations[at], found.black[at], found.white[at] = generation, black or stand_in, white or stand_in
    end
  end
  return found
end

---@param newest golua.Agent
---@param start golua.Position
---@return golua.Pace
local function pace_of(newest, start)
  if game.kind_of(start).in_lua then
    return "lua_game"
  elseif newest.model and newest.model.in_lua then
    return "lua_player"
  end
  return newest.players and not newest.model.has_ownership and "quick" or "slow"
end

---If their game or model is a file, the caller must have given it, because code that only stored data names is never
---run.
---@param folder string
---@param given { game?: golua.Position, threads?: integer }
---@return golua.Champions?
---@return string? why there are none to play
return function(folder, given)
  local path = folder .. "/" .. archive.FILE
  local stored <close> = core.file_kind(path) and archive.open(path)
  if not stored or stored:latest() == 0 then
    return nil, "This run has no champions."
  end
  local newest = stored:get(stored:count())
  local missing, option = agents.missing_file(newest)
  if not given.game and newest.game and game.file_in(newest.game) then
    return nil, ("To see games here, give golua report the file of %s as --game."):format(newest.game)
  elseif missing then
    return nil, ("To see games here, give golua report the file %s as --%s."):format(missing, option)
  end
  local start = game.position(given.game or agents.default_game { newest })
  local champions = {
    start = start,
    last = stored:latest(),
    pace = pace_of(newest, start),
    threads = given.threads,
    folder = folder,
    stored = archive.open(path),
    sided = newest.colour ~= nil,
    found = setmetatable({}, { __mode = "v" }),
  }
  return setmetatable(champions, Champions), nil
end
