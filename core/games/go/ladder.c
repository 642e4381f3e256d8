#include "games/go/ladder.h"

#include <string.h>

#include "games/go/tactics.h"

/* Enough for the longest ladder on the largest board, with a wrong turning tried at every step. */
enum { MOST_MOVES = 600, MOST_DEFENCES = 8 };

typedef struct {
  GoPosition *position;
  int prey; /* a stone of the chain being chased */
  int moves_left;
  bool short_of_memory;
} Chase;

static bool try_move(Chase *chase, int point, Colour colour) {
  const GoBoard *board = &chase->position->board;
  bool ko = point == board->ko && colour == chase->position->status.to_play;
  if (chase->short_of_memory) return false;
  if (ko || go_board_suicide(board, point, colour) || chase->moves_left-- <= 0) return false;
  chase->short_of_memory = !go_position_force(chase->position, point, colour);
  return !chase->short_of_memory;
}

/* Counts a chain's liberties, and gives the first two. */
static int liberties_of(const GoBoard *board, int stone, Move first[2]) {
  GoSet set = {0};
  Move all[GO_MAX_POINTS] = {0};
  go_chain_liberties(board, stone, &set);
  int count = go_set_list(&set, all);
  memcpy(first, all, 2 * sizeof *first);
  return count;
}

/* What a chain in atari can try: its last liberty, and those of neighbours in atari. */
static int list_defences(const GoBoard *board, int prey, Move defences[MOST_DEFENCES]) {
  GoSet set = {0};
  Move rivals[GO_MAX_POINTS], all[GO_MAX_POINTS];
  go_chain_liberties(board, prey, &set);
  for (int i = go_adjacent_chains(board, prey, rivals) - 1; i >= 0; i--) {
    int liberty = go_only_liberty(board, rivals[i]);
    go_set_add_if(&set, liberty, liberty != GO_NOWHERE);
  }
  int count = go_set_list(&set, all);
  if (count > MOST_DEFENCES) count = MOST_DEFENCES;
  memcpy(defences, all, (size_t)count * sizeof *defences);
  return count;
}

static bool catches(Chase *chase, int point);

/* Whether the prey, in atari, gets away by playing `point`. */
static bool escapes(Chase *chase, int point) {
  const GoBoard *board = &chase->position->board;
  if (!try_move(chase, point, board->stone[chase->prey])) return chase->moves_left < 0;
  Move liberties[2];
  int count = liberties_of(board, chase->prey, liberties);
  bool safe =
      count > 2 || (count == 2 && !catches(chase, liberties[0]) && !catches(chase, liberties[1]));
  go_position_undo(chase->position);
  return safe;
}

/* Whether the prey, with two liberties, is lost to an atari on `point`. */
static bool catches(Chase *chase, int point) {
  const GoBoard *board = &chase->position->board;
  if (!try_move(chase, point, opponent_of(board->stone[chase->prey]))) return false;
  Move defences[MOST_DEFENCES];
  bool caught = true;
  for (int i = list_defences(board, chase->prey, defences) - 1; i >= 0 && caught; i--)
    caught = !escapes(chase, defences[i]);
  go_position_undo(chase->position);
  return caught;
}

bool go_ladders(GoPosition *scratch, Colour colour, int caught[GO_MAX_POINTS],
                int saved[GO_MAX_POINTS]) {
  const GoBoard *board = &scratch->board;
  memset(caught, 0, (size_t)board->points * sizeof *caught);
  memset(saved, 0, (size_t)board->points * sizeof *saved);
  GoSet seen = {0}; /* by stone, since undoing a move can change a chain's head */
  for (int stone = 0; stone < board->points; stone++) {
    int size = board->stone[stone] == GO_EMPTY ? 0 : go_chain_stones(board, stone, &seen);
    if (size == 0) continue;
    Move moves[MOST_DEFENCES];
    bool own = board->stone[stone] == colour;
    int count = liberties_of(board, stone, moves);
    if (count != (own ? 1 : 2)) continue;
    if (own) count = list_defences(board, stone, moves);
    for (int i = 0; i < count; i++) {
      Chase chase = {scratch, stone, MOST_MOVES, false};
      if (own && escapes(&chase, moves[i])) saved[moves[i]] += size;
      if (!own && catches(&chase, moves[i])) caught[moves[i]] += size;
      if (chase.short_of_memory) return false;
    }
  }
  return true;
}
