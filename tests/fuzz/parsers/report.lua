-- A run's description and metrics, which users edit, give a page. An input is run.json, a form feed, and metrics.csv.
local judge = require "tests.fuzz.judge"
local report = require "golua.run.report"
local support = require "tests.support"

local RUN = "tests/fixtures/format-1/runs/fixed/"

require "tests.fuzz.quick_disk"

return {
  words = [["format" "settings" "seed" "script" "game" "generations" null true [ ] { } \u00e9 generation best_fitness
    max_fitness black_novice_wins white_ 1e999 nan -inf , ; "" <b>]],
  seeds = function()
    return { support.read(RUN .. "run.json") .. "\f" .. support.read(RUN .. "metrics.csv") }
  end,
  read = function(bytes, folder)
    local description, metrics = bytes:match "^([^\f]*)\f?(.*)$"
    assert(io.open(folder .. "/run.json", "wb")):write(description):close()
    assert(io.open(folder .. "/metrics.csv", "wb")):write(metrics):close()
    judge.try(report.make, { folder }, { moment = { running = false, quick = true } })
  end,
}
