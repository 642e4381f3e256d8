/* Go's two ladder readers, held to each other on random positions: the exact one behind go_ladders,
 * and the fast one behind go_extract_features.
 *
 * The fast reader takes shortcuts, so each chase is first walked here to see which of them it can
 * meet. The walk decides nothing about the ladder. Where it meets none, the readers must agree. */
#include "games/go/features/features.h"
#include "games/go/ladder.h"
#include "games/go/tactics.h"
#include "tests/core/testing.h"

/* In rising order of how far the readers may differ. A chase has the highest that it meets. */
typedef enum {
  NO_SHORTCUT,
  /* The prey can capture a neighbour. The fast reader calls that an escape and the exact one reads
   * on, so the fast one may miss a ladder, but never sees a false one. */
  NEIGHBOUR_IN_ATARI,
  /* An atari or an extension captures stones, which the fast reader leaves on the board; or the
   * chase is beyond one reader's limit. Either may then see a ladder that the other does not. */
  CAPTURE_OR_LIMIT,
  SHORTCUT_COUNT,
} Shortcut;

/* The fast reader's limit on the forks in one line, and the exact reader's on the moves in all. */
enum { FORK_LIMIT = 3, MOVE_LIMIT = 600 };

typedef struct {
  GoPosition *position;
  int prey, moves;
  Shortcut shortcut;
} Walk;

/* Chases, by shortcut, then whether the exact reader catches the prey, then the fast one. */
typedef struct {
  int chases[SHORTCUT_COUNT][2][2];
} Counts;

static void play(GoPosition *position, int point, Colour colour) {
  assert_true(go_position_force(position, point, colour));
}

static int list_liberties(const GoBoard *board, int stone, Move liberties[GO_MAX_POINTS]) {
  GoSet set = {0};
  go_chain_liberties(board, stone, &set);
  return go_set_list(&set, liberties);
}

static int count_liberties(const GoBoard *board, int stone) {
  GoSet set = {0};
  return go_chain_liberties(board, stone, &set);
}

static int chain_size(const GoBoard *board, int stone) {
  return board->chain_size[board->chain[stone]];
}

/* A stone of the only chain of `colour` beside `point` that has so many liberties, or GO_NOWHERE.
 * Both readers report by point, so only then is it known which chain they mean. */
static int only_chain_beside(const GoBoard *board, int point, Colour colour, int liberties) {
  int found = GO_NOWHERE;
  for (int k = 0; k < 4; k++) {
    int stone = board->neighbours[point][k];
    if (board->stone[stone] != colour || count_liberties(board, stone) != liberties) continue;
    if (found != GO_NOWHERE && board->chain[found] != board->chain[stone]) return GO_NOWHERE;
    found = stone;
  }
  return found;
}

static bool has_neighbour_in_atari(const GoBoard *board, int prey) {
  for (int n = chain_size(board, prey), stone = prey; n > 0; n--, stone = board->next[stone]) {
    for (int k = 0; k < 4; k++) {
      int beside = board->neighbours[stone][k];
      bool opposing = board->stone[beside] == opponent_of(board->stone[prey]);
      if (opposing && count_liberties(board, beside) == 1) return true;
    }
  }
  return false;
}

/* Whether, after an atari on one liberty, the other has at most two empty neighbours. */
static bool is_tight(const GoBoard *board, int atari, int other) {
  int empty = 0;
  for (int k = 0; k < 4; k++) {
    int beside = board->neighbours[other][k];
    empty += beside != atari && board->stone[beside] == GO_EMPTY;
  }
  return empty <= 2;
}

static void meet(Walk *walk, Shortcut shortcut) {
  if (shortcut > walk->shortcut) walk->shortcut = shortcut;
}

/* Plays one move of the chase, or returns false if the line ends before it. */
static bool advance(Walk *walk, int point, Colour colour) {
  const GoBoard *board = &walk->position->board;
  GoSet captured = {0};
  if (go_stones_in_atari_at(board, point, opponent_of(colour), &captured) ||
      ++walk->moves > MOVE_LIMIT)
    meet(walk, CAPTURE_OR_LIMIT);
  if (walk->shortcut == CAPTURE_OR_LIMIT || go_board_suicide(board, point, colour)) return false;
  play(walk->position, point, colour);
  return true;
}

