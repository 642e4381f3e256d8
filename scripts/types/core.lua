---@meta golua.internal.core
-- The functions of the C module. They are golua's own business; init.lua exports the public ones.

---@class golua.Lock
---@field release fun(self: golua.Lock)
---@field holds fun(self: golua.Lock, folder: string): boolean whether that is still the folder that it locked

---@alias golua.ProcessFailure "timeout"|"interrupted"|"exited"|"long_line"|"unreachable"

---Deadlines are by wall_seconds. A failure gives nil, what the child did, and a name for the cause.
---@class golua.Process
---@field send fun(self: golua.Process, text: string, deadline: number): true?, string?, golua.ProcessFailure?
---@field line fun(self: golua.Process, deadline: number): string?, string?, golua.ProcessFailure?
---@field message fun(self: golua.Process): string?, string?, golua.ProcessFailure? one packed with its length
---@field interrupt fun(self: golua.Process)
---@field kill fun(self: golua.Process) so that `stop` need not wait for it
---@field stop fun(self: golua.Process): string the end of its standard error

---An entry has either `players`, which stands for all its members, or the number of an `agent`.
---@class golua.Entry
---@field name string
---@field players? golua.Players
---@field agent? integer

---@class golua.GameDescription
---@field name string
---@field about string
---@field options table<string, golua.Option>

---What every job of a golua.Arena is told. scripts/types/learn.lua has the jobs other than "play".
---@class golua.Job
---@field job "play"|"self_play"|"train" the arena's method
---@field starts golua.Position[]
---@field threads integer
---@field local_agents? (golua.Agent|false)[] the agent itself, for each that plays in this state
---@field isolated? boolean[] by agent: it plays each game in a process of its own
---@field answerable? boolean as an agent's field
---@field patient? boolean an isolated search may take any time over a move, unless there is a clock
---@field games_stay? boolean a game's own Lua code runs in this state too
---@field records? string what golua.worker builds the other agents from
---@field instruction_limit? integer
---@field memory_limit? integer
---@field threads_of_rank_0? integer
---@field folder? string the working folder of rank 0
---@field dealer? lightuserdata if other ranks share the job

---@class golua.BatchDescription: golua.Job
---@field black golua.Entry[]
---@field white golua.Entry[]
---@field pairs? integer[][]
---@field rng golua.Rng
---@field strict boolean a forfeit raises an error
---@field timed boolean
---@field epsilon number
---@field first integer
---@field together? boolean the isolated agents may share a process while nothing goes wrong
---@field salvage? { games?: golua.Games } gets the games before the first unfinished one, if the batch fails
---@field move_time? number

---@class golua.Arena
---@field loaded fun(self: golua.Arena): string[] from each worker of the last job, the files that it loaded
---@field play fun(self: golua.Arena, batch: golua.BatchDescription): golua.Games

