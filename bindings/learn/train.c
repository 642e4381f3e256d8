/* arena:train(description), and a model's first weights. scripts/types/learn.lua describes them. */
#include "learn/train.h"

#include <math.h>

#include "bindings/arena/job.h"
#include "bindings/base/options.h"
#include "bindings/base/parts.h"
#include "bindings/base/rng.h"
#include "bindings/base/serial/format.h"
#include "bindings/evolve/genome.h"
#include "bindings/models/list.h"
#include "learn/episode.h"

/* first_weights(model, shape, rng) */
static int first_weights(lua_State *L) {
  Rng *rng = check_rng(L, 3);
  const Design *design = push_trainable_design(L, 1);
  Tensor tensors[MODEL_MAX_TENSORS];
  int count = design->type->tensors(design, tensors);
  double *gene = push_genome(L, design->type->parameter_count(design), false)->genes;
  for (const Tensor *tensor = tensors; tensor < tensors + count; tensor++)
    for (int i = 0; i < tensor->rows * tensor->columns; i++)
      *gene++ = tensor->spread * rng_normal(rng);
  return 1;
}

/* inherit(model, shape, weights, smaller_shape, smaller_weights) changes and returns `weights`, or
 * returns nothing if the design cannot hold the smaller one. */
static int inherit(lua_State *L) {
  lua_settop(L, 5);
  const Design *design = push_trainable_design(L, 1), *smaller = push_design(L, design->type, 4, 0);
  const ModelType *type = design->type;
  Genome *weights = check_reals(L, 3);
  const Genome *old = check_reals(L, 5);
  luaL_argcheck(L, weights->count == type->parameter_count(design) && weights != old, 3,
                "not that model's weights");
  luaL_argcheck(L, old->count == type->parameter_count(smaller), 5, "not that model's weights");
  if (!type->inherit || !type->inherit(design, weights->genes, smaller, old->genes)) return 0;
  lua_pushvalue(L, 3);
  return 1;
}

/* The string in a field of the table on top of the stack. It lasts while the table holds it. */
static const char *field_bytes(lua_State *L, const char *name, size_t *length) {
  if (push_field(L, -1, name) != LUA_TSTRING) luaL_error(L, "a game in the replay has no %s", name);
  const char *bytes = lua_tolstring(L, -1, length);
  lua_pop(L, 1);
  return bytes;
}

/* Adds a field of the table on top of the stack to the list at `kept`. */
static void keep_field(lua_State *L, int kept, const char *name) {
  push_field(L, -1, name);
  lua_rawseti(L, kept, (lua_Integer)lua_rawlen(L, kept) + 1);
}

/* The memos of the episode on top of the stack, or NULL. */
static const uint8_t *read_memos(lua_State *L, int kept, const Game *start, int moves) {
  bool absent = push_field(L, -1, "memos") == LUA_TNIL;
  lua_pop(L, 1);
  if (absent) return NULL;
  size_t length = 0;
  const uint8_t *memos = (const uint8_t *)field_bytes(L, "memos", &length);
  if (!start->type->play_memo || !episode_has_memos(memos, length, moves))
    luaL_error(L, "a game in the replay is damaged");
  keep_field(L, kept, "memos");
  return memos;
}

/* Lists up to `room` examples of the episode on top of the stack, and counts them all. Its strings
 * are added to the list at `kept`, so that no user's code can have them collected during the job.
 */
static int read_episode(lua_State *L, int kept, const Job *job, ReplayExample *examples, int room) {
  luaL_checktype(L, -1, LUA_TTABLE);
  const Game *start = job->starts[field_int(L, -1, "start", 1, job->start_count) - 1];
  size_t length = 0, targets_length = 0;
  const uint8_t *bytes = (const uint8_t *)field_bytes(L, "bytes", &length);
  const char *targets = field_bytes(L, "targets", &targets_length);
  int moves = episode_count_moves(bytes, length, start), count = 0;
  if (moves < 0 || targets_length != 2 * (size_t)moves)
    luaL_error(L, "a game in the replay is damaged");
  const uint8_t *memos = read_memos(L, kept, start, moves);
  size_t at = episode_first_move(bytes);
  for (int i = 0; i < moves; i++, at = episode_next_move(bytes, at)) {
    if (episode_word(bytes, at + 1) == 0) continue;
    float result = (float)(int16_t)read_number(targets + 2 * (size_t)i, 2) / INT16_MAX;
    if (count < room) examples[count] = (ReplayExample){start, memos, {bytes, at, result}};
    count++;
  }
  keep_field(L, kept, "bytes");
  return count;
}

