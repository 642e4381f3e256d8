---@meta

---What the C side reads of a search's options. Each kind needs only its own.
---@class golua.SearchSettings
---@field kind string
---@field memory? integer megabytes
---@field depth? integer
---@field table? boolean
---@field random_ties? boolean
---@field every_move? boolean value each move, not just the best
---@field weights? number[]
---@field playouts? integer
---@field informed? boolean Go's playouts
---@field hunches? boolean Go's priors
---@field alpha? number
---@field c? number
---@field rave? number
---@field prior_weight? number
---@field expand? integer
---@field guide? golua.SharedNetwork
---@field temperature? number
---@field bias? number

---@class golua.Finding
---@field move string
---@field value? number for the side to play: an evaluation, or a win rate
---@field values? table<string, number>
---@field line? string[]
---@field nodes? integer
---@field playouts? integer
---@field depth? integer
---@field solved? boolean
---@field table? { lookups: integer, hits: integer, stores: integer, collisions: integer, entries: integer }

---What a Monte-Carlo search knows of one move.
---@class golua.Choice
---@field move string
---@field visits number
---@field wins number
---@field amaf_visits number
---@field amaf_wins number
---@field prior number

---What C keeps of a game that is written in Lua.
---@class golua.RulesDescription
---@field all_moves string[]
---@field features string[]
---@field weights number[]
---@field inputs integer
---@field full_score number
---@field max_moves? integer
---@field recipe? string

---@class golua.Position
local Position = {}

---The legal moves that are not plainly harmful. In Go that leaves out own eyes and needless passes.
---@return string[]
function Position:candidates() end

---@return { name: string, weight: number, amount: number }[]
function Position:features() end

---Plays a copy out at random.
---@param rng golua.Rng
---@return golua.Colour? winner
---@return integer moves
function Position:playout(rng) end
