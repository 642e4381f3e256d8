-- The phantom parasite (Rosin 1997; Zela 2013, 3.10.5): one more opponent, who beats those who beat
-- everyone, and loses to those who lost to anyone. Under sharing that keeps a niche for beatable
-- players, from whom the other side can still learn.

---@param shared golua.Fitness
---@return golua.Fitness
return function(shared)
  return function(results, ctx)
    shared(results) -- which says what is wrong with them, if anything
    local haunted = {}
    for i, row in ipairs(results) do
      local worst = 1
      for _, result in ipairs(row) do
        worst = math.min(worst, result or 1)
      end
      haunted[i] = table.move(row, 1, #row, 1, { [#row + 1] = -worst })
    end
    return shared(haunted, ctx)
  end
end
