/* golua, for programs that embed it. Link with the flags from `pkg-config golua`.
 *
 * There are two ways in. An engine runs Lua text and gives JSON, has games, batches and agents for
 * whatever must be fast, and needs none of Lua's headers. golua_open puts golua into a lua_State of
 * your own.
 *
 * Everything golua keeps belongs to one engine or state, so those on different threads share
 * nothing. It sets no signal handler, prints nothing, and never ends the process. Its results never
 * depend on the locale, and it leaves yours as it was.
 */
#ifndef GOLUA_H
#define GOLUA_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A host that has Lua's header may rely on getting it from this one. */
#ifdef __has_include
#if __has_include(<lua.h>)
#include <lua.h>
#endif
#endif
#ifndef LUA_VERSION_NUM
typedef struct lua_State lua_State;
#endif

#define GOLUA_VERSION "0.2.0"

#define GOLUA_API __attribute__((visibility("default")))

/* ---- Engines ----
 *
 * Only one thread at a time may use an engine, with its games, batches and agents, except to call
 * golua_cancel. A function that fails gives NULL or false, and the engine can still be used.
 * The functions that destroy something ignore NULL. */
typedef struct golua_Engine golua_Engine;

/* NULL if memory is short. */
GOLUA_API golua_Engine *golua_create(void);

/* No call may be in progress. Destroy its agents first; its games and batches may go afterwards. */
GOLUA_API void golua_destroy(golua_Engine *engine);

/* Runs a Lua expression or chunk, with `golua` loaded, and gives its first value as JSON. Globals
 * last from call to call, and os.exit is an error. The string is the engine's, and lasts until the
 * next golua_eval. */
GOLUA_API const char *golua_eval(golua_Engine *engine, const char *code);

/* Why a call last failed, or "" if golua_eval has succeeded since. It lasts until the next call. */
GOLUA_API const char *golua_error(const golua_Engine *engine);

/* Makes the call in progress, if any, fail soon. A run keeps its last checkpoint. */
GOLUA_API void golua_cancel(golua_Engine *engine);

/* ---- Sandboxes ----
 *
 * An engine for code that you do not trust. It plays, searches and analyses in a process of its
 * own, which can reach no file, program, network or environment variable. It takes golua_eval,
 * golua_set_game and golua_cancel, and makes no game or agent and calls no function of yours.
 * It needs Linux: elsewhere each call fails. doc/sandbox.md says just what it promises. */
GOLUA_API golua_Engine *golua_create_sandboxed(void);

/* Limits a sandbox to so long for each call, and so much memory in all; at first 10 seconds and
 * 512 MB. Another limit of memory starts it afresh, without its globals. */
GOLUA_API bool golua_set_limits(golua_Engine *engine, double seconds, int megabytes);

/* ---- Games ----
 *
 * A game is a position with its history. Its moves are actions, which are numbered from 0, and
 * mean the same in every position. Arrays are the caller's, and have the sizes in its shape. */
typedef struct golua_Game golua_Game;

typedef struct {
  int actions;       /* the length of a mask */
  int inputs;        /* that of an observation; 0 for a game in Lua that has no `inputs` */
  int rows, columns; /* of the board; 0 if the game declares none */
} golua_Shape;

enum { GOLUA_BLACK, GOLUA_WHITE, GOLUA_NOBODY };

enum {
  GOLUA_RESIGN = -100,  /* an action that an agent may choose, and that a batch takes */
  GOLUA_NAME_BYTES = 16 /* an action's name, with its terminator */
};

/* The start of the game that a spec names, such as "go:size=9" or "mine.lua". */
GOLUA_API golua_Game *golua_game_create(golua_Engine *engine, const char *spec);

/* A copy that belongs to `engine`, which need not be the game's own. */
GOLUA_API golua_Game *golua_game_copy(golua_Engine *engine, const golua_Game *game);

GOLUA_API void golua_game_destroy(golua_Game *game);

GOLUA_API golua_Shape golua_game_shape(const golua_Game *game);

/* If either of these fails, nothing has changed. */
GOLUA_API bool golua_game_play(golua_Game *game, int64_t action);
GOLUA_API bool golua_game_undo(golua_Game *game);

/* For each action, whether it is legal. None is once the game is over. */
GOLUA_API void golua_game_legal_mask(const golua_Game *game, bool *legal);

/* The position from the side to play, as pos:inputs() gives it. */
GOLUA_API bool golua_game_observation(const golua_Game *game, int8_t *inputs);

/* The sides need not alternate. */
GOLUA_API int golua_game_to_play(const golua_Game *game);

GOLUA_API bool golua_game_over(const golua_Game *game);

