#include "arena/arena.h"

#include <string.h>

void arena_release(Arena *arena) {
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    buffer_release(&arena->workspaces[i].log);
    model_cache_release(&arena->workspaces[i].models);
  }
  buffer_release(&arena->models);
}

typedef struct {
  Player player;
  Evaluator evaluator;
  Rng rng;
} ModelPlayer;

static Decision decide(Player *self, Game *game, Move *move, Error *error) {
  ModelPlayer *player = (ModelPlayer *)self;
  bool chosen = evaluator_choose(&player->evaluator, game, &player->rng, move, error);
  return chosen ? PLAYER_MOVES : PLAYER_FAILS;
}

/* NULL if memory is short. */
static Player *start_model(ModelPlayer *player, const Model *model, Buffer *scratch, Rng rng,
                           Error *error) {
  *player = (ModelPlayer){{.decide = decide}, .rng = rng};
  return evaluator_open(&player->evaluator, model, scratch, error) ? &player->player : NULL;
}

/* A game in progress. */
typedef struct {
  const Batch *batch;
  Pairing *pairing;
  Worker *worker;
  Buffer *log;
  const Model *models[2]; /* NULL for an agent of the host's */
} Meeting;

static bool start_players_and_play(const Meeting *meeting, const Game *start, Error *error) {
  const Batch *batch = meeting->batch;
  Pairing *pairing = meeting->pairing;
  Worker *worker = meeting->worker;
  Game *game = worker_copy_game(worker, start, error);
  if (!game) return false;

  Rng rng = rng_branch(batch->rng, (uint64_t)(batch->first_number + (pairing - batch->pairings)));
  ModelPlayer own[2];
  Rng referee = rng_branch(rng, NOBODY);
  Contest contest = {.timed = batch->timed,
                     .epsilon = batch->epsilon,
                     .rng = &referee,
                     .cancelled = batch->executor->cancelled};
  bool started = true;
  for (Colour colour = BLACK; colour <= WHITE && started; colour++) {
    const Entrant *entrant = &batch->entrants[colour][pairing->entrant[colour]];
    Rng stream = rng_branch(rng, colour);
    contest.names[colour] = entrant->name;
    if (meeting->models[colour])
      contest.players[colour] = start_model(&own[colour], meeting->models[colour],
                                            &worker->scratch[colour], stream, error);
    else
      contest.players[colour] = batch->start_agent(batch->executor->host, worker->number,
                                                   entrant->agent, colour, game, stream, error);
    started = contest.players[colour] != NULL;
    if (!started) referee_forfeit(&contest, game, colour, &pairing->outcome, error);
  }
  bool finished = !started || referee_play(&contest, game, meeting->log, &pairing->outcome, error);
  for (Colour colour = BLACK; colour <= WHITE; colour++)
    if (contest.players[colour] && contest.players[colour]->leave)
      contest.players[colour]->leave(contest.players[colour]);
  return finished;
}

/* The terminator is doubled if need be, to keep the next game's moves aligned. */
static bool log_forfeit(Buffer *log, const char *description) {
  size_t length = strlen(description);
  return buffer_append(log, description, length) &&
         buffer_append(log, "\0", sizeof(Move) - length % sizeof(Move));
}

static bool play_refereed(const Meeting *meeting, const Game *start, Error *error) {
  bool finished = start_players_and_play(meeting, start, error);
  if (!finished || meeting->pairing->outcome.ending != ENDED_BY_FORFEIT) return finished;
  if (meeting->batch->strict || error->kind == ERROR_MEMORY || error->kind == ERROR_UNREADY)
    return false;
  return log_forfeit(meeting->log, error->message) || error_no_memory(error);
}

/* A duel can neither time each side nor play random moves. */
static bool can_duel(const Meeting *meeting, const Game *start) {
  const Model *black = meeting->models[BLACK], *white = meeting->models[WHITE];
  return !meeting->batch->timed && meeting->batch->epsilon == 0 && black && white &&
         black->type == white->type && black->type->duel && black->type->can_duel(start);
}

