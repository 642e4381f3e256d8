-- A batch of games as the matrices that fitness functions read, in memory that grows with the games played.
local core = require "golua.internal.core"
local sparse = require "golua.internal.sparse"

local results = {}

---A row for each of one colour's entrants, and a column for each opponent.
---@class golua.Matrices
---@field results golua.Results
---@field scores golua.Row[]
---@field opponent_scores golua.Row[]

---Plain lists are quicker to make and to read, so they serve unless rows are long and mostly empty.
---@param entrants integer on each side
---@param games integer
---@return boolean
local function is_sparse(entrants, games)
  return entrants > 200 and 4 * games < entrants * entrants
end

---One colour's matrices, as plain lists.
---@param games golua.Games
---@param colour golua.Colour
---@return golua.Matrices
function results.of(games, colour)
  return {
    results = games:results(colour),
    scores = games:scores(colour),
    opponent_scores = games:opponent_scores(colour),
  }
end

---One colour's matrices, for games between listed pairs.
---@param games golua.Games
---@param colour golua.Colour
---@param pairings integer[][] { black, white } for each game
---@param entrants integer on each side
---@return golua.Matrices
function results.of_pairs(games, colour, pairings, entrants)
  if not is_sparse(entrants, #games) then
    return results.of(games, colour)
  end
  local own, other, sign = 1, 2, 1
  if colour == "white" then
    own, other, sign = 2, 1, -1
  end
  local function matrix(values, factor)
    local rows = {}
    for i = 1, entrants do
      rows[i] = {}
    end
    for k, pair in ipairs(pairings) do
      rows[pair[own]][pair[other]] = factor * values[k]
    end
    for _, cells in ipairs(rows) do
      sparse.row(cells, entrants)
    end
    return rows
  end
  local points = { core.points_of(games) }
  return {
    results = matrix(games:outcomes(), sign),
    scores = matrix(points[own], 1),
    opponent_scores = matrix(points[other], 1),
  }
end

return results
