#include "arena/referee.h"

#include <string.h>

#include "os/clock.h"

static void award(const Game *game, Colour winner, Ending ending, Outcome *outcome) {
  game->type->score(game, outcome->points);
  outcome->winner = (uint8_t)winner;
  outcome->ending = (uint8_t)ending;
}

void referee_forfeit(const Table *table, const Game *game, Colour offender, Outcome *outcome,
                     Error *error) {
  char picture[GAME_PICTURE_BYTES];
  game->type->draw(game, picture);
  Error reason = *error;
  error_set(error, "agent %.300s, playing %s, failed at move %d: %.1500s\n%s",
            table->names[offender], colour_name(offender), game->type->move_count(game) + 1,
            reason.message, picture);
  award(game, opponent_of(offender), ENDED_BY_FORFEIT, outcome);
}

static Decision ask(const Table *table, const Game *game, Move *move, Outcome *outcome,
                    Error *error) {
  Colour colour = game->type->to_play(game);
  Player *player = table->players[colour];
  double start = table->timed ? os_thread_seconds() + player->outside_seconds : 0;
  Decision decision = player->decide(player, game, move, error);
  if (table->timed)
    outcome->seconds[colour] += os_thread_seconds() + player->outside_seconds - start;
  return decision;
}

/* Counts a game that has ended by its rules, after hearing any player who has something to say. */
static void count(const Table *table, const Game *game, Outcome *outcome, Error *error) {
  Testimony testimony[2];
  for (Colour colour = BLACK; colour <= WHITE; colour++) {
    Player *player = table->players[colour];
    testimony[colour].count = 0;
    if (!game->type->settle || !player->testify) continue;
    if (player->testify(player, game, &testimony[colour], error)) continue;
    referee_forfeit(table, game, colour, outcome, error);
    return;
  }
  award(game, game_winner(game), ENDED_BY_RULES, outcome);
  if (!game->type->settle || testimony[BLACK].count + testimony[WHITE].count == 0) return;
  game->type->settle(game, testimony, outcome->points);
  outcome->winner = (uint8_t)leader_of(outcome->points);
}

bool referee_play(const Table *table, Game *game, Buffer *log, Outcome *outcome, Error *error) {
  for (; !game->type->over(game); outcome->moves++) {
    Colour colour = game->type->to_play(game);
    Move move = 0;
    Decision decision = ask(table, game, &move, outcome, error);
    if (atomic_load(table->cancelled)) return error_set(error, ERROR_INTERRUPTED);
    if (decision == PLAYER_RESIGNS) {
      award(game, opponent_of(colour), ENDED_BY_RESIGNATION, outcome);
      return true;
    }
    const char *refusal = decision == PLAYER_MOVES ? game->type->play(game, move) : NULL;
    if (game_is_fault(refusal)) return error_set(error, "%s", refusal);
    if (decision == PLAYER_FAILS && strstr(error->message, GAME_FAULT)) return false;
    if (refusal) {
      const char *origin = table->players[colour]->origin;
      error_set(error, "%s%splayed %s, but %s", origin ? origin : "", origin ? ": " : "",
                game->type->name_move(game, move).text, refusal);
    }
    if (refusal || decision == PLAYER_FAILS) {
      referee_forfeit(table, game, colour, outcome, error);
      return true;
    }
    if (!buffer_append(log, &move, sizeof move)) return error_set(error, ERROR_NO_MEMORY);
  }
  count(table, game, outcome, error);
  return true;
}
