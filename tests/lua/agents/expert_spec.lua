local golua = require "golua"
local new_server = require "golua.gtp.server"
local new_session = require "golua.gtp.session"
local support = require "tests.support"

describe("expert", function()
  it("is small, and beats champion without search", function()
    assert.is_true(#support.read "scripts/golua/agents/expert.agent" < 2000000)
    assert.is_true(golua.match("expert", "champion", { games = 60 }).wins >= 52)
  end)

  it("beats novice on any board, at any komi, and by territory", function()
    for _, rules in ipairs { "size=7", "size=13", "size=19", "komi=-12.5", "komi=20.5", "scoring=territory" } do
      assert.equal(2, golua.match("expert", "novice", { games = 2, game = "go:" .. rules }).wins, rules)
    end
  end)

  it("is listed with the options that it plays by", function()
    local scratch <close> = support.scratch()
    support.says(scratch:ok("$G list expert").out, "int8=true")
  end)

  it("plays legally on the smallest and the largest board", function()
    for _, game in ipairs { "go:size=2", "go:size=25,max_moves=20" } do
      assert.equal(0, golua.match("expert", "puct:visits=4", { games = 2, game = game }).forfeits)
    end
  end)

  it("is the default player of Go, with a search", function()
    local answer = new_server(new_session(golua.agent "alphabeta:depth=1,weights=(points=1)", golua.game "kolibrat", 1))
    answer "setgame go"
    support.says(answer "getblack", "puct:model=expert")
  end)
end)
