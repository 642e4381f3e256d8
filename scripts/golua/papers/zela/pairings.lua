-- A list of games to be played, in which no two entrants are paired twice. Networks are deterministic, so a
-- second game between them would only repeat the first.
local pairings = {}

---@class golua.Pairings
---@field list integer[][] each is { black, white }
---@field private numbers table<integer, integer> each pairing's place in the list
local Pairings = {}
Pairings.__index = Pairings

---@return golua.Pairings
function pairings.new()
  return setmetatable({ list = {}, numbers = {} }, Pairings)
end

---The number of the game between two entrants, if they are paired.
---@param black integer
---@param white integer
---@return integer?
function Pairings:number_of(black, white)
  return self.numbers[black << 32 | white]
end

---@param black integer
---@param white integer
function Pairings:add(black, white)
  if not self:number_of(black, white) then
    self.list[#self.list + 1] = { black, white }
    self.numbers[black << 32 | white] = #self.list
  end
end

return pairings
