-- Stored networks depend on every value of Go's features, so a faster way to find them must change none.
local golua = require "golua"

local SUMS = {
  [5] = 30847371713,
  [9] = 111146866568,
  [10] = 191067751136,
  [13] = 342189693499,
  [19] = 1526239328445,
  [20] = 1691618943344,
}

it("Go's features have the values of their version", function()
  for size, expected in pairs(SUMS) do
    local sum = 0
    for game = 1, 1 + 400 // (size * size) do
      local pos = golua.game("go:size=" .. size)
      for turn = 1, size * size + 20 do
        if pos:over() then
          break
        end
        local moves = pos:candidates()
        local by_move, by_point = pos:move_features()
        for k, move in ipairs(turn % (size // 4) == 0 and moves or {}) do
          for name, value in pairs(by_move[move] or {}) do
            sum = sum + value * (k + turn) * (#name + 31 * name:byte(-1) + 7 * name:byte(-3))
          end
          sum = sum + #(by_point[move] or "") * k
        end
        pos:play(moves[(turn * turn * 7 + game * 13) % #moves + 1])
      end
    end
    assert.equal(expected, sum)
  end
end)
