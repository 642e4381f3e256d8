#include "arena/pairing.h"

#include <string.h>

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

bool pairing_play(Arena *arena, Pairing *pairing, Worker *worker, Error *error) {
  const Batch *batch = arena->lineup.batch;
  Workspace *workspace = &arena->workspaces[worker->number];
  Meeting meeting = {batch, pairing, worker, &workspace->log, {NULL, NULL}};
  pairing->log = worker->number;
  pairing->log_at = workspace->log.length;
  pairing->outcome = (Outcome){.ending = ENDED_BY_RULES};
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    int entrant = pairing->entrant[colour];
    if (!batch->entrants[colour][entrant].family) continue;
    meeting.models[colour] = lineup_model(&arena->lineup, colour, entrant, &workspace->models);
    if (!meeting.models[colour]) return error_no_memory(error);
  }
  const Game *start = batch->starts[pairing->start];
  if (can_duel(&meeting, start)) return play_duel(&meeting, start, error);
  return play_refereed(&meeting, start, error);
}
