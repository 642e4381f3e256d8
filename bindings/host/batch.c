/* golua_Batch: games that go forward together, and start again when they end. */
#include <stdlib.h>

#include "bindings/host/game.h"

enum { MOST_GAMES = 1 << 20 };

struct golua_Batch {
  golua_Game start;
  int count;
  golua_Game games[];
};

golua_Batch *golua_batch_create(const golua_Game *start, int count) {
  golua_Engine *engine = start->engine;
  if (count < 1 || count > MOST_GAMES) {
    engine_fail(engine, "a batch has from 1 to %d games, not %d", MOST_GAMES, count);
    return NULL;
  }
  if (golua_game_over(start)) {
    engine_fail(engine, "a batch cannot start from a game that is over");
    return NULL;
  }
  golua_Batch *batch = malloc(sizeof *batch + (size_t)count * sizeof *batch->games);
  if (batch) {
    *batch = (golua_Batch){.start = *start};
    bool copied = (batch->start.game = game_copy(start->game)) != NULL;
    for (; copied && batch->count < count; batch->count++) {
      batch->games[batch->count] = *start;
      copied = (batch->games[batch->count].game = game_copy(start->game)) != NULL;
    }
    if (copied) return batch;
  }
  golua_batch_destroy(batch);
  engine_fail(engine, "not enough memory");
  return NULL;
}

void golua_batch_destroy(golua_Batch *batch) {
  if (!batch) return;
  for (int i = 0; i < batch->count; i++) game_free(batch->games[i].game);
  game_free(batch->start.game);
  free(batch);
}

/* Says in which game the engine's failure was. */
static bool blame(const golua_Batch *batch, int index) {
  golua_Engine *engine = batch->start.engine;
  Error cause = engine->failure;
  return engine_fail(engine, "in game %d of the batch, %s", index, cause.message);
}

static bool step(golua_Game *game, int64_t action, int8_t *reward, bool *done) {
  Colour mover = game->game->type->to_play(game->game);
  if (action != GOLUA_RESIGN && !play_action(game, action)) return false;
  *done = action == GOLUA_RESIGN || golua_game_over(game);
  *reward = 0;
  if (!*done) return true;
  Colour winner = action == GOLUA_RESIGN ? opponent_of(mover) : game_winner(game->game);
  *reward = (int8_t)((winner == mover) - (winner == opponent_of(mover)));
  return true;
}

bool golua_batch_step(golua_Batch *batch, const int64_t *actions, int8_t *rewards, bool *done) {
  golua_Game *games = batch->games;
  int played = 0;
  enter_rules(&batch->start);
  while (played < batch->count &&
         step(&games[played], actions[played], &rewards[played], &done[played]))
    played++;
  leave_rules(&batch->start);
  if (played < batch->count) {
    for (int i = 0; i < played; i++)
      if (actions[i] != GOLUA_RESIGN) golua_game_undo(&games[i]);
    return blame(batch, played);
  }
  /* This cannot fail, since each game has had room for the start. */
  for (int i = 0; i < batch->count; i++)
    if (done[i]) games[i].game->type->assign(games[i].game, batch->start.game);
  return true;
}

void golua_batch_legal_mask(const golua_Batch *batch, bool *legal) {
  for (int i = 0; i < batch->count; i++, legal += batch->start.shape.actions)
    golua_game_legal_mask(&batch->games[i], legal);
}

bool golua_batch_observation(const golua_Batch *batch, int8_t *inputs) {
  int seen = 0;
  enter_rules(&batch->start);
  for (; seen < batch->count && observe(&batch->games[seen], inputs); seen++)
    inputs += batch->start.shape.inputs;
  leave_rules(&batch->start);
  return seen == batch->count || blame(batch, seen);
}

void golua_batch_to_play(const golua_Batch *batch, int8_t *colours) {
  for (int i = 0; i < batch->count; i++) colours[i] = (int8_t)golua_game_to_play(&batch->games[i]);
}

const golua_Game *golua_batch_game(const golua_Batch *batch, int index) {
  if (index >= 0 && index < batch->count) return &batch->games[index];
  engine_fail(batch->start.engine, "there is no game %d; the batch has 0 to %d", index,
              batch->count - 1);
  return NULL;
}
