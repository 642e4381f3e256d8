-- A spec gives a model, or a game or an agent whose own spec gives the same one.
local golua = require "golua"
local judge = require "tests.fuzz.judge"
local spec = require "golua.internal.spec"

return {
  words = [[go: tictactoe: clobber: kolibrat: connect4: mcts: alphabeta: mixed: ucb: amaf: champion: novice: classic
    size= komi= ko= scoring= suicide= handicap= max_moves= rows= cols= width= height= pieces= goals= depth= playouts=
    prior= playout= weights= time= clock= temperature= seed= memory= =( true false equal 1e999 0x10 nan
    othello: hex: puct: expert model= visits= evaluate= rules= japanese chinese aga linear ntuple: mlp: resnet:
    tuples= 2x2 + [ / ] hidden= blocks= channels= levels=]],
  seeds = function()
    return {
      "go:size=13,komi=-0.5,ko=simple,handicap=4",
      "kolibrat:width=2,height=3,goals=1",
      "mcts:playouts=10,prior=(champion:temperature=1)",
      "alphabeta:depth=2,weights=(1,2,3),random_ties=true",
      "puct:model=(champion),visits=8",
      "ntuple:tuples=4+2x2+[1 2/3 4]",
      "resnet:blocks=1,channels=16",
      " Novice : seed = 3 ",
    }
  end,
  read = function(text)
    judge.try(spec.parse, text)
    if judge.reaches_out(text) then
      return
    end
    judge.try(golua.model, text, "othello:size=6")
    local pos, agent = judge.try(golua.game, text), judge.try(golua.agent, text)
    assert(not pos or golua.game(pos:spec()):spec() == pos:spec(), "the game's spec gives another")
    assert(not agent or golua.agent(agent.name).name == agent.name, "the agent's name gives another")
  end,
}
