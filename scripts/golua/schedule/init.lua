-- Schedules: functions of the generation, counted from 1, that stand in for a numeric setting.
local schedule = {}

---@alias golua.Schedule fun(generation: integer, ctx: golua.Context): number

---0.1, 0.2 ... 0.9, 0, and round again for Black; White gets the remainder (Zela 2013, 5.7).
---@type golua.Schedule
function schedule.cycle(generation, ctx)
  local tenths = generation % 10
  return (ctx and ctx.colour == "white" and 10 - tenths or tenths) / 10
end

---What chi leaves of 1.
---@type golua.Schedule
function schedule.complement(_, ctx)
  return 1 - ctx.settings.chi
end

return schedule
