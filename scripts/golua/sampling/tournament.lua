-- Tournament sampling (Angeline and Pollack 1993, as Zela 2013 gives it in 3.10.6). Small groups play,
-- and the better half go on, until those left are the panel that the other side must face.
local golua = require "golua"

local GROUP = 4

---@param field table<golua.Colour, integer[]>
---@param ctx golua.Context
---@return table<golua.Colour, number[]> leads for each place in the field, its mean result
local function play_round(field, ctx)
  local count, places, pairs = #field.black, {}, {}
  local groups = math.max(1, count // GROUP)
  for i = 1, count do
    for j = (i - 1) % groups + 1, count, groups do
      places[#places + 1], pairs[#pairs + 1] = { i, j }, { field.black[i], field.white[j] }
    end
  end
  local leads = { black = {}, white = {} }
  for k, result in ipairs(ctx.play(pairs)) do
    local i, j = table.unpack(places[k])
    local share = result / ((count - (i - 1) % groups - 1) // groups + 1)
    leads.black[i], leads.white[j] = (leads.black[i] or 0) + share, (leads.white[j] or 0) - share
  end
  return leads
end

---@type golua.Sampling
return function(ctx)
  local count, wanted = ctx.settings.blueprints, (ctx.settings.sample + 1) // 2
  local field = { black = ctx.rng:sample(count), white = ctx.rng:sample(count) }
  while #field.black > wanted do
    local leads, kept = play_round(field, ctx), math.max(wanted, #field.black // 2)
    for _, colour in ipairs { "black", "white" } do
      local order, survivors = golua.ranking(leads[colour]), {}
      for place, rank in ipairs(ctx.rng:sample(kept)) do
        survivors[place] = field[colour][order[rank]]
      end
      field[colour] = survivors
    end
  end
  return { black = field.white, white = field.black }
end
