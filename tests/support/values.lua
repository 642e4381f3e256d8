-- Seeded values of every shape that the serialiser takes.
local values = {}

local EDGES = { 0, -0.0, 1, 1.0, -1.5, math.mininteger, math.maxinteger, 2.0 ^ 63, math.huge, -math.huge, 5e-324, "" }

local function scalar(rng)
  local sort = rng:int(1, 6)
  if sort == 1 then
    return rng:choice(EDGES)
  elseif sort == 2 then
    return rng:int(-3, 6)
  elseif sort == 3 then
    return rng:normal()
  elseif sort == 4 then
    return rng:int(0, 1) == 1
  end
  local pieces = {}
  for i = 1, rng:int(1, 3) do
    pieces[i] = rng:choice { "a", "B", "b", "\0", "\255", "1" }
  end
  return table.concat(pieces)
end

-- Its tables are lists, maps or both, and may be shared or contain themselves.
function values.random(rng, depth, tables)
  tables = tables or {}
  if depth == 0 or (#tables > 0 and rng:float() < 0.6) then
    return scalar(rng)
  elseif #tables > 0 and rng:float() < 0.2 then
    return rng:choice(tables)
  end
  local value = {}
  tables[#tables + 1] = value
  for i = 1, rng:int(0, 4) do
    value[i] = values.random(rng, depth - 1, tables)
  end
  for _ = 1, rng:int(0, 4) do
    local key = scalar(rng)
    value[key] = values.random(rng, depth - 1, tables)
  end
  return value
end

return values