/* GOLUA_NOBODY for a draw or an unfinished game. */
GOLUA_API int golua_game_winner(const golua_Game *game);

/* Black's points and White's, as things stand. */
GOLUA_API void golua_game_score(const golua_Game *game, double points[2]);

/* Counts the actions so far, and lists them unless `actions` is NULL. */
GOLUA_API int golua_game_history(const golua_Game *game, int64_t *actions);

/* From an action to its name, such as "E5", and back. */
GOLUA_API bool golua_game_name(const golua_Game *game, int64_t action, char name[GOLUA_NAME_BYTES]);
GOLUA_API bool golua_game_action(const golua_Game *game, const char *name, int64_t *action);

/* ---- Batches ----
 *
 * Many games that go forward together. Each array has an item or a row for each game. */
typedef struct golua_Batch golua_Batch;

/* From 1 to 1,048,576 copies of an unfinished game. */
GOLUA_API golua_Batch *golua_batch_create(const golua_Game *start, int count);

GOLUA_API void golua_batch_destroy(golua_Batch *batch);

/* Plays an action in each game; or fails, and plays none. A game that ends is marked as done, and
 * starts again. Its reward is 1 if the side that has just played won, and -1 if that side lost. Any
 * other reward is 0. */
GOLUA_API bool golua_batch_step(golua_Batch *batch, const int64_t *actions, int8_t *rewards,
                                bool *done);

GOLUA_API void golua_batch_legal_mask(const golua_Batch *batch, bool *legal);
GOLUA_API bool golua_batch_observation(const golua_Batch *batch, int8_t *inputs);
GOLUA_API void golua_batch_to_play(const golua_Batch *batch, int8_t *colours);

/* One of its games, counting from 0. It stays the batch's. */
GOLUA_API const golua_Game *golua_batch_game(const golua_Batch *batch, int index);

/* ---- Agents ----
 *
 * An agent takes the games of its own engine. */
typedef struct golua_Agent golua_Agent;

/* The agent that a spec names, such as "mcts:playouts=100". The seed starts its random numbers. */
GOLUA_API golua_Agent *golua_agent_create(golua_Engine *engine, const char *spec, int64_t seed);

GOLUA_API void golua_agent_destroy(golua_Agent *agent);

/* Its choice for the side to play: a legal action, or GOLUA_RESIGN. */
GOLUA_API bool golua_agent_act(golua_Agent *agent, const golua_Game *game, int64_t *action);

/* A network's value for the side to play, from -1 to 1, and its prior for each action. */
GOLUA_API bool golua_agent_evaluate(golua_Agent *agent, const golua_Game *game, double *value,
                                    double *priors);

/* ---- From you to Lua ----
 *
 * Your functions are called on the thread that is in golua_eval, in your locale. They may use the
 * engine's games, batches and agents, and golua_cancel, but not golua_eval. */

/* Makes the global `name` a copy of a game, which may be another engine's. */
GOLUA_API bool golua_set_game(golua_Engine *engine, const char *name, const golua_Game *game);

/* Chooses an action and returns NULL; or returns why it cannot, which forfeits. It may play on the
 * game, which is a copy that lasts until it returns. */
typedef const char *golua_Player(golua_Game *game, int64_t *action, void *data);

/* Makes the global `name` an agent, for golua.match and whatever else takes one. */
GOLUA_API bool golua_set_player(golua_Engine *engine, const char *name, golua_Player *player,
                                void *data);

/* Gives each of a generation's members a fitness and returns NULL; or returns why it cannot. Each
 * member is a row: of its genes, or of its results, with NaN for a game that was not played. */
typedef const char *golua_Fitness(const double *matrix, int rows, int columns, double *fitness,
                                  void *data);

/* Makes the global `name` a function, for a problem's `judge` or a co-evolution's `fitness`. */
GOLUA_API bool golua_set_fitness(golua_Engine *engine, const char *name, golua_Fitness *fitness,
                                 void *data);

/* `json` has `phase`, `generation`, `total` if that is known, and the latest `metrics`. */
typedef void golua_Progress(const char *json, void *data);

/* Sets what is called as each generation of a run ends. NULL removes it. */
GOLUA_API void golua_on_progress(golua_Engine *engine, golua_Progress *callback, void *data);

/* ---- A Lua state of your own ---- */

/* Makes `require "golua"` work in L, which must have Lua's standard libraries. It leaves the stack
 * as it was and returns 0, so it is also a lua_CFunction. Like luaL_openlibs, it raises a Lua error
 * if memory runs out. */
GOLUA_API int golua_open(lua_State *L);

/* What the stock interpreter calls for `require "golua"`. */
GOLUA_API int luaopen_golua(lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
