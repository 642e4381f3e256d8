-- The page of a tournament or a match: standings, a cross-table, games, and what each entrant's author needs to know.
local boards = require "golua.play.page.board"
local html = require "golua.internal.html"
local options = require "golua.internal.options"
local pages = require "golua.play.page"
local repeatable = require "golua.internal.repeatable"
local saving = require "golua.play.page.saving"
local sheets = require "golua.play.tournament.sheets"
local show_entries = require "golua.play.tournament.entries"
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
    about.remark = boards.outcome(played, given)
      .. (given > 0 and (" The first %d were its opening."):format(given) or "")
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
  local heading, rows, place_of, game_of = { "" }, {}, {}, {} ---@type any[], table[], table, table
  for place, standing in ipairs(outcome.standings) do
    if not standing.withdrawn then
      local label = labels[standing.entrant]
      heading[place + 1], rows[place] =
        tag("span", { title = label, place }), { tag("span", { place .. ". " .. label }) }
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
    tag("p", {
      "The percentage that each row scored against each column.",
      next(places) ~= nil and " Choose one to see a game.",
    }),
    pages.table(heading, rows, "cross"),
    saving("matches", sheets.matches(outcome.matches)),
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
---@param outcome table
---@param labels string[]
---@param places table<golua.KeptGame, integer>
---@return table
local function show_results(contest, outcome, labels, places)
  if contest.kind == "match" then
    local figures = pages.table({ "", words.match_title(outcome) }, words.match_rows(outcome))
    return { figures, saving("match", sheets.matches { outcome }) }
  end
  local chosen = contest.chosen
  local about = ("Each pair plays %s of %s"):format(text.count(chosen.games, "game"), chosen.game:spec())
  return {
    tag("p", { ("%s, with seed %d."):format(about, chosen.seed) }),
    show_standings(outcome, labels),
    show_cross_table(outcome, labels, places),
  }
end

---@param contest golua.HeldContest
---@param quick boolean leave out the games, and what the entrants print
---@return table body
return function(contest, quick)
  local outcome, labels = contest:result(), labels_of(contest.state.entrants)
  local viewer, places = false, {} ---@type golua.Markup|false, table
  if not quick then
    viewer, places = show_games(contest, outcome, labels)
  end
  local results = outcome and show_results(contest, outcome, labels, places) or false
  return { show_absent(contest, labels), results, viewer, show_entries(contest, labels, places, quick) }
end