---@class golua.Core
---@field version string
---@field instruction_limit integer the default for one call into a user's code
---@field memory_limit integer likewise, in megabytes
---@field methods table<string, any> each class's methods, for Lua code to add to
---@field objects table<table, true> the tables that JSON writes as objects even if they are empty
---@field source fun(module: string): string?, string the text and path of a compiled-in module
---@field encode_rng fun(rng: golua.Rng): integer
---@field decode_rng fun(state: integer): golua.Rng
---@field games golua.GameDescription[] those that are written in C
---@field start_game fun(name: string, rules: table): golua.Position
---@field game_kind fun(pos: golua.Position): string? nil for a game in Lua
---@field game_rules fun(pos: golua.Position): table of a game in C
---@field usual_max_moves fun(pos: golua.Position): integer likewise
---@field start_lua_game fun(description: golua.RulesDescription): golua.Position
---@field game_definition fun(pos: golua.Position): string of a game in Lua
---@field game_info fun(pos: golua.Position): golua.GameInfo
---@field game_symmetries fun(pos: golua.Position): table<integer, integer[]> by turn: where each cell goes
---@field move_places fun(pos: golua.Position): table<string, { cell: integer, index: integer }>
---@field count_sequences fun(pos: golua.Position, depth: integer): integer[]
---@field set_prisoners fun(pos: golua.Position, black: integer, white: integer) of a Go position without a history
---@field read_life fun(pos: golua.Position, target: string, points: string[], ...): golua.LifeResult?, string[]
---@field matches fun(text: string, expression: string): boolean? nil if it is no extended regular expression
---@field max_handicap fun(size: integer): integer how many stones have fixed places on a Go board
---@field move_number fun(pos: golua.Position, move: string): integer? from 1, like a network's outputs
---@field evaluate fun(pos: golua.Position, weights?: number[]): number
---@field solve fun(pos: golua.Position, megabytes: integer, strict?: golua.Position): golua.Solution, golua.Position
---@field play_out fun(pos: golua.Position, rng: golua.Rng, informed: boolean): golua.Colour?, string[]
---@field patterns fun(orientations: integer[][]): golua.Patterns
---@field playouts fun(pos: golua.Position, count: integer, rng: golua.Rng): integer, integer Black's wins, and moves
---@field population fun(shape: golua.Shape): golua.Population all zeros
---@field extract_blueprint fun(population: golua.Population, blueprint: integer): golua.Population
---@field follow_neurons fun(population: golua.Population, neurons?: integer[]) `rank` then renumbers the list too
---@field encode_population fun(population: golua.Population): string, string and its ancestry
---@field decode_population fun(bytes: string, kind: golua.NeuronKind, ancestry?: string): golua.Population
---@field inputs_file fun(population: golua.Population, file?: golua.InputsFile): golua.InputsFile sets any given
---@field total_size fun(population: golua.Population): integer of its blueprints
---@field swap_neurons fun(population: golua.Population, neuron: integer, other: golua.Population, its_neuron: integer)
---@field population_shape table<string, golua.Option>
---@field blueprint_family fun(population: golua.Population, spare_eyes: boolean): golua.Family
---@field alphabeta_options table<string, golua.Option>
---@field montecarlo_options table<string, golua.Option>
---@field amaf_options table<string, golua.Option>
---@field ucb_options table<string, golua.Option>
---@field uct_options table<string, golua.Option>
---@field puct_options table<string, golua.Option>
---@field self_play_options table<string, golua.Option>
---@field training_options table<string, golua.Option>
---@field td_options table<string, golua.Option>
---@field reals fun(genes: integer|number[], rng?: golua.Rng, spread?: number): golua.Genome
---@field bits fun(genes: integer|integer[], rng?: golua.Rng): golua.Genome
---@field models table<string, golua.ModelDescription>
---@field adapt fun(model: string, shape: table, pos: golua.Position): table the part of its shape that the game gives
---@field gene_count fun(model: string, shape: table): integer
---@field genome_family fun(model: string, shape: table, options: table, genes: golua.Cloud|table): golua.Family
---@field pack_weights fun(model: string, genome: golua.Genome): string
---@field unpack_weights fun(model: string, bytes: string): golua.Genome
---@field first_weights fun(model: string, shape: table, rng: golua.Rng): golua.Genome
---@field inherit fun(model: string, shape: table, weights: golua.Genome, smaller: table, its: golua.Genome): any
---@field examples fun(own_genes: integer[], nodes: integer): golua.Examples, integer and the genes in a genome
---@field pack_genome fun(genome: golua.Genome): string
---@field unpack_genome fun(bytes: string, count: integer, bits: boolean): golua.Genome
---@field tuple_tables fun(shape: table): (integer[]|{ weights: integer })[]
---@field commit? string of the sources, if the build knew it
---@field kernel fun(): string
---@field arena fun(): golua.Arena
---@field pack_share fun(games: golua.Games): string those that were played here
---@field add_share fun(games: golua.Games, packed: string)
---@field has_forfeit fun(games: golua.Games, kind: golua.ErrorKind): boolean
---@field describe_cloud fun(cloud: golua.Cloud): golua.Genome, integer, number, golua.Rng, boolean
---@field restore_cloud fun(centre: golua.Genome, pairs: integer, sigma: number, rng: golua.Rng, signs: boolean): any
---@field checksum fun(bytes: string): string
---@field guard fun(limit: integer, f: function, ...: any): boolean, ...: any `catch` with an instruction limit, or 0
---@field guard_agent fun(limit: integer, f: function, ...: any): boolean, ...: any it counts the guards inside it too
---@field interruptible fun(f: function): boolean, ...: any `catch`, which an interrupt always stops
---@field limits fun(instructions?: integer, megabytes?: integer): integer, integer those in force until now
---@field charge_agent fun(instructions: number) counts work against the agent that is running, if one is
---@field guarded fun(): boolean whether a guarded call is in progress
---@field must_stop fun(): boolean whether it has passed a limit, or is cancelled
---@field watch_coroutine fun(resume: function): function the same, but within its caller's limits
---@field copy_table fun(t: table): table a shallow copy, without its metatable
---@field observe fun(f: function, observer: function): function f, with the observer told its arguments first
---@field reachable fun(roots: any[], seen: table<any, true>): any[] the objects that they lead to, apart from those
---@field imprint fun(objects: any[]): integer? a hash of their contents; nil if one is a coroutine
---@field mathematics table<string, function> functions of `math` that have the same bits on every machine
---@field watch_random fun(random: function): function math.random, but an error in a game's rules
---@field refused_draws fun(): integer how often that error has been raised
---@field math_random_state fun(state?: string): string the state until now
---@field catch fun(f: function, ...: any): boolean, ...: any pcall, with an error's kind after its message
---@field raise fun(kind: golua.ErrorKind, message: any): any
---@field encode fun(value: any, form: golua.SerialForm, codecs: table<string, golua.Codec>, refuse: function): string
---@field decode fun(bytes: string, form: golua.SerialForm, codecs: table<string, golua.Codec>): any
---@field interrupted fun(): boolean
---@field replace_file fun(path: string, bytes: string): boolean?, string?
---@field call_isolated fun(f: fun(): string): string?, string, boolean? from a fork; or why not, and if by misuse
---@field distrust fun() users' code is about to do what could harm an opponent, or must not be done twice
---@field process_id fun(): integer
---@field spawn fun(arguments: string[]): golua.Process?, string?
---@field clone fun(f: fun(parent: golua.Process)): golua.Process?, string? calls f in a copy of this process
---@field ready fun(processes: golua.Process[], seconds: number): golua.Process[] those that have written or ended
---@field local_inputs fun(sees: string, pos: golua.Position, point: integer): integer[]
---@field given_logit fun(evaluator: golua.Evaluator, inputs: any): number?
---@field merge_blueprints fun(voters: golua.Population, count: integer, share: number, ...): golua.Population
---@field local_input_counts table<string, integer> by what neurons see
---@field points_of fun(games: golua.Games): number[], number[] Black's points in each game, and White's
---@field call_in_c_locale fun(f: function, ...: any): ...: any
---@field in_c_locale fun(): boolean
---Ratings as logarithms of the odds, and their variances.
---@field ratings fun(points: number[][], anchor?: integer): number[], number[]
---@field to_utf8 fun(bytes: string, charset: string): string?, string? or nil, and any text that fitted
---@field create_file fun(path: string, bytes: string): boolean?, string? false if it was there
---@field append_file fun(path: string, bytes: string): boolean?, string?
---@field truncate_file fun(path: string, length: integer): boolean?, string?
---@field sync fun(path: string): boolean?, string?
---@field make_folder fun(path: string): boolean?, string? false if it was there
---@field list_folder fun(path: string): string[]?, string?
---@field file_kind fun(path: string): ("file"|"folder")?, integer its size
---@field file_status fun(path: string): integer?, integer, number an ordinary file's size, time of writing and age
---@field file_checksum fun(path: string): integer?, string?
---@field flush_files fun() all that this process has open
---@field next fun(t: table, key: any): any, any in an order that is the same in every process
---@field change_folder fun(path: string): boolean?, string?
---@field absolute_path fun(path: string): string?, string?
---@field lock_folder fun(path: string): (golua.Lock|false)?, string? false if it is taken, perhaps with its file
---@field wall_seconds fun(): number
---@field cpu_seconds fun(): number
---@field cores fun(): integer
---@field memory fun(): number the most bytes that this process could hold
---@field entropy fun(): integer
local core = {}

---@param pos golua.Position
---@param rng golua.Rng
---@param settings golua.SearchSettings
---@param hooks? table<string, function|integer> steps by name, and `instruction_limit`
---@param seconds? number
---@param report? boolean
---@return string|golua.SearchResult move or, with `report`, all that was found
function core.search(pos, rng, settings, hooks, seconds, report) end

---@return golua.Tree
function core.tree() end

---@param pos golua.Position
---@param rng golua.Rng
---@param settings golua.PuctSettings
---@param tree? golua.Tree empty, or last used with the same model and rules
---@param seconds? number
---@param report? boolean
---@return golua.SearchResult found without `report`, just the move and its figures
---@return boolean continues whether the game continues that of the tree's last search
function core.puct(pos, rng, settings, tree, seconds, report) end

---The points whose stones a player with this model claims are dead; nil if the model has no ownership.
---@param pos golua.Position
---@param model golua.Evaluator
---@param colour golua.Colour
---@return string[]?
function core.claim_dead(pos, model, colour) end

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
