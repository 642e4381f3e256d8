---@meta

---@class golua.PlayedGame
---@field black integer which of that side's entrants
---@field white integer
---@field winner? golua.Colour
---@field points table<golua.Colour, number> as the board stood at the end
---@field seconds table<golua.Colour, number> 0 unless the batch was timed
---@field moves string[]
---@field resigned boolean
---@field forfeit? string what the loser did wrong
---@field fault? golua.ErrorKind and of what kind that was

---The results of a batch; `#games` counts them.
---@class golua.Games: userdata
---@operator len: integer
local Games = {}

---@param number integer
---@return golua.PlayedGame
function Games:get(number) end

---Wins by colour, forfeited games among them.
---@return { black: integer, white: integer, draws: integer, forfeits: integer, moves: integer }
function Games:totals() end

---A row for each of a colour's entrants: 1 won, -1 lost, 0 drawn, false not played.
---@param colour golua.Colour
---@param opponents? integer[] only these columns
---@return golua.Results
function Games:results(colour, opponents) end

---@param colour golua.Colour
---@param opponents? integer[] only these columns
---@return (number|false)[][]
function Games:scores(colour, opponents) end

---@param colour golua.Colour
---@param opponents? integer[] only these columns
---@return (number|false)[][]
function Games:opponent_scores(colour, opponents) end

---For each game in turn, Black's result (1, 0 or -1), and Black's lead in points.
---@return integer[] results
---@return number[] leads
function Games:outcomes() end
