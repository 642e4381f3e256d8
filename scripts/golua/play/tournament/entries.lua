-- Each entrant's part of a tournament's page: what its author needs to know.
local html = require "golua.internal.html"
local printed = require "golua.play.tournament.printed"
local text = require "golua.internal.text"

local tag = html.tag

---@param heading string
---@param lines string
---@return table
local function quote(heading, lines)
  return lines:find "%S" and { tag("h4", { heading }), html.lines(lines) } or {}
end

---What the entrant prints as it fails to load, in its first forfeit, or else in its first match.
---@param contest golua.HeldContest
---@param number integer
---@return table
local function show_output(contest, number)
  local state = contest.state
  local entrant = state.entrants[number]
  if entrant.withdrawn and entrant.games == 0 then
    return quote("What it printed as it loaded", printed.on_loading(entrant.agent.name, contest))
  end
  local tried = 0
  for _, played in ipairs(entrant.first_forfeit and { entrant.first_forfeit } or state.kept) do
    local colour = played.pair[played.black] == number and "black" or played.pair[played.white] == number and "white"
    if colour and tried < 2 and (entrant.first_forfeit or not played.forfeit) then
      local lines = printed.in_game(entrant.agent, played, colour, contest)
      if lines:find "%S" then
        return quote(entrant.first_forfeit and "What it printed in that game" or "What it printed in one game", lines)
      end
      tried = tried + 1
    end
  end
  return {}
end

---@param entrant golua.Entrant
---@param place? integer of its first forfeit in the viewer
---@return table
local function show_faults(entrant, place)
  if not entrant.first_forfeit then
    return entrant.withdrawn and quote("Withdrawn", text.capitalise(entrant.withdrawn))
      or { tag("p", { "No errors." }) }
  end
  local count = ("It forfeited %s."):format(text.count(entrant.forfeits, "game"))
  return {
    tag("p", { entrant.withdrawn and ("Withdrawn: %s."):format(entrant.withdrawn) or count }),
    quote("Its first error", entrant.first_forfeit.forfeit),
    place ~= nil and tag("button", { type = "button", data_game = place, "Show that game" }),
  }
end

---@param contest golua.HeldContest
---@param labels string[]
---@param places table<golua.KeptGame, integer> in the viewer
---@param quick boolean leave out what the entrants print
---@return table
return function(contest, labels, places, quick)
  local entries = {}
  for number, entrant in ipairs(contest.state.entrants) do
    entries[number] = tag("article", {
      id = "entrant-" .. number,
      class = (entrant.withdrawn or entrant.first_forfeit) and "faulty",
      tag("h3", { labels[number] }),
      show_faults(entrant, places[entrant.first_forfeit or 0]),
      not quick and show_output(contest, number),
    })
  end
  return { tag("h2", { "Entrants" }), tag("div", { class = "entrants", entries }) }
end
