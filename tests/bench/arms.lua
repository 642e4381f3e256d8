-- golua tests/bench/arms.lua STUDY...: how each arm's best.agent does against Go's judges, as a mean over its seeds.
local golua = require "golua"
local history = require "golua.run.report.history"

for _, study in ipairs(arg) do
  for _, arm in ipairs(history.arms_of(study)) do
    io.write(("%-30s"):format(study .. " " .. arm.name))
    for _, judge in ipairs { "novice", "champion" } do
      local rates = {}
      for i, folder in ipairs(arm.folders) do
        rates[i] = 100 * golua.match(folder .. "/best.agent", judge, { games = 1000, seed = 1 }).win_rate
      end
      local mean = golua.statistics.estimate(rates)
      io.write(("  %s %.1f%% (%.1f to %.1f)"):format(judge, mean.mean, table.unpack(mean.interval or { 0, 100 })))
    end
    print()
  end
end
