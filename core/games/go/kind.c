/* Go as users name it: its options. */
#include "games/kind.h"

#include "games/go/game.h"
#include "games/go/notation.h"

static const char *const KO_RULES[] = {"positional", "situational", "simple", NULL};
static const char *const SCORINGS[] = {"area", "territory", NULL};

static const Option OPTIONS[] = {
    {OPTION(GoRules, size, OPTION_INTEGER), 9, GO_MIN_SIZE, GO_MAX_SIZE, "points along a side"},
    {OPTION(GoRules, komi, OPTION_NUMBER), 7.5, -1000, 1000, "points given to White"},
    {OPTION(GoRules, ko, OPTION_CHOICE), .help = "the ko rule", .choices = KO_RULES},
    {OPTION(GoRules, scoring, OPTION_CHOICE), .help = "how points are counted",
     .choices = SCORINGS},
    {OPTION(GoRules, suicide, OPTION_FLAG), .help = "allow suicide of two stones or more"},
    {OPTION(GoRules, handicap, OPTION_INTEGER), 0, 0, GO_MAX_HANDICAP,
     "black stones on the star points"},
    {OPTION(GoRules, compensation, OPTION_INTEGER), 0, 0, GO_MAX_POINTS,
     "more points for White in a count by area, for a handicap"},
    GAME_MAX_MOVES_OPTION(GoRules, "end the game here; by default 10 for each point"),
    {0},
};

static int usual_max_moves(const void *rules) {
  int size = ((const GoRules *)rules)->size, moves = 10 * size * size;
  return moves > 200 ? moves : 200;
}

static bool start(Game *game, const GameKind *kind, const void *given, Error *error) {
  (void)kind;
  GoRules rules = *(const GoRules *)given;
  if (rules.max_moves == 0) rules.max_moves = usual_max_moves(&rules);
  if (rules.handicap > 1 && rules.handicap > go_max_handicap(rules.size))
    return error_set(error, ERROR_MISUSE,
                     "go: handicap must be at most %d on a %dx%d board, not %d",
                     go_max_handicap(rules.size), rules.size, rules.size, rules.handicap);
  go_position_start((GoPosition *)game, &rules);
  return true;
}

static const void *rules_of(const Game *game) { return &((const GoPosition *)game)->rules; }

const GameKind go_kind = {
    .name = "go",
    .about = "Go, on boards from 2x2 to 25x25",
    .type = &go_game,
    .options = OPTIONS,
    .rules_bytes = sizeof(GoRules),
    .usual_max_moves = usual_max_moves,
    .start = start,
    .rules = rules_of,
};
