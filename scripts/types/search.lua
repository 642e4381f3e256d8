---@meta

---What the C side reads besides the options that it declares, such as core.alphabeta_options.
---@class golua.SearchSettings: table<string, any>
---@field kind string
---@field memory? integer megabytes
---@field every_move? boolean value each move, not just the best
---@field weights? number[]
---@field informed? boolean use the game's own playout policy
---@field game_priors? boolean use the game's own priors
---@field policy_model? golua.Evaluator
---@field value_model? golua.Evaluator
---@field goal? string a place; whoever owns it at the end of a playout wins

---Likewise, besides core.puct_options.
---@class golua.PuctSettings: table<string, any>
---@field model? golua.Evaluator
---@field hooks? { evaluate?: function, prior?: function, instruction_limit?: integer } a model in Lua, in its place
---@field memory integer megabytes
---@field resume? boolean keep the whole tree, if its root is this very position
---@field partial? boolean only grow the tree, and report its candidates
---@field friendly? boolean dead pieces are taken off at the end, whatever the rules say
---@field avoid? string[] moves that the root may not play

---The tree of a PUCT search.
---@class golua.Tree
local Tree = {}

---Frees its memory, and forgets its game.
function Tree:clear() end

---@class golua.SearchResult
---@field move string
---@field value? number for the side to play: an evaluation, or a win rate
---@field values? table<string, number>
---@field line? string[]
---@field nodes? integer
---@field playouts? integer
---@field visits? integer
---@field lead? number in points, for the side to play
---@field depth? integer
---@field solved? boolean
---@field candidates? golua.Candidate[] from a partial search, like the next
---@field ownership? number[] for Black, by cell
---@field table? { lookups: integer, hits: integer, stores: integer, collisions: integer, entries: integer }

---What a PUCT search knows of one move.
---@class golua.Candidate
---@field move string
---@field visits integer
---@field merit number by which the search orders its moves
---@field prior number
---@field win_rate number Black's
---@field score? number Black's lead in points, if the model forecasts ownership
---@field line string[] which begins with the move

---What C keeps of a game that is written in Lua.
---@class golua.RulesDescription
---@field name string
---@field all_moves string[]
---@field evaluates boolean
---@field features string[]
---@field weights number[]
---@field inputs integer
---@field full_score number
---@field max_moves? integer
---@field definition? string
---@field board? golua.BoardDescription

---@class golua.GameInfo
---@field inputs integer
---@field columns integer
---@field rows integer
---@field full_score number
---@field moves integer how many different moves the game has
---@field leaves_dead boolean capturing dead stones would cost points, so the game ends with them on the board

---@class golua.Position
local Position = {}

---The legal moves that are not plainly harmful. In Go that leaves out own eyes and needless passes.
---@return string[]
function Position:candidates() end

---@return { name: string, weight: number, amount: number }[]
function Position:features() end

---The position as a model sees it, from the side to play.
---@return integer[]
function Position:inputs() end
