-- A match or a tournament as users hold one: from their entrants and options, with a folder and a page if they give
-- `out`, and from where it stopped if they give `resume`. A match is a tournament of two, with a result of its own.
local agents = require "golua.agents"
local core = require "golua.internal.core"
local entrants = require "golua.play.entrants"
local errors = require "golua.internal.errors"
local expand_folders = require "golua.play.tournament.folder"
local files = require "golua.internal.files"
local journals = require "golua.play.match.journal"
local json = require "golua.internal.json"
local limits = require "golua.internal.limits"
local manifest = require "golua.internal.manifest"
local match = require "golua.play.match"
local new_live_page = require "golua.play.page.live"
local new_tournament = require "golua.play.tournament"
local options = require "golua.internal.options"
local output = require "golua.internal.output"
local page_body = require "golua.play.tournament.page"
local pages = require "golua.play.page"
local records = require "golua.play.match.records"
local standings = require "golua.play.tournament.standings"
local terms = require "golua.play.tournament.terms"
local text = require "golua.internal.text"

local contests = { options = {} }

contests.options.match = options.merge(
  match.options,
  options.declare {
    out = { type = "string", placeholder = " DIR", help = "a folder for its page, from which it can be resumed" },
    resume = { type = "string", placeholder = " DIR", help = "carry on the one in this folder" },
  }
)

contests.options.tournament = options.merge(
  contests.options.match,
  options.declare {
    games = options.merge(match.options.games, { help = "for each pair; 100, or all of a book's" }),
    anchor = { type = "any", placeholder = " AGENT", help = "rate this one 0, and enter it if need be" },
    withdraw = { default = true, help = "withdraw an entrant that cannot load, or keeps forfeiting" },
  }
)
contests.options.tournament.colour = nil

---@class golua.HeldContest
---@field kind "match"|"tournament"
---@field chosen table its options, completed
---@field state golua.Tournament
---@field passed_over { name: string, reason: string }[] what was in the entrants' folders, and is no entrant
---@field folder? string
---@field total integer games
---@field finished? boolean
---@field private anchor? integer
---@field private journal golua.Journal
---@field private held table[] what is to be closed with it, last first
local Contest = {}
Contest.__index = Contest

function Contest:__close()
  for i = #self.held, 1, -1 do
    local _ <close> = table.remove(self.held, i)
  end
end

