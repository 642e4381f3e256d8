#include "arena/referee.h"

#include "os/clock.h"

static void award(const Game *game, Colour winner, Ending ending, Outcome *outcome) {
  game->type->score(game, outcome->points);
  outcome->winner = (uint8_t)winner;
  outcome->ending = (uint8_t)ending;
}

void referee_forfeit(const Contest *contest, const Game *game, Colour offender, Outcome *outcome,
                     Error *error) {
  char picture[GAME_PICTURE_BYTES];
  Error reason = *error, drawing;
  bool drawn = game->type->draw(game, picture, &drawing);
  /* An agent's misuse of golua is its own failure, and not its caller's. */
  if (reason.kind == ERROR_MISUSE) reason.kind = ERROR_FAILURE;
  if (!drawn && drawing.kind == ERROR_MEMORY) reason.kind = ERROR_MEMORY;
  if (reason.kind == ERROR_UNREADY)
    error_set(error, reason.kind, "%.300s: %.1500s", contest->names[offender], reason.message);
  else
    error_set(error, reason.kind, "agent %.300s, playing %s, failed at move %d: %.1500s\n%s",
              contest->names[offender], colour_name(offender), game->type->move_count(game) + 1,
              reason.message, drawn ? picture : drawing.message);
  outcome->fault = (uint8_t)error->kind;
  award(game, opponent_of(offender), ENDED_BY_FORFEIT, outcome);
}

static Decision ask(const Contest *contest, Game *game, Move *move, Outcome *outcome,
                    Error *error) {
  if (contest->epsilon > 0 && rng_float(contest->rng) < contest->epsilon) {
    Move moves[GAME_MAX_CHOICES];
    *move = moves[rng_below(contest->rng, game_candidates(game, moves))];
    return PLAYER_MOVES;
  }
  Colour colour = game->type->to_play(game);
  Player *player = contest->players[colour];
  double start = contest->timed ? os_thread_seconds() + player->outside_seconds : 0;
  Decision decision = player->decide(player, game, move, error);
  if (contest->timed)
    outcome->seconds[colour] += os_thread_seconds() + player->outside_seconds - start;
  return decision;
}

/* Counts a game that has ended by its rules, with the dead pieces that the players claim. */
static void count(const Contest *contest, const Game *game, Outcome *outcome, Error *error) {
  DeadClaim claims[2];
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    Player *player = contest->players[colour];
    claims[colour].made = false;
    claims[colour].count = 0;
    if (!game->type->settle || !player->claim_dead) continue;
    if (player->claim_dead(player, game, &claims[colour], error)) continue;
    referee_forfeit(contest, game, colour, outcome, error);
    return;
  }
  award(game, game_winner(game), ENDED_BY_RULES, outcome);
  if (!claims[BLACK].made && !claims[WHITE].made) return;
  game->type->settle(game, claims, outcome->points);
  outcome->winner = (uint8_t)leader_of(outcome->points);
}

static void describe_illegal_move(const Player *player, const Game *game, Move move, Error *error) {
  Error refusal = *error;
  error_set(error, ERROR_ILLEGAL_MOVE, "%s%splayed %s, but %.1000s",
            player->origin ? player->origin : "", player->origin ? ": " : "",
            game->type->name_move(game, move).text, refusal.message);
}

bool referee_play(const Contest *contest, Game *game, Buffer *log, Outcome *outcome, Error *error) {
  for (; !game->type->over(game); outcome->moves++) {
    Colour colour = game->type->to_play(game);
    Move move = 0;
    Decision decision = ask(contest, game, &move, outcome, error);
    if (atomic_load(contest->cancelled)) return error_interrupted(error);
    if (decision == PLAYER_RESIGNS) {
      award(game, opponent_of(colour), ENDED_BY_RESIGNATION, outcome);
      return true;
    }
    if (decision == PLAYER_FAILS && error->kind == ERROR_GAME) return false;
    if (decision == PLAYER_MOVES && !game->type->play(game, move, error)) {
      if (error->kind != ERROR_ILLEGAL_MOVE) return false;
      describe_illegal_move(contest->players[colour], game, move, error);
      decision = PLAYER_FAILS;
    }
    if (decision == PLAYER_FAILS) {
      referee_forfeit(contest, game, colour, outcome, error);
      return true;
    }
    if (!buffer_append(log, &move, sizeof move)) return error_no_memory(error);
  }
  count(contest, game, outcome, error);
  return true;
}