static void walk_both_ataris(Walk *walk, int forks);

static void walk_extension(Walk *walk, int forks) {
  const GoBoard *board = &walk->position->board;
  if (has_neighbour_in_atari(board, walk->prey)) {
    meet(walk, NEIGHBOUR_IN_ATARI);
    return;
  }
  if (!advance(walk, go_only_liberty(board, walk->prey), board->stone[walk->prey])) return;
  if (count_liberties(board, walk->prey) == 2) walk_both_ataris(walk, forks);
  go_position_undo(walk->position);
}

static void walk_atari(Walk *walk, int point, int forks) {
  if (!advance(walk, point, opponent_of(walk->position->board.stone[walk->prey]))) return;
  walk_extension(walk, forks);
  go_position_undo(walk->position);
}

static void walk_both_ataris(Walk *walk, int forks) {
  const GoBoard *board = &walk->position->board;
  Move liberties[GO_MAX_POINTS];
  list_liberties(board, walk->prey, liberties);
  if (is_tight(board, liberties[0], liberties[1]) && is_tight(board, liberties[1], liberties[0]))
    forks++;
  if (forks > FORK_LIMIT) meet(walk, CAPTURE_OR_LIMIT);
  walk_atari(walk, liberties[0], forks);
  walk_atari(walk, liberties[1], forks);
}

static void compare(Counts *counts, const Walk *walk, bool exact, bool fast) {
  counts->chases[walk->shortcut][exact][fast]++;
  if (exact == fast || walk->shortcut == CAPTURE_OR_LIMIT) return;
  if (exact && walk->shortcut == NEIGHBOUR_IN_ATARI) return;
  fail_msg("on size %d after %d moves, only the %s reader catches the chain at point %d",
           walk->position->board.size, go_position_move_count(walk->position),
           exact ? "exact" : "fast", walk->prey);
}

/* What go_ladders says for one colour. */
typedef struct {
  int caught[GO_MAX_POINTS], saved[GO_MAX_POINTS];
} Ladders;

static Ladders read_exactly(GoPosition *position, Colour colour) {
  Ladders ladders;
  assert_true(go_ladders(position, colour, ladders.caught, ladders.saved));
  return ladders;
}

/* The lowest value of each feature that means a ladder; features/tactics.h has the definitions. */
enum { ATARI_CATCHES = 5, RISK_OF_LADDER = 5, CAPTURE_OF_DOOMED = 6, CAPTURE_OF_KO = 1 };

typedef struct {
  Move point;
  uint8_t features[MOVE_FEATURES];
} MoveValues;

/* Whether an atari catches an opposing chain. */
static void compare_atari(GoPosition *position, const MoveValues *move, const Ladders *own,
                          Counts *counts) {
  const GoBoard *board = &position->board;
  int prey = only_chain_beside(board, move->point, opponent_of(position->status.to_play), 2);
  if (prey == GO_NOWHERE) return;
  Walk walk = {position, prey, 0, NO_SHORTCUT};
  walk_atari(&walk, move->point, 0);
  int caught = own->caught[move->point];
  if (caught) assert_int_equal(caught, chain_size(board, prey));
  compare(counts, &walk, caught > 0, move->features[FEATURE_ATARI] >= ATARI_CATCHES);
}

/* Whether an opposing chain in atari would be lost even if it had the move. */
static void compare_capture(GoPosition *position, const MoveValues *move, const Ladders *opposing,
                            Counts *counts) {
  const GoBoard *board = &position->board;
  int prey = only_chain_beside(board, move->point, opponent_of(position->status.to_play), 1);
  if (prey == GO_NOWHERE || move->features[FEATURE_CAPTURE] == CAPTURE_OF_KO) return;
  /* go_ladders reports a rescue by capture on another point, where it cannot be told apart. */
  if (has_neighbour_in_atari(board, prey)) return;
  Walk walk = {position, prey, 0, NO_SHORTCUT};
  walk_extension(&walk, 0);
  int saved = opposing->saved[move->point];
  if (saved && walk.shortcut == NO_SHORTCUT) assert_int_equal(saved, chain_size(board, prey));
  compare(counts, &walk, saved == 0, move->features[FEATURE_CAPTURE] >= CAPTURE_OF_DOOMED);
}

