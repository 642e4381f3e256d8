/* Ctrl-C for the Python package, whose copy of the library has these functions too.
 *
 * Python acts on a signal only once a call has returned. So during a call that may be long, a
 * handler cancels the engine, and then passes the signal on to Python's. Only Python's main thread
 * may call these. Each takes the engine, and then the arguments of its namesake in golua.h. */
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "bindings/host/golua.h"

/* A Python function that an engine calls may call another engine. */
enum { MOST_DEPTH = 64 };

static golua_Engine *_Atomic engines[MOST_DEPTH];
static int depth;
static struct sigaction pythons;

static void cancel(int number) {
  for (int i = 0; i < MOST_DEPTH; i++) {
    golua_Engine *engine = engines[i];
    if (engine) golua_cancel(engine);
  }
  pythons.sa_handler(number);
}

/* Returns whether it has replaced Python's handler. */
static bool begin(golua_Engine *engine) {
  if (depth < MOST_DEPTH) engines[depth] = engine;
  depth++;
  struct sigaction action;
  sigaction(SIGINT, NULL, &action);
  bool is_pythons = !(action.sa_flags & SA_SIGINFO) && action.sa_handler != SIG_DFL &&
                    action.sa_handler != SIG_IGN && action.sa_handler != cancel;
  if (!is_pythons) return false;
  pythons = action;
  action.sa_handler = cancel;
  return sigaction(SIGINT, &action, NULL) == 0;
}

static void end(bool replaced) {
  struct sigaction action;
  if (replaced && sigaction(SIGINT, NULL, &action) == 0 && action.sa_handler == cancel)
    sigaction(SIGINT, &pythons, NULL);
  if (--depth < MOST_DEPTH) engines[depth] = NULL;
}

#define INTERRUPTIBLE(Result, name, arguments, ...)                                                \
  GOLUA_API Result interruptible_##name(golua_Engine *own, __VA_ARGS__);                           \
  Result interruptible_##name(golua_Engine *own, __VA_ARGS__) {                                    \
    bool replaced = begin(own);                                                                    \
    Result result = name arguments;                                                                \
    end(replaced);                                                                                 \
    return result;                                                                                 \
  }

INTERRUPTIBLE(const char *, golua_eval, (engine, code), golua_Engine *engine, const char *code)
INTERRUPTIBLE(golua_Game *, golua_game_create, (engine, spec), golua_Engine *engine,
              const char *spec)
INTERRUPTIBLE(bool, golua_batch_step, (batch, actions, rewards, done), golua_Batch *batch,
              const int64_t *actions, int8_t *rewards, bool *done)
INTERRUPTIBLE(bool, golua_batch_observation, (batch, inputs), const golua_Batch *batch,
              int8_t *inputs)
INTERRUPTIBLE(golua_Agent *, golua_agent_create, (engine, spec, seed), golua_Engine *engine,
              const char *spec, int64_t seed)
INTERRUPTIBLE(bool, golua_agent_act, (agent, game, action), golua_Agent *agent,
              const golua_Game *game, int64_t *action)