static void read_replay(lua_State *L, const Job *job, Training *training) {
  enum { MOST_EXAMPLES = 100000000 };
  int room = field_int(L, DESCRIPTION, "examples", 1, MOST_EXAMPLES), count = 0;
  ReplayExample *examples = push_scratch(L, (size_t)room, sizeof *examples);
  int episodes = push_list(L, "episodes", 1, INT_MAX), list = lua_gettop(L);
  lua_createtable(L, episodes, 0);
  for (int i = 1; i <= episodes && count <= room; i++) {
    lua_rawgeti(L, list, i);
    count += read_episode(L, list + 1, job, examples + count, room - count);
    lua_pop(L, 1);
  }
  if (count != room) luaL_error(L, "the replay has miscounted its examples");
  training->examples = examples;
  training->example_count = count;
}

/* Sets a field of the result, on top of the stack, to a copy of the description's genome. */
static double *copy_genome(lua_State *L, const char *name, int count) {
  push_field(L, DESCRIPTION, name);
  double *genes = copy_genes(L, count);
  lua_setfield(L, -2, name);
  return genes;
}

static bool is_finite(const OptimiserState *state, int count) {
  bool finite = true;
  for (int i = 0; i < count; i++)
    finite &= fabs(state->weights[i]) + fabs(state->average[i]) + fabs(state->momentum[i]) +
                  fabs(state->variance[i]) <=
              GENOME_LIMIT;
  return finite;
}

/* The greatest root mean square of any tensor's weights. */
static double largest_layer(const Design *design, const double *weights) {
  Tensor tensors[MODEL_MAX_TENSORS];
  int count = design->type->tensors(design, tensors);
  double largest = 0;
  for (const Tensor *tensor = tensors; tensor < tensors + count; tensor++) {
    int size = tensor->rows * tensor->columns;
    double squares = 0;
    for (int i = 0; i < size; i++, weights++) squares += *weights * *weights;
    largest = fmax(largest, sqrt(squares / size));
  }
  return largest;
}

static int run_training(lua_State *L) {
  Job *job = begin_job(L);
  Training training = {push_job_design(L, job, MODEL_VALUE | MODEL_LOGITS | MODEL_OWNERSHIP),
                       .rng = job->rng};
  training.steps = field_int(L, DESCRIPTION, "steps", 1, INT_MAX);
  training.steps_before = field_int(L, DESCRIPTION, "steps_before", 0, INT_MAX);
  read_options(L, DESCRIPTION, training_options, &training, false);
  read_replay(L, job, &training);

  int count = training.design->type->parameter_count(training.design);
  OptimiserState state;
  lua_createtable(L, 0, 7);
  state.weights = copy_genome(L, "weights", count);
  state.average = copy_genome(L, "average", count);
  state.momentum = copy_genome(L, "momentum", count);
  state.variance = copy_genome(L, "variance", count);
  Losses losses;
  Error error;
  if (!train(&job->executor, &training, &state, &losses, &error)) return raise_error(L, &error);
  if (!is_finite(&state, count)) return luaL_error(L, "training has diverged; use lower rates");
  set_number(L, "policy_loss", losses.policy);
  set_number(L, "value_loss", losses.value);
  set_number(L, "ownership_loss", losses.ownership);
  set_number(L, "largest_layer", largest_layer(training.design, state.weights));
  return 1;
}

void bind_train(lua_State *L) {
  static const luaL_Reg methods[] = {{"train", run_training}, {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"first_weights", first_weights}, {"inherit", inherit}, {NULL, NULL}};
  add_methods(L, ARENA_TYPE, methods);
  luaL_setfuncs(L, functions, 0);
  set_options(L, "training_options", training_options);
}
