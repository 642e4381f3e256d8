/* The terms of Go's weighted evaluation, for alpha-beta and for tuning. */
#include "games/go/game.h"
#include "games/go/tactics.h"

/* Each is a count for the side to play, less the same count for its opponent. */
enum {
  STONES,    /* its stones on the board */
  LIBERTIES, /* the empty points next to any of them */
  EYES,      /* its single-point eyes */
  OFF_EDGE,  /* its stones that are not on the first line */
  ATARI,     /* the opposing stones that it can capture, if it is to play */
};

const Feature go_evaluation_terms[GO_TERMS] = {
    [STONES] = {"stones", 5},     [LIBERTIES] = {"liberties", 1}, [EYES] = {"eyes", 6},
    [OFF_EDGE] = {"off_edge", 1}, [ATARI] = {"atari", 4},
};

void go_measure(const GoBoard *board, Colour colour, double amounts[GO_TERMS]) {
  int counts[2][GO_TERMS] = {{0}};
  for (int point = 0; point < board->points; point++) {
    unsigned touches = 0; /* a bit for each kind of neighbour: colour, empty or edge */
    for (int k = 0; k < 4; k++) touches |= 1U << board->stone[board->neighbours[point][k]];
    Colour stone = board->stone[point];
    if (stone == NOBODY) {
      for (Colour side = BLACK; side <= WHITE; side++) {
        if (!(touches >> side & 1)) continue;
        counts[side][LIBERTIES]++;
        counts[side][EYES] += go_board_eye(board, point, side);
      }
      continue;
    }
    counts[stone][STONES]++;
    counts[stone][OFF_EDGE] += !(touches >> GO_EDGE & 1);
    /* Stones in atari count only for the side to play, which can capture them at once. */
    if (stone != colour && board->chain[point] == point &&
        go_only_liberty(board, point) != GO_NOWHERE)
      counts[colour][ATARI] += board->chain_size[point];
  }
  for (int i = 0; i < GO_TERMS; i++)
    amounts[i] = counts[colour][i] - counts[opponent_of(colour)][i];
}