/* Whether a move that leaves its own chain two liberties walks into a ladder. */
static void compare_risk(GoPosition *position, const MoveValues *move, Counts *counts) {
  const GoBoard *board = &position->board;
  Colour colour = position->status.to_play;
  Move liberties[GO_MAX_POINTS];
  play(position, move->point, colour);
  if (list_liberties(board, move->point, liberties) == 2 &&
      only_chain_beside(board, liberties[0], colour, 2) != GO_NOWHERE &&
      only_chain_beside(board, liberties[1], colour, 2) != GO_NOWHERE) {
    Walk walk = {position, move->point, 0, NO_SHORTCUT};
    walk_both_ataris(&walk, 0);
    Ladders opposing = read_exactly(position, opponent_of(colour));
    bool caught = opposing.caught[liberties[0]] || opposing.caught[liberties[1]];
    compare(counts, &walk, caught, move->features[FEATURE_RISK] >= RISK_OF_LADDER);
  }
  go_position_undo(position);
}

static void compare_position(GoPosition *position, Counts *counts) {
  Colour colour = position->status.to_play;
  GoFeatures features;
  go_extract_features(
      &(GoView){&position->board, colour, position->status.last, 0, SENSE_ALL, false}, &features);
  Ladders own = read_exactly(position, colour);
  Ladders opposing = read_exactly(position, opponent_of(colour));
  for (int i = 0; i < features.count; i++) {
    MoveValues move = {.point = features.candidates[i].point};
    for (int feature = 0; feature < MOVE_FEATURES; feature++)
      move.features[feature] = features.values[feature][features.candidates[i].slot];
    compare_atari(position, &move, &own, counts);
    compare_capture(position, &move, &opposing, counts);
    compare_risk(position, &move, counts);
  }
}

/* Half of the moves touch an earlier one, so that there are chases while the board is open enough
 * for long ladders. */
static Move next_move(const GoPosition *position, Rng *rng) {
  Colour colour = position->status.to_play;
  int last = position->status.last[rng_below(rng, 2)];
  if (last != GO_PASS && rng_below(rng, 2)) {
    Move beside = position->board.neighbours[last][rng_below(rng, 4)];
    if (beside != GO_NOWHERE && !go_position_refusal(position, beside, colour)) return beside;
  }
  return random_move(position, rng);
}

static void the_ladder_readers_agree_but_for_the_shortcuts(void **state) {
  (void)state;
  /* The fast reader is compiled three times: for sizes up to 10, up to 19, and larger. */
  static const int sizes[] = {4, 5, 7, 9, 9, 10, 11, 13, 19, 20, 25};
  Counts counts = {0};
  Rng rng = rng_seeded(1);
  for (int game = 0; game < 110; game++) {
    int size = sizes[game % 11];
    GoPosition position;
    start_game(&position, (GoRules){.size = size, .max_moves = size * size, .ko = GO_KO_SIMPLE});
    for (int turn = 0; !go_position_over(&position); turn++) {
      if (turn % (1 + size * size / 20) == 0) compare_position(&position, &counts);
      play(&position, next_move(&position, &rng), position.status.to_play);
    }
    go_game.release(&position.game);
  }

  /* Measured:            neither catches   only exact   only fast   both
   *   NO_SHORTCUT                   6258            0           0   7987
   *   NEIGHBOUR_IN_ATARI            9503          878           0   2664
   *   CAPTURE_OR_LIMIT              1179         1886         117   3068 */
  assert_in_range(counts.chases[NO_SHORTCUT][false][false], 5000, 8000);
  assert_in_range(counts.chases[NO_SHORTCUT][true][true], 7000, 9000);
  assert_in_range(counts.chases[NEIGHBOUR_IN_ATARI][true][false], 800, 950);
  assert_in_range(counts.chases[CAPTURE_OR_LIMIT][true][false], 1800, 2000);
  assert_in_range(counts.chases[CAPTURE_OR_LIMIT][false][true], 100, 135);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_ladder_readers_agree_but_for_the_shortcuts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