---@generic T
---@param closeable T
---@return T
function Contest:hold(closeable)
  self.held[#self.held + 1] = closeable
  return closeable
end

---The result of the games so far; nil before the first.
---@return table? a golua.MatchResult or a golua.TournamentResult
function Contest:result()
  local first = self.state.matches[1]
  local result = first and first.tally.result ---@type table?
  if self.kind == "tournament" and (first or self.finished) then
    result = standings(self.state, self.anchor, self.finished)
  end
  if result then
    result.unfinished = not self.finished or nil
  end
  return result
end

---@private
---@param moment golua.Moment
function Contest:write_page(moment)
  local result, played = self:result(), 0
  if result then
    files.write(self.folder .. "/" .. terms.RESULT, json.encode(result) .. "\n")
  end
  for _, one in ipairs(self.state.matches) do
    played = played + one.tally.result.games
  end
  local state = moment.running and "running" or self.finished and "finished" or "stopped"
  pages.write_report(self.folder .. "/" .. pages.REPORT, {
    title = self.folder,
    body = page_body(self, moment.quick),
    style = "golua.play.tournament.page.css",
    statuses = { { subject = "the " .. self.kind, state = state, progress = "after " .. text.count(played, "game") } },
    live = true,
    patience = moment.patience,
    problem = moment.problem,
    whole = not moment.quick,
  })
end

---Plays the games that remain.
---@param observe? fun() is called after each batch of them
---@param warn_of? fun(message: string)
function Contest:play(observe, warn_of)
  local page <close> = self.folder and new_live_page(self.folder, function(moment)
    self:write_page(moment)
  end)
  if page then
    page:begin()
  end
  self.state:play(self.journal, self.anchor, function()
    if page then
      page:refresh()
    end
    if observe then
      observe()
    end
  end)
  self.finished = true
  if page then
    page:finish(warn_of or warn)
  end
end

---The anchor's place among the entrants. It may be named as on the page, without its folder.
---@param list golua.AgentLike[]
---@param anchor golua.AgentLike
---@return integer
local function place_of(list, anchor)
  local path = type(anchor) == "string" and core.absolute_path(anchor)
  for i, value in ipairs(list) do
    if value == anchor or (path and type(value) == "string" and core.absolute_path(value) == path) then
      return i
    end
  end
  for i, value in ipairs(type(anchor) == "string" and not path and list or {}) do
    if type(value) == "string" and value:sub(-#anchor - 1) == "/" .. anchor then
      return i
    end
  end
  return #list + 1
end

---The caller's entrants, with those in any folders and then the anchor.
---@private
---@param list golua.AgentLike[]
---@param stored? golua.Terms
---@return golua.AgentLike[]
function Contest:enter(list, stored)
  local kind, anchor = self.kind, self.chosen.anchor or stored and stored.options.anchor
  if kind == "tournament" then
    list, self.passed_over = expand_folders(list, self.folder)
  end
  if list[1] and anchor and place_of(list, anchor) > #list then
    if not self.chosen.anchor and agents.names_code(anchor) then
      errors.misuse("%s has the anchor %s, which is code; give --anchor again", self.folder, anchor)
    end
    list[#list + 1] = anchor
  end
  if #list < 2 and (list[1] or not self.chosen.resume) then
    errors.misuse("too few arguments: a %s needs two agents%s", kind, kind == "match" and "" or ", or a folder")
  end
  return list
end

---Loads the entrants, and completes the options.
---@private
---@param list golua.AgentLike[]
---@param command? boolean
function Contest:load(list, command)
  local chosen = match.complete(self.chosen)
  self:hold(limits.impose(chosen))
  local players = entrants.load(list, chosen, self.kind == "tournament", command)
  chosen.game = match.start(chosen, players)
  self.chosen, self.state = chosen, new_tournament(players, chosen)
  self.total, self.anchor = chosen.games * #list * (#list - 1) // 2, chosen.anchor and place_of(list, chosen.anchor)
  local anchor = self.state.entrants[self.anchor]
  if anchor and anchor.withdrawn then
    errors.fail("%s cannot be the anchor: %s", anchor.agent.name, anchor.withdrawn)
  end
end

---A new folder is made only when all is in order, so that a corrected command can use it.
---@package
---@param list golua.AgentLike[]
---@param given table
---@param command? boolean
function Contest:prepare(list, given, command)
  local folder, chosen = self.folder, self.chosen
  local stored = folder and (chosen.resume or terms.are_in(folder)) and terms.read(folder, self.kind) or nil
  local asked = { entrants = self:enter(list, stored), given = given, chosen = chosen }
  local agreed, loaded = stored or folder and terms.new(self.kind, asked, self.passed_over), nil
  if folder and stored then
    self:hold(files.lock(folder))
    self.journal = journals.open(folder)
    terms.check(stored, folder, asked, self.journal)
    local as_begun = options.merge(stored.options, { threads = chosen.threads })
    self.chosen, self.passed_over =
      options.resolve(self.kind, contests.options[self.kind], as_begun), stored.passed_over
  end
  if folder then -- The page has what the entrants print.
    loaded = self:hold(manifest.open())
    self:hold(output.divert(output.discard))
  end
  self:load(agreed and agreed.entrants or asked.entrants, command)
  if folder and agreed and not stored then
    files.check("make the folder", core.make_folder(folder))
    self:hold(files.lock(folder))
    terms.write(folder, agreed)
  end
  self.journal = self.journal or journals.open(folder)
  self.journal:begin(loaded, self.chosen.sgf and records.open(self.chosen.sgf, agreed and agreed.last_record))
end

---Loads the entrants, and opens the folder if there is to be one. The caller must close the result.
---@param kind "match"|"tournament"
---@param list golua.AgentLike[] may be empty, to resume
---@param given? table
---@param command? boolean no script of the user's is running
---@return golua.HeldContest
function contests.open(kind, list, given, command)
  local chosen = options.resolve(kind, contests.options[kind], given)
  local folder = chosen.out or chosen.resume
  errors.expect(folder ~= "", chosen.out and "out" or "resume", "a folder's name", folder)
  if chosen.out and chosen.resume then
    errors.misuse("a resumed %s stays in its folder, so give out or resume, not both", kind)
  end
  local self = setmetatable({ kind = kind, chosen = chosen, passed_over = {}, held = {} }, Contest)
  self.folder = folder and files.without_slash(folder)
  local ok, problem, its_kind = errors.catch(self.prepare, self, list, given or {}, command)
  if not ok then
    self:__close()
    errors.raise(its_kind, problem)
  end
  return self
end

---@param kind "match"|"tournament"
---@param list golua.AgentLike[]
---@param given? table
---@return any
local function play(kind, list, given)
  local contest <close> = contests.open(kind, list, given)
  contest:play()
  return contest:result()
end

---Plays A against B.
---@param a golua.AgentLike
---@param b golua.AgentLike
---@param given? table
---@return golua.MatchResult
function contests.match(a, b, given)
  errors.expect(a ~= nil and b ~= nil, "agent", "a spec, a table or a function", nil)
  return play("match", { a, b }, given)
end

---@param list golua.AgentLike[]|string or a folder of them
---@param given? table
---@return golua.TournamentResult
function contests.tournament(list, given)
  errors.expect(type(list) == "table" or type(list) == "string", "agents", "a list of two or more, or a folder", list)
  return play("tournament", type(list) == "table" and list or { list }, given)
end

return contests
