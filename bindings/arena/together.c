#include "bindings/arena/together.h"

#include <signal.h>

#include "bindings/arena/fork.h"

/* Beside a game that takes longer, the cost of a process for each player is small. */
#define MOST_SECONDS 0.5

enum { MOST_MOVES = 1 << 24 };

static Workspace *workspace_of(const Fixture *fixture) {
  return &fixture->arena->workspaces[fixture->worker->number];
}

static void serve(void *context) {
  const Fixture *given = context;
  const Batch *batch = given->arena->batch;
  Buffer *log = &workspace_of(given)->log;
  control_of(given->L)->shared = true;
  Error error;
  for (ptrdiff_t number = 0; process_hear(&number, sizeof number);) {
    Pairing *pairing = &batch->pairings[number];
    log->length = 0;
    if (!arena_play_pairing(given->arena, pairing, given->worker, &error) ||
        pairing->outcome.ending == ENDED_BY_FORFEIT ||
        !fork_tell(given->L, &pairing->outcome, sizeof pairing->outcome) ||
        !process_tell(log->bytes, log->length))
      return;
  }
}

/* The fork would wait for ever for a model that another thread was compiling when it began. */
static bool compile_models(const Fixture *fixture) {
  const Batch *batch = fixture->arena->batch;
  for (int i = 0; i < batch->pairing_count; i++) {
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
      Entrant *entrant = &batch->entrants[colour][batch->pairings[i].entrant[colour]];
      if (entrant->family && !lineup_model(entrant, &workspace_of(fixture)->models)) return false;
    }
  }
  return true;
}

static bool is_sound(const Outcome *outcome) {
  return outcome->moves >= 0 && outcome->moves <= MOST_MOVES && outcome->winner <= NOBODY &&
         outcome->ending < ENDED_BY_FORFEIT;
}

static bool receive_moves(Together *self, const Fixture *fixture, int count) {
  const Game *start = fixture->arena->batch->starts[fixture->pairing->start];
  int range = start->type->info(start).move_range;
  for (Move moves[1024]; count > 0; count -= 1024) {
    size_t some = count < 1024 ? (size_t)count : 1024;
    if (process_read(&self->process, moves, some * sizeof *moves,
                     fork_wait(fixture->L, MOST_SECONDS)))
      return false;
    for (size_t i = 0; i < some; i++)
      if (moves[i] >= range) return false;
    if (!buffer_append(&workspace_of(fixture)->log, moves, some * sizeof *moves)) return false;
  }
  return true;
}

bool together_play(Together *self, Fixture fixture) {
  if (!self->started) {
    if (!compile_models(&fixture)) return false;
    self->started = true;
    if (fork_start(&self->process, fixture.L, fixture.limits, serve, &fixture)) {
      together_stop(self);
      return false;
    }
  }
  Pairing *pairing = fixture.pairing;
  ptrdiff_t number = pairing - fixture.arena->batch->pairings;
  pairing->log = fixture.worker->number;
  pairing->log_at = workspace_of(&fixture)->log.length;
  if (!process_write(&self->process, (const char *)&number, sizeof number,
                     fork_wait(fixture.L, MOST_SECONDS)) &&
      !fork_hear(fixture.L, &self->process, &pairing->outcome, sizeof pairing->outcome,
                 MOST_SECONDS) &&
      is_sound(&pairing->outcome) && receive_moves(self, &fixture, pairing->outcome.moves))
    return true;
  workspace_of(&fixture)->log.length = pairing->log_at;
  together_stop(self);
  return false;
}

void together_stop(Together *self) {
  if (!self->started) return;
  if (self->process.child > 0) kill(self->process.child, SIGKILL);
  process_stop(&self->process);
  self->started = false;
}
