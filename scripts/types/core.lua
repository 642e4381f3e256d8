---@meta golua.internal.core
-- The functions of the C module. They are golua's own business; init.lua exports the public ones.

---@class golua.Lock
---@field release fun(self: golua.Lock)

---Deadlines are by wall_seconds. A failure gives nil and what the child did.
---@class golua.Process
---@field send fun(self: golua.Process, text: string, deadline: number): true?, string?
---@field line fun(self: golua.Process, deadline: number): string?, string?
---@field stop fun(self: golua.Process): string the end of its standard error

---@class golua.Network
---@field move fun(self: golua.Network, pos: golua.Position): string
---@field rank fun(self: golua.Network, pos: golua.Position): table<string, number>

---An entrant has one of `population`, which stands for all its blueprints, `shared` and `guest`.
---@class golua.Entry
---@field name string
---@field population? golua.Population
---@field spare_eyes? boolean
---@field shared? golua.SharedEntry
---@field guest? integer

---@class golua.BatchDescription
---@field black golua.Entry[]
---@field white golua.Entry[]
---@field starts golua.Position[]
---@field pairs? integer[][]
---@field guests (golua.Agent|false)[] the agent itself, for each that plays in this state
---@field games_stay? boolean a game's own Lua code runs in this state too
---@field recipes string what golua.worker builds the other guests from
---@field rng golua.Rng
---@field threads integer
---@field strict boolean a forfeit raises an error
---@field timed boolean
---@field first integer
---@field share integer from 0
---@field shares integer
---@field move_time? number
---@field instruction_limit integer

---@class golua.Arena
---@field play fun(self: golua.Arena, batch: golua.BatchDescription): golua.Games

---@class golua.Core
---@field version string
---@field instruction_limit integer the default for one call into a user's code
---@field methods table<string, any> each class's methods, for Lua code to add to
---@field source fun(module: string): string?, string the text and path of a compiled-in module
---@field encode_rng fun(rng: golua.Rng): integer
---@field decode_rng fun(state: integer): golua.Rng
---@field go_rules fun(pos: golua.Position): golua.GoRules
---@field grid fun(name: string, rules: table): golua.Position
---@field grid_rules fun(pos: golua.Position): table
---@field lua_game fun(description: golua.RulesDescription): golua.Position
---@field game_kind fun(pos: golua.Position): string? nil for a game in Lua
---@field game_recipe fun(pos: golua.Position): string of a game in Lua
---@field game_facts fun(pos: golua.Position): { inputs: integer, outputs: integer, full_score: number }
---@field move_number fun(pos: golua.Position, move: string): integer? from 1, like a network's outputs
---@field evaluate fun(pos: golua.Position, weights?: number[]): number
---@field solve fun(pos: golua.Position, megabytes: integer, strict?: golua.Position): golua.Solution
---@field network_misfit fun(population: golua.Population, pos: golua.Position): string? why it cannot play
---@field patterns fun(orientations: integer[][]): golua.Patterns
---@field playouts fun(pos: golua.Position, count: integer, rng: golua.Rng): integer, integer Black's wins, and moves
---@field population fun(shape: golua.Shape): golua.Population all zeros
---@field extract_blueprint fun(population: golua.Population, blueprint: integer): golua.Population
---@field encode_population fun(population: golua.Population): string
---@field decode_population fun(bytes: string): golua.Population
---@field network fun(extracted: golua.Population, spare_eyes?: boolean): golua.Network
---@field reals fun(genes: integer|number[], rng?: golua.Rng, spread?: number): golua.Genome
---@field bits fun(genes: integer|integer[], rng?: golua.Rng): golua.Genome
---@field shared_genes fun(entry: golua.SharedEntry): integer
---@field shared_network fun(entry: golua.SharedEntry): golua.SharedNetwork
---@field pack_weights fun(genome: golua.Genome): string
---@field unpack_weights fun(bytes: string): golua.Genome
---@field lessons fun(own_genes: integer[], nodes: integer): golua.Lessons, integer and the genes in a genome
---@field kernel fun(): string
---@field arena fun(): golua.Arena
---@field pack_share fun(games: golua.Games): string those that were played here
---@field add_share fun(games: golua.Games, packed: string)
---@field pack_genes fun(genes: golua.Genome|golua.Cloud): string
---@field unpack_genes fun(packed: string): golua.Genome|golua.Cloud
---@field checksum fun(bytes: string): string
---@field guard fun(limit: integer, f: function, ...: any): boolean, ...: any pcall with an instruction limit, or 0
---@field interrupted fun(): boolean
---@field replace_file fun(path: string, bytes: string): boolean?, string?
---@field spawn fun(arguments: string[]): golua.Process?, string?
---@field to_utf8 fun(bytes: string, charset: string): string?
---@field create_file fun(path: string, bytes: string): boolean?, string? false if it was there
---@field append_file fun(path: string, bytes: string): boolean?, string?
---@field truncate_file fun(path: string, length: integer): boolean?, string?
---@field sync fun(path: string): boolean?, string?
---@field make_folder fun(path: string): boolean?, string? false if it was there
---@field list_folder fun(path: string): string[]?, string?
---@field file_kind fun(path: string): ("file"|"folder")?, integer its size
---@field absolute_path fun(path: string): string?, string?
---@field lock_folder fun(path: string): (golua.Lock|false)?, string? false if it is taken
---@field wall_seconds fun(): number
---@field cpu_seconds fun(): number
---@field cores fun(): integer
---@field memory fun(): number the most bytes that this process could hold
---@field entropy fun(): integer
local core = {}

---@param size integer
---@param komi number
---@param ko string
---@param scoring string
---@param suicide boolean
---@param handicap integer
---@param max_moves integer
---@return golua.Position?
---@return string? problem
function core.go(size, komi, ko, scoring, suicide, handicap, max_moves) end

---@param pos golua.Position
---@param rng golua.Rng
---@param settings golua.SearchSettings
---@param hooks? table<string, function|integer> steps by name, and `instruction_limit`
---@param seconds? number
---@param report? boolean
---@return string|golua.Finding move or, with `report`, all that was found
function core.search(pos, rng, settings, hooks, seconds, report) end

---A random stream. Different lists of keys give unrelated streams.
---@param seed integer|string
---@param ... integer|string
---@return golua.Rng
function core.rng(seed, ...) end

---e to the power x, with the same bits on every machine.
---@param x number
---@return number
function core.exp(x) end

---The natural logarithm, with the same bits on every machine.
---@param x number
---@return number
function core.log(x) end

---A list's indices, greatest value first. Ties keep their order, and false comes last.
---@param values (number|false)[]
---@return integer[]
function core.ranking(values) end

return core
