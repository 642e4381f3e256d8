-- Schedules: functions of the generation, counted from 1, that stand in for a numeric setting.
local context = require "golua.run.context"

local schedule = {}

---@alias golua.Schedule fun(generation: integer, ctx: golua.Context): number

---For Black the values are 0.1, 0.2 ... 0.9, 0, repeating. White gets 1 minus Black's.
---@type golua.Schedule
function schedule.cycle(generation, ctx)
  local tenths = generation % 10
  if ctx and ctx.colour == "white" then
    tenths = 10 - tenths
  end
  return tenths / 10
end

---1 - chi. It is the default for alpha, so that the two weights of a mixed fitness add up to 1.
---@type golua.Schedule
function schedule.complement(_, ctx)
  return 1 - context.expect(ctx, "the schedule complement", "chi").chi
end

return schedule
