/* The C half of the Lua library, golua.internal.core: one file for each type or subject.
 *
 * Each bind_ function adds its share to the module table on top of the stack. Their signatures, as
 * Lua sees them, are in scripts/types/.
 */
#pragma once

#include "arena/shared_entry.h"
#include "base/rng.h"
#include "check.h"
#include "go/game.h"
#include "net/shared_player.h"
#include "search/search.h"

#define RNG_TYPE "golua.Rng"
void bind_rng(lua_State *L);
Rng *check_rng(lua_State *L, int arg);
void push_rng(lua_State *L, Rng rng);

#define POSITION_TYPE "golua.Position"
void bind_position(lua_State *L);
Game *check_position(lua_State *L, int arg);
/* Pushes storage for a position, to be started or assigned to before Lua can see it. */
Game *push_blank_position(lua_State *L, const GameType *type);
Game *push_position(lua_State *L, const Game *source);
void push_move(lua_State *L, const Game *game, Move move);
void push_moves(lua_State *L, const Game *game, const Move *moves, int count);
/* Pushes a table of values by move. */
void push_values(lua_State *L, const Game *game, const Move *moves, const double *values,
                 int count);
/* Returns true, or nil and "MOVE: refusal", with the move taken from argument 2. Raises a fault. */
int push_verdict(lua_State *L, const char *refusal);

void bind_go_position(lua_State *L);
GoPosition *check_go(lua_State *L, int arg);
/* Pushes a table of every move's name, at its number plus one. Fetching a name from it is several
 * times as fast as making the string. */
void push_go_names(lua_State *L, int size);
/* A point of the board; not a pass. */
int check_point(lua_State *L, int arg, const GoPosition *position);

/* pos:at, for each kind of game. */
int go_position_at(lua_State *L);
int grid_position_at(lua_State *L);
int lua_game_at(lua_State *L);

void bind_grid_position(lua_State *L);
void bind_lua_game(lua_State *L);

void bind_search(lua_State *L);
/* A search of a copy of the position in argument 1, which nothing else can reach. */
Search push_search(lua_State *L, Error *error);
size_t check_megabytes(lua_State *L, int arg);

void bind_solve(lua_State *L);

void bind_go_queries(lua_State *L);
void bind_patterns(lua_State *L);

#define POPULATION_TYPE "golua.Population"
void bind_population(lua_State *L);
Population *check_population(lua_State *L, int arg);
/* These turn Lua's numbers, from 1, into indices. */
int check_neuron(lua_State *L, int arg, const Population *population);
int check_blueprint(lua_State *L, int arg, const Population *population);

void bind_operators(lua_State *L);

void bind_network(lua_State *L);
/* The kernel that GOLUA_KERNEL names, or else the fastest. */
const Kernel *check_kernel(lua_State *L);

#define GENOME_TYPE "golua.Genome"
void bind_genome(lua_State *L);
Genome *check_genome(lua_State *L, int arg);
Genome *check_reals(lua_State *L, int arg);
Genome *push_genome_copy(lua_State *L, const Genome *genome);
/* Pushes one of zeros. */
Genome *push_genome(lua_State *L, int count, bool bits);

#define CLOUD_TYPE "golua.Cloud"
void bind_cloud(lua_State *L);

void bind_shared(lua_State *L);
/* The entry points into the table's genes, so the table must outlive it. */
void read_shared(lua_State *L, int table, SharedEntry *entry);
/* A compiled network, or NULL if the value is something else. */
const SharedStyle *test_shared(lua_State *L, int arg);

void bind_lessons(lua_State *L);

void bind_arena(lua_State *L);
void bind_games(lua_State *L);
void bind_numbers(lua_State *L);
void bind_system(lua_State *L);
void bind_process(lua_State *L);
void bind_charset(lua_State *L);
