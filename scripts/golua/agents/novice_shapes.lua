-- The shapes that `novice` knows, in three grades of urgency. They are a module of their own so that
-- they are compiled once, and not for every game.
local patterns = require "golua.games.go.patterns"

local shapes = {}

shapes.urgent = patterns {
  -- Connect against a cut, unless a third stone guards the point already.
  [[ ? X O
     o * X
     ? o ? ]],
  -- Block a push through a one-point jump, or between a stone and the edge.
  [[ ? O ?
     X * X
     ? x ? ]],
  [[ O X ?
     O * .
     # # # ]],
}

shapes.ordinary = patterns {
  -- The vital point of three points in a row or round a corner: theirs, then ours.
  [[  ?   [O#] [O#] [O#]  ?
     [O#]  .    *    .   [O#]
      ?   [O#]  O   [O#]  ?  ]],
  [[  ?   [O#] [O#]  ?
     [O#]  *    .   [O#]
     [O#]  .    O    ?
      ?   [O#]  ?    ?  ]],
  [[  ?   [X#] [X#] [X#]  ?
     [X#]  .    *    .   [X#]
      ?   [X#]  X   [X#]  ?  ]],
  [[  ?   [X#] [X#]  ?
     [X#]  *    .   [X#]
     [X#]  .    X    ?
      ?   [X#]  ?    ?  ]],
  -- Cut two stones that touch only at a corner.
  [[ O X
     * O ]],
  -- An empty 4-4 point, and an empty 3-3 point.
  [[ ? ? ? . . .
     # . . . * .
     ? ? . . . .
     ? ? . . . ?
     ? ? ? ? . ?
     ? ? ? ? # ? ]],
  [[ ? ? . . .
     # . . * .
     ? . . . .
     ? ? . . ?
     ? ? ? # ? ]],
  -- A two-point extension along the third line, and along the fourth.
  [[ ? . . . .
     X . . * .
     ? . . . .
     ? ? ? . ?
     ? ? ? # ? ]],
  [[ ? . . . .
     X . . * .
     ? . . . .
     ? ? ? . ?
     ? ? ? . ?
     ? ? ? # ? ]],
  -- A one-point jump, on the third line or above.
  [[ ? ? _ ? ?
     ? . . o ?
     X . * o _
     ? . . o ?
     ? ? _ ? ? ]],
}

shapes.minor = patterns {
  -- Complete an eye.
  [[ [X#]  *    x
     [X#]  .    X
     [X#] [X#] [X#] ]],
  [[  x    *    x
      X    .    X
     [X#] [X#] [X#] ]],
  -- Block on the first line, and on the second.
  [[ ? X ?
     O * .
     # # # ]],
  [[ ? X ?
     O * .
     _ . .
     # # # ]],
}

return shapes
