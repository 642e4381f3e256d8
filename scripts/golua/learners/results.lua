-- The results of a competition, and arithmetic on the matrices that fitness functions read. Such a matrix has a row for
-- each member of a population and a column for each opponent, with false where the two did not play.
local context = require "golua.run.context"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local sparse = require "golua.internal.sparse"

local results = {}

local OPPONENT, MATRICES = { black = "white", white = "black" }, { "results", "scores", "opponent_scores" }

---@alias golua.Matrix golua.Row[]

---Higher is better. The optional matrix is the credit: what each game added to its row's fitness.
---@alias golua.Fitness fun(results: golua.Matrix, ctx?: golua.Context): number[], golua.Matrix?

---@type table<integer, integer[]> the numbers from 1 to each length
local counting = setmetatable({}, { __mode = "v" })

---The columns in which a row may have a game, in order. The list must not be changed.
---@param row golua.Row
---@return integer[]
function results.columns(row)
  if getmetatable(row) == sparse.CLASS then
    return sparse.columns(row)
  end
  local columns = counting[#row] or {}
  for j = #columns + 1, #row do
    columns[j] = j
  end
  counting[#row] = columns
  return columns
end

---Counts the games that each column lost and won. Raises if it is not a matrix of results.
---@param matrix golua.Matrix
---@return integer[] lost
---@return integer[] won
function results.tally(matrix)
  errors.expect(type(matrix) == "table", "results", "a list of rows", matrix)
  local lost, won, width = {}, {}, type(matrix[1]) == "table" and #matrix[1] or 0
  for j = 1, width do
    lost[j], won[j] = 0, 0
  end
  for i, row in ipairs(matrix) do
    if type(row) ~= "table" or #row ~= width then
      errors.fail("bad argument 'results' (row %d must be a list as long as the first)", i)
    end
    local columns = results.columns(row)
    for k = 1, #columns do
      local j = columns[k]
      local result = row[j]
      if result == 1 then
        lost[j] = lost[j] + 1
      elseif result == -1 then
        won[j] = won[j] + 1
      elseif result and result ~= 0 then
        errors.fail("bad argument 'results' ([%d][%d] must be 1, -1, 0 or false, not %s)", i, j, result)
      end
    end
  end
  return lost, won
end

---Each row's sum, over the games that it played, of their cells or of some function of them.
---@param matrix golua.Matrix
---@param value? fun(cell: number, i: integer, j: integer): number
---@return number[] sums
---@return integer[] games at least 1 for each row, so that a sum can be divided by it
function results.sums(matrix, value)
  local sums, games = {}, {}
  for i, row in ipairs(matrix) do
    local sum, played, columns = 0.0, 0, results.columns(row)
    for k = 1, #columns do
      local j = columns[k]
      local cell = row[j]
      if cell then
        sum, played = sum + (value and value(cell, i, j) or cell), played + 1
      end
    end
    sums[i], games[i] = sum, played > 0 and played or 1
  end
  return sums, games
end

---Like `sums`, for each row's mean. It is 0 for a row that played no game.
---@param matrix golua.Matrix
---@param value? fun(cell: number, i: integer, j: integer): number
---@return number[] means
---@return integer[] games
function results.means(matrix, value)
  local means, games = results.sums(matrix, value)
  for i, sum in ipairs(means) do
    means[i] = sum / games[i]
  end
  return means, games
end

---A matrix of credit, with 0 where no game was played. A row is worked out when it is first read, because memory reads
---only the champion's.
---@param matrix golua.Matrix
---@param value fun(cell: number, i: integer, j: integer): number
---@return number[][]
function results.credit(matrix, value)
  return setmetatable({}, {
    __pairs = ipairs,
    __len = function()
      return #matrix
    end,
    __index = function(rows, i)
      if matrix[i] then
        rows[i] = {}
        for j, cell in ipairs(matrix[i]) do
          rows[i][j] = cell and value(cell, i, j) or 0
        end
        return rows[i]
      end
    end,
  })
end

---A game's reward mixes its result with its lead in points, which says more and so is less noisy.
---@param result integer
---@param lead number
---@param margin number the lead's share of the reward
---@param half_lead number a lead that earns half of the most that one can
---@return number reward from -1 to 1
function results.reward(result, lead, margin, half_lead)
  if lead == 0 then
    return (1 - margin) * result
  end
  return (1 - margin) * result + margin * lead / (math.abs(lead) + half_lead)
end

---One population's games, as its fitness function and its selection scheme find them in `ctx`.
---@class golua.Played
---@field results golua.Matrix 1 won, -1 lost, 0 drawn
---@field scores golua.Matrix
---@field opponent_scores golua.Matrix
---@field full_score number
---@field not_lost? number the share of its games that were won or drawn
---@field game? fun(i: integer, j: integer): string[]?, golua.Position? row i against column j: the moves, from where

---Calls the fitness function in a setting, and checks what it returns.
---@param played golua.Played
---@param name string the setting
---@param ctx golua.Context
---@return number[] fitness
---@return any credit not checked
function results.fitness(played, name, ctx)
  local values, credit = context.derive(ctx, played):call(name, played.results)
  local count, where = #played.results, context.place(ctx)
  if type(values) ~= "table" or #values ~= count then
    local found = type(values) == "table" and #values or errors.show(values)
    errors.fail("%s must return a list of %d numbers, one for each row, not %s (%s)", name, count, found, where)
  end
  for i = 1, count do
    if not errors.is_finite(values[i]) then
      errors.fail("%s returned %s for row %d in %s; it must be a finite number", name, errors.show(values[i]), i, where)
    end
  end
  return table.move(values, 1, count, 1, {}), credit
end

---The column of a row's best won game, if it won any: the game with the most credit, or else with the widest lead.
---@param played golua.Played
---@param i integer
---@param credit any from the fitness function
---@param ctx golua.Context
---@return integer?
function results.best_win(played, i, credit, ctx)
  local best, best_value = nil, -math.huge
  for _, j in ipairs(results.columns(played.results[i])) do
    if played.results[i][j] == 1 then
      local value = played.scores[i][j] - played.opponent_scores[i][j] ---@type any
      if credit ~= nil then
        value = type(credit) == "table" and type(credit[i]) == "table" and credit[i][j]
      end
      if type(value) ~= "number" or value ~= value then
        errors.fail("the credit for game [%d][%d] is %s (%s)", i, j, errors.show(value), context.place(ctx))
      elseif value > best_value then
        best, best_value = j, value
      end
    end
  end
  return best
end

---The same games, with the rows in another order.
---@param played golua.Played
---@param order integer[] for each new row, the old one
---@return golua.Played
function results.reorder(played, order)
  local moved = {}
  moved.full_score, moved.not_lost = played.full_score, played.not_lost
  for _, name in ipairs(MATRICES) do
    moved[name] = {}
    for i, old in ipairs(order) do
      moved[name][i] = played[name][old]
    end
  end
  function moved.game(i, j)
    return played.game(order[i] or i, j)
  end
  return moved
end

---@class golua.Results
---@field games golua.Games
---@field start golua.Position the first opening
---@field openings golua.Position[]
---@field counts table<golua.Colour, integer> the members of each side
---@field guests table<golua.Colour, integer> other agents, which are numbered after those and get no fitness
---@field pairs? integer[][] { black, white, opening } for each game, unless all played all
---@field panels? table<golua.Colour, integer[][]> the game of each member against each opponent of its panel
---@field is_remembered boolean the next generation's sampling scheme may want this one's members and results
---@field private by_colour table<golua.Colour, golua.Played>
local Results = {}
Results.__index = Results

---@param fields table
---@return golua.Results
function results.new(fields)
  fields.by_colour = {}
  return setmetatable(fields, Results)
end

---Visits the game that each member of one colour played against each opponent.
---@param self golua.Results
---@param colour golua.Colour
---@param visit fun(i: integer, j: integer, number: integer)
local function each_game(self, colour, visit)
  for i, numbers in ipairs(self.panels and self.panels[colour] or {}) do
    for j, number in ipairs(numbers) do
      visit(i, j, number)
    end
  end
  local own, count = colour == "black" and 1 or 2, self.counts[colour]
  for number, pair in ipairs(not self.panels and self.pairs or {}) do
    if pair[own] <= count then
      visit(pair[own], pair[3 - own], number)
    end
  end
end

---One colour's matrices, filled in game by game, in time and memory that grow with the games played.
---@param self golua.Results
---@param colour golua.Colour
---@return golua.Played
local function fill(self, colour)
  local outcomes, points = self.games:outcomes(), {}
  points.black, points.white = core.points_of(self.games)
  local rows, scores, opponent_scores, games, lost = {}, {}, {}, 0, 0
  local sign, own, others = colour == "black" and 1 or -1, points[colour], points[OPPONENT[colour]]
  local width = self.panels and #self.panels[colour][1] or self.counts[OPPONENT[colour]] + self.guests[OPPONENT[colour]]
  for i = 1, self.counts[colour] do
    rows[i], scores[i], opponent_scores[i] = {}, {}, {}
  end
  each_game(self, colour, function(i, j, number)
    games, lost = games + 1, lost + (sign * outcomes[number] == -1 and 1 or 0)
    rows[i][j], scores[i][j], opponent_scores[i][j] = sign * outcomes[number], own[number], others[number]
  end)
  local played = { results = rows, scores = scores, opponent_scores = opponent_scores }
  for _, name in ipairs(self.panels and {} or MATRICES) do
    sparse.rows(played[name], width)
  end
  played.not_lost = 1 - lost / math.max(games, 1)
  return played
end

---The games of one colour's population.
---@param colour golua.Colour
---@return golua.Played
function Results:of(colour)
  if self.by_colour[colour] then
    return self.by_colour[colour]
  end
  local games, rows, columns = self.games, self.counts[colour], self.counts[OPPONENT[colour]]
  local played
  -- The core's plain lists are quicker to make and to read, so they serve unless rows are long and mostly empty.
  if self.panels or self.guests.black + self.guests.white > 0 or (columns > 200 and 4 * #games < rows * columns) then
    played = fill(self, colour)
  else
    played = {
      results = games:results(colour),
      scores = games:scores(colour),
      opponent_scores = games:opponent_scores(colour),
      not_lost = 1 - games:totals()[OPPONENT[colour]] / #games,
    }
  end
  played.full_score = core.game_info(self.start).full_score

  local width, numbers = #played.results[1], nil
  function played.game(i, j)
    errors.expect(math.type(i) == "integer" and i >= 1 and i <= rows, "i", "a row of the results", i)
    errors.expect(math.type(j) == "integer" and j >= 1 and j <= width, "j", "a column of the results", j)
    if not self.pairs then
      return games:get(colour == "black" and (i - 1) * columns + j or (j - 1) * rows + i).moves, self.start:copy()
    end
    if not numbers then
      numbers = {}
      each_game(self, colour, function(row, column, number)
        numbers[row * width + column] = number
      end)
    end
    local number = numbers[i * width + j]
    if number then
      return games:get(number).moves, self.openings[self.pairs[number][3]]:copy()
    end
  end
  self.by_colour[colour] = played
  return played
end

---The games of a population that played both colours: a column for each opponent as Black, and then as White.
---@return golua.Played
function Results:of_both()
  local black, white = self:of "black", self:of "white"
  local joined = {}
  joined.full_score, joined.not_lost = black.full_score, (black.not_lost + white.not_lost) / 2
  function joined.game(i, j)
    local width = #black.results[1]
    if math.type(j) == "integer" and j > width then
      return white.game(i, j - width)
    end
    return black.game(i, j)
  end
  for _, name in ipairs(MATRICES) do
    joined[name] = {}
    for i, row in ipairs(black[name]) do
      joined[name][i] = sparse.join { row, white[name][i] }
    end
  end
  return joined
end

---Each member's total reward, where one population played both colours. Games in pairs need no matrix, and so all
---count, even if a pair met more than once.
---@param margin number
---@param half_lead number
---@return number[]
function Results:rewards(margin, half_lead)
  if self.panels or not self.pairs or self.guests.black + self.guests.white > 0 then
    local played = self:of_both()
    return (results.sums(played.results, function(result, i, j)
      return results.reward(result, played.scores[i][j] - played.opponent_scores[i][j], margin, half_lead)
    end))
  end
  local rewards, outcomes, leads = {}, self.games:outcomes()
  for member = 1, self.counts.black do
    rewards[member] = 0
  end
  for k, pair in ipairs(self.pairs) do
    local black, white, reward = pair[1], pair[2], results.reward(outcomes[k], leads[k], margin, half_lead)
    rewards[black], rewards[white] = rewards[black] + reward, rewards[white] - reward
  end
  return rewards
end

return results
