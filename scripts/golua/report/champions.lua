-- A run's champions against each other: the matrix that shows cycling and forgetting, and their openings.
local arena = require "golua.arena"
local axes = require "golua.report.axes"
local core = require "golua.internal.core"
local html = require "golua.report.html"
local text = require "golua.internal.text"

local tag = html.tag
local champions = {}

local FRAME, OPENING_MOVES = { left = 62, top = 10, width = 330, height = 330 }, 7

---A run's champions, and the game that they play.
---@class golua.Gallery
---@field start golua.Position
---@field last integer generation
---@field find fun(generation: integer, colour: golua.Colour): golua.Agent?
---@field quick boolean they are networks on a game in C, so that thousands of games take a moment
---@field opponents golua.Agent[] what it trained against, if that is safe to play, and a judge
---@field threads? integer

---Evenly spaced generations, and each side's champions in them. Empty unless both sides have some, or
---there is a stand-in for a side that has none.
---@param gallery golua.Gallery
---@param first integer
---@param last integer
---@param most integer
---@param stand_in? golua.Agent
---@return { generations: integer[], black: golua.Agent[], white: golua.Agent[] }
function champions.sample(gallery, first, last, most, stand_in)
  local count, found = math.min(most, last - first + 1), { generations = {}, black = {}, white = {} }
  for k = 1, count do
    local generation = count == 1 and last or first + (k - 1) * (last - first) // (count - 1)
    local black, white = gallery.find(generation, "black"), gallery.find(generation, "white")
    black, white = black or white and stand_in, white or black and stand_in
    if black and white then
      local at = #found.generations + 1
      found.generations[at], found.black[at], found.white[at] = generation, black, white
    end
  end
  return found
end

---@param gallery golua.Gallery
---@return golua.Markup?
function champions.matrix(gallery)
  local sample = champions.sample(gallery, 1, gallery.last, gallery.quick and 33 or 8)
  local generations, count, cells = sample.generations, #sample.generations, {}
  if count == 0 then
    return nil
  end
  local games = arena { game = gallery.start, black = sample.black, white = sample.white, threads = gallery.threads }
  local results, scores, opposing = games:results "black", games:scores "black", games:opponent_scores "black"
  local side, wide, later = FRAME.width / count, core.game_facts(gallery.start).full_score / 4, { 0, 0 }
  for i = 1, count do
    for j = 1, count do
      local result, margin = results[i][j], math.abs(scores[i][j] - opposing[i][j])
      local winner = result == 0 and "drawn" or result == 1 and "black" or "white"
      local words = result == 0 and "a draw" or ("%s wins by %g"):format(text.capitalise(winner), margin)
      later = i == j and later or { later[1] + (1 + (i > j and result or -result)) / 2, later[2] + 1 }
      cells[#cells + 1] = tag("rect", {
        class = winner .. (margin < wide and " narrow" or ""),
        x = FRAME.left + (i - 1) * side,
        y = FRAME.top + (count - j) * side,
        width = side,
        height = side,
        tag("title", { ("Black %d, White %d: %s"):format(generations[i], generations[j], words) }),
      })
    end
  end
  local half = count > 1 and (generations[count] - generations[1]) / (count - 1) / 2 or 0.5
  local low, high = generations[1] - half, generations[count] + half
  local frame =
    axes.draw(FRAME, axes.fit("Black's generation", low, high, true), axes.fit("White's generation", low, high, true))
  return tag("figure", {
    class = "matrix",
    tag("h3", { "Champion against champion" }),
    tag("svg", { viewBox = "0 0 410 380", role = "img", aria_label = "Champion against champion", frame, cells }),
    tag("figcaption", {
      tag("span", { class = "key black", "Black wins" }),
      tag("span", { class = "key white", "White wins" }),
      tag("span", { class = "key drawn", "drawn" }),
      " Faint is a narrow win. Steady progress would be Black's colour below the diagonal and White's above;",
      " bands mean cycling or forgetting.",
      later[2] > 0 and (" The later champion scores %.0f%%."):format(100 * later[1] / later[2]),
    }),
  })
end

---How often each move is among a side's first few, when the champions of one generation meet.
---@param gallery golua.Gallery
---@param first integer
---@param last integer
---@return table<golua.Colour, table<string, number>>? shares of the games
function champions.openings(gallery, first, last)
  local sample, pairs = champions.sample(gallery, first, last, gallery.quick and 100 or 10, gallery.opponents[1]), {}
  for k in ipairs(sample.generations) do
    pairs[k] = { k, k }
  end
  if not pairs[1] then
    return nil
  end
  local batch = { game = gallery.start, black = sample.black, white = sample.white, pairs = pairs }
  batch.threads = gallery.threads
  local games, shares = arena(batch), { black = {}, white = {} }
  for k = 1, #games do
    local pos, made = gallery.start:copy(), { black = { count = 0 }, white = { count = 0 } }
    for _, move in ipairs(table.move(games:get(k).moves, 1, 2 * OPENING_MOVES, 1, {})) do
      local colour = pos:to_play()
      local own = made[colour]
      if own.count < OPENING_MOVES and not own[":" .. move] then
        shares[colour][move] = (shares[colour][move] or 0) + 1 / #games
      end
      own.count, own[":" .. move] = own.count + 1, true
      pos:play(move)
    end
  end
  for colour in next, shares do
    shares[colour] = gallery.find(sample.generations[1], colour) and shares[colour] or nil
  end
  return shares
end

return champions
