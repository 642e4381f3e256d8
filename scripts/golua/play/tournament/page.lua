-- The page of a tournament or a match: standings, a cross-table, games, and what each entrant's author needs to know.
local boards = require "golua.play.page.board"
local html = require "golua.internal.html"
local options = require "golua.internal.options"
local pages = require "golua.play.page"
local printed = require "golua.play.tournament.printed"
local repeatable = require "golua.internal.repeatable"
local saving = require "golua.play.page.saving"
local sheets = require "golua.play.tournament.sheets"
local text = require "golua.internal.text"
local words = require "golua.play.match.words"

local tag = html.tag

---The games to step through stop at about this size, in all.
local MOST_BYTES_OF_GAMES = 3000000

---The entrants' names, without a folder that all of their files are in.
---@param entrants golua.Entrant[]
---@return string[]
local function labels_of(entrants)
  local names, common = {}, nil
  for i, entrant in ipairs(entrants) do
    names[i] = entrant.agent.name
    local folder = not names[i]:find "^[^/]*:" and names[i]:match "^(.*/)"
    while folder and common and folder:sub(1, #common) ~= common do
      common = common:match "^(.*/)." or ""
    end
    common = common or folder or nil
  end
  for i, name in ipairs(names) do
    names[i] = common and name:sub(1, #common) == common and name:sub(#common + 1) or name
  end
  return words.tell_apart(names)
end

---A game of each match that counts, those of the best entrants first, and then a second of each.
---@param state golua.Tournament
---@param outcome? table
---@return golua.KeptGame[]
local function games_by_interest(state, outcome)
  local list, place_of = {}, {}
  for place, standing in ipairs(outcome and outcome.standings or {}) do
    place_of[standing.entrant] = place
  end
  for _, played in ipairs(state.kept) do
    if not (state.entrants[played.pair[1]].withdrawn or state.entrants[played.pair[2]].withdrawn) then
      list[#list + 1] = played
    end
  end
  local function rank(played)
    return 2 * #state.entrants * played.number + (place_of[played.pair[1]] or 0) + (place_of[played.pair[2]] or 0)
  end
  repeatable.sort(list, function(a, b)
    return rank(a) < rank(b)
  end)
  return list
end

---Those games, and each entrant's first forfeit.
---@param contest golua.HeldContest
---@param outcome? table
---@param labels string[]
---@return golua.Markup|false
---@return table<golua.KeptGame, integer> places in its list, from 0
local function show_games(contest, outcome, labels)
  local start, viewed, places, bytes = contest.chosen.game, {}, {}, 0
  local board = boards.of(start)
  local function add(played)
    local black, white = labels[played.pair[played.black]], labels[played.pair[played.white]]
    local about, given =
      { title = ("%s (Black) against %s, game %d"):format(black, white, played.number) }, #played.opening
    about.remark = boards.outcome(played, given) .. (given > 0 and (" The first %d were given."):format(given) or "")
    local moves = table.move(played.moves, 1, #played.moves, given + 1, options.merge(played.opening))
    places[played], viewed[#viewed + 1] = #viewed, boards.view(board, start, moves, about)
    local steps = viewed[#viewed].steps
    bytes = bytes + (type(steps) == "string" and #steps or #steps * (40 + #tostring(start)))
  end
  for _, played in ipairs(games_by_interest(contest.state, outcome)) do
    if bytes < MOST_BYTES_OF_GAMES then
      add(played)
    end
  end
  for _, entrant in ipairs(contest.state.entrants) do
    if entrant.first_forfeit and not places[entrant.first_forfeit] then
      add(entrant.first_forfeit)
    end
  end
  return viewed[1] ~= nil and tag("section", { tag("h2", { "Games" }), boards.viewer(board, viewed) }), places
end

---@param outcome golua.TournamentResult
---@param labels string[]
---@return table
local function show_standings(outcome, labels)
  local cells, rows = words.standings(outcome, labels), {}
  for place, standing in ipairs(outcome.standings) do
    if not standing.withdrawn then
      rows[place] = cells[place + 1]
      rows[place][1] = { place .. ". ", tag("a", { href = "#entrant-" .. standing.entrant, labels[standing.entrant] }) }
    end
  end
  return {
    tag("h2", { "Standings" }),
    pages.table(cells[1], rows, "cards"),
    tag("p", { table.concat(words.notes(outcome), " ") }),
    saving("standings", sheets.standings(outcome)),
  }
end

---@param result golua.MatchResult
---@param side 1|2 the row's
---@param labels string[]
---@param place? integer of one of its games in the viewer
---@return golua.Markup
local function show_cell(result, side, labels, place)
  local rate = side == 1 and result.overall.win_rate or 1 - result.overall.win_rate
  local about = ("%s against %s: %s"):format(
    labels[result.entrants[1]],
    labels[result.entrants[2]],
    words.tally(result)
  )
  return tag(place and "button" or "span", {
    class = rate < 0.5 and "lost" or "won",
    style = ("--lead:%.2f"):format(math.abs(2 * rate - 1)),
    title = about,
    data_game = place,
    ("%.0f"):format(100 * rate),
  })
end

---@param outcome golua.TournamentResult
---@param labels string[]
---@param places table<golua.KeptGame, integer>
---@return table
local function show_cross_table(outcome, labels, places)
  local heading, rows, place_of, game_of = { "" }, {}, {}, {}
  for place, standing in ipairs(outcome.standings) do
    if not standing.withdrawn then
      local label = labels[standing.entrant]
      heading[place + 1], rows[place] =
        tag("span", { title = label, place }), { tag("span", { title = label, place .. ". " .. label }) }
      place_of[standing.entrant] = place
    end
  end
  for _, row in ipairs(rows) do
    for column = 2, #heading do
      row[column] = ""
    end
  end
  for played, place in pairs(places) do
    if played.number <= 2 then -- A cell leads to the game in which its row has Black.
      game_of[played.pair[played.black] .. " " .. played.pair[played.white]] = place
    end
  end
  for _, result in ipairs(outcome.matches) do
    for side = 1, result.annulled and 0 or 2 do
      local own, other = result.entrants[side], result.entrants[3 - side]
      local place = game_of[own .. " " .. other] or game_of[other .. " " .. own]
      rows[place_of[own]][place_of[other] + 1] = show_cell(result, side, labels, place)
    end
  end
  return {
    tag("h2", { "Cross-table" }),
    tag(
      "p",
      {
        "The percentage that each row scored against each column.",
        next(places) ~= nil and " Choose one to see a game.",
      }
    ),
    pages.table(heading, rows, "cross"),
    saving("matches", sheets.matches(outcome.matches)),
  }
end

---@param heading string
---@param lines string
---@return table
local function quote(heading, lines)
  return lines:find "%S" and { tag("h4", { heading }), html.lines(lines) } or {}
end

---What the entrant prints as it fails to load, in its first forfeit, or else in its first match.
---@param state golua.Tournament
---@param number integer
---@param chosen table
---@return table
local function show_output(state, number, chosen)
  local entrant = state.entrants[number]
  if entrant.withdrawn and entrant.games == 0 then
    return quote("What it printed as it loaded", printed.on_loading(entrant.agent.name, chosen))
  end
  local tried = 0
  for _, played in ipairs(entrant.first_forfeit and { entrant.first_forfeit } or state.kept) do
    local colour = played.pair[played.black] == number and "black" or played.pair[played.white] == number and "white"
    if colour and tried < 2 and (entrant.first_forfeit or not played.forfeit) then
      local lines = printed.in_game(entrant.agent, played, colour, chosen)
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
---@return golua.Markup[]
local function show_absent(contest, labels)
  local links, passed_over = {}, {}
  for number, entrant in ipairs(contest.state.entrants) do
    if entrant.withdrawn then
      links[#links + 1] = { links[1] and ", " or "", tag("a", { href = "#entrant-" .. number, labels[number] }) }
    end
  end
  for i, one in ipairs(contest.passed_over) do
    passed_over[i] = tag("p", { class = "fault", ("%s was not entered: %s."):format(one.name, one.reason) })
  end
  return {
    links[1] ~= nil and tag("p", { class = "fault", "Withdrawn, and left out of the standings: ", links, "." }),
    passed_over,
  }
end

---@param contest golua.HeldContest
---@param quick boolean leave out the games, and what the entrants print
---@return table body
return function(contest, quick)
  local state, chosen, outcome = contest.state, contest.chosen, contest:result()
  local labels, viewer, places, entries = labels_of(state.entrants), false, {}, {}
  if not quick then
    viewer, places = show_games(contest, outcome, labels)
  end
  for number, entrant in ipairs(state.entrants) do
    entries[number] = tag("article", {
      id = "entrant-" .. number,
      class = (entrant.withdrawn or entrant.first_forfeit) and "faulty",
      tag("h3", { labels[number] }),
      show_faults(entrant, places[entrant.first_forfeit or 0]),
      not quick and show_output(state, number, chosen),
    })
  end
  local results = false ---@type table|false
  if outcome and contest.kind == "match" then
    local rows = words.match_rows(outcome --[[@as golua.MatchResult]])
    results = { pages.table({ "", words.match_title(outcome) }, rows), saving("match", sheets.matches { outcome }) }
  elseif outcome then
    local about = ("%s of %s for each pair, with seed %d."):format(
      text.count(chosen.games, "game"),
      chosen.game:spec(),
      chosen.seed
    )
    results = { tag("p", { about }), show_standings(outcome, labels), show_cross_table(outcome, labels, places) }
  end
  return {
    show_absent(contest, labels),
    results,
    viewer,
    tag("h2", { "Entrants" }),
    tag("div", { class = "entrants", entries }),
  }
end