static bool play_duel(const Meeting *meeting, const Game *start, Error *error) {
  DuelResult result;
  if (!meeting->models[BLACK]->type->duel(meeting->models, start, meeting->log, &result))
    return error_no_memory(error);
  Outcome *outcome = &meeting->pairing->outcome;
  outcome->moves = result.moves;
  memcpy(outcome->points, result.points, sizeof result.points);
  outcome->winner = (uint8_t)leader_of(result.points);
  return true;
}

bool arena_play_pairing(Arena *arena, Pairing *pairing, Worker *worker, Error *error) {
  const Batch *batch = arena->batch;
  Workspace *workspace = &arena->workspaces[worker->number];
  Meeting meeting = {batch, pairing, worker, &workspace->log, {NULL, NULL}};
  pairing->log = worker->number;
  pairing->log_at = workspace->log.length;
  pairing->outcome = (Outcome){.ending = ENDED_BY_RULES};
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    Entrant *entrant = &batch->entrants[colour][pairing->entrant[colour]];
    if (!entrant->family) continue;
    meeting.models[colour] = lineup_model(entrant, &workspace->models);
    if (!meeting.models[colour]) return error_no_memory(error);
  }
  const Game *start = batch->starts[pairing->start];
  if (can_duel(&meeting, start)) return play_duel(&meeting, start, error);
  return play_refereed(&meeting, start, error);
}

/* The pairing that is played n-th. When all meet all, playing row by row would pass every white
 * model through the cache once for each black one. So a narrow strip of columns is played at a
 * time, and its models stay in the cache. */
static Pairing *nth_pairing(const Batch *batch, long n) {
  enum { STRIP = 8 };
  long rows = batch->entrant_count[BLACK], columns = batch->entrant_count[WHITE];
  if (rows * columns != batch->pairing_count) return &batch->pairings[n];
  long first = n / (rows * STRIP) * STRIP, within = n - first * rows;
  long width = columns - first < STRIP ? columns - first : STRIP;
  return &batch->pairings[within / width * columns + first + within % width];
}

/* How many pairings a thread claims at a time: enough to keep threads off each other's cache lines,
 * and few enough that all finish together. */
static long claim_size(const Batch *batch) {
  long size = 1 + batch->pairing_count / batch->executor->threads / 512;
  /* Models that are compiled on demand tend to meet two or four times running, and one thread
   * should play all of those games, so that they are compiled just once. */
  const Family *family = batch->entrants[BLACK][0].family;
  return family && family->on_demand ? (size + 3) / 4 * 4 : size;
}

static bool play_nth(void *arena, long n, Worker *worker, Error *error) {
  const Batch *batch = ((Arena *)arena)->batch;
  Pairing *pairing = nth_pairing(batch, n);
  pairing->in_share = (batch->play_elsewhere &&
                       batch->play_elsewhere(batch->executor->host, arena, pairing, worker)) ||
                      arena_play_pairing(arena, pairing, worker, error);
  return pairing->in_share;
}

bool arena_play(Arena *arena, const Batch *batch, Error *error) {
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    arena->workspaces[i].log.length = 0;
    model_cache_empty(&arena->workspaces[i].models);
  }
  arena->batch = batch;
  return lineup_plan(batch, &arena->models, error) &&
         parallel_for(batch->executor, batch->pairing_count, claim_size(batch), play_nth, arena,
                      error);
}

size_t arena_log_bytes(const Arena *arena) {
  size_t bytes = 0;
  for (int i = 0; i < POOL_MAX_WORKERS; i++) bytes += arena->workspaces[i].log.length;
  return bytes;
}

void arena_take_log(Arena *arena, const Batch *batch, void *log) {
  size_t offsets[POOL_MAX_WORKERS], offset = 0;
  for (int i = 0; i < POOL_MAX_WORKERS; i++) {
    const Buffer *part = &arena->workspaces[i].log;
    if (part->length > 0) memcpy((char *)log + offset, part->bytes, part->length);
    offsets[i] = offset;
    offset += part->length;
  }
  for (int i = 0; i < batch->pairing_count; i++) {
    batch->pairings[i].log_at += offsets[batch->pairings[i].log];
    batch->pairings[i].log = 0;
  }
}
