-- What was stored in a released format must open in every later version. Never remake these fixtures.
-- resumed.txt and played.txt hold the checksums that version 0.1.0 gives, and every later version must give them too.
local golua = require "golua"
local seeded_play = require "tests.support.seeded_play"
local stored_runs = require "tests.support.stored_runs"
local support = require "tests.support"

local FIXTURES = stored_runs.FOLDER

describe("format 1", function()
  for file, moves in pairs {
    ["advised/best.agent"] = "C3 C2 B3 B2 A3 A2",
    ["annealed/best.agent"] = "B1 B4 A1 C4 A1-B2 C4-B3",
    ["blueprints/best-black.agent"] = "B2 A2 E3 B1 E2 D3",
    ["blueprints/best-white.agent"] = "E2 A4 B5 E5 C2 C4",
    ["shared/best.agent"] = "C3 A2 D4 A1 D5 B1",
    ["search.agent"] = "B2 A1 C1 C2 D2 C3",
    ["shared.agent"] = "A3 D3 A4 E4 D1 B1",
  } do
    it("opens " .. file .. ", which plays as it did", function()
      local agent, rng, played = golua.agent(FIXTURES .. file), golua.rng(1), {}
      local pos = golua.game(agent.game or "go:size=5")
      for i = 1, 6 do
        played[i] = agent:move(pos, rng)
        assert(pos:play(played[i]))
      end
      assert.equal(moves, table.concat(played, " "))
    end)
  end

  for run, script in pairs {
    advised = "multiagent_ga",
    annealed = "anneal_kolibrat",
    blueprints = "coevo_cfsa",
    shared = "coevo_shared",
  } do
    it("reports and resumes the run of " .. script .. ", and keeps all that it had", function()
      local scratch <close> = support.scratch()
      scratch:ok(("cp -r %s run && $G report run"):format(support.word(FIXTURES .. run)))
      scratch:ok(("$G experiments/%s.lua --resume run --generations 3"):format(script))
      for _, name in ipairs { "/metrics.csv", "/champions" } do
        local before, after = support.read(FIXTURES .. run .. name), scratch:read("run" .. name)
        assert.is_true(#after > #before)
        assert(after:sub(1, #before) == before, name .. " has changed")
      end
    end)
  end
end)

-- A file of checksums has each case's name on a line, and under it an indented "CHECKSUM PART" for each part.
local function read_checksums(file)
  local cases, name = {}, nil
  for line in io.lines(FIXTURES .. file) do
    local checksum, part = line:match "^  (%x+) (.+)"
    if checksum then
      cases[name][part] = checksum
    else
      name = line
      cases[name] = {}
    end
  end
  return cases
end

local function hold_to_checksums(file, cases)
  local expected, names = read_checksums(file), {}
  for name in pairs(cases) do
    names[#names + 1] = name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    it(name, function()
      assert.same(expected[name], cases[name]())
    end)
  end

  it("every case in " .. file, function()
    for name in pairs(expected) do
      assert(cases[name], name .. " has checksums, but is not run")
    end
  end)
end

describe("writes the bytes that version 0.1.0 writes for", function()
  hold_to_checksums("resumed.txt", stored_runs.cases)
end)

describe("plays as version 0.1.0 does in", function()
  hold_to_checksums("played.txt", seeded_play)
end)
