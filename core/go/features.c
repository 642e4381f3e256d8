#include "go/features.h"

#include "go/tactics.h"

enum { STONES, LIBERTIES, EYES, OFF_EDGE, ATARI };

const Feature go_features[GO_FEATURES] = {
    [STONES] = {"stones", 5},     [LIBERTIES] = {"liberties", 1}, [EYES] = {"eyes", 6},
    [OFF_EDGE] = {"off_edge", 1}, [ATARI] = {"atari", 4},
};

void go_measure(const GoBoard *board, Colour colour, double amounts[GO_FEATURES]) {
  int counts[2][GO_FEATURES] = {{0}};
  for (int point = 0; point < board->points; point++) {
    unsigned touches = 0;
    for (int k = 0; k < 4; k++) touches |= 1U << board->stone[board->neighbours[point][k]];
    Colour stone = board->stone[point];
    for (Colour side = BLACK; side <= WHITE && stone == NOBODY; side++) {
      counts[side][LIBERTIES] += (int)(touches >> side & 1);
      counts[side][EYES] += go_board_eye(board, point, side);
    }
    if (stone == NOBODY) continue;
    counts[stone][STONES]++;
    counts[stone][OFF_EDGE] += !(touches >> GO_EDGE & 1);
    /* Stones in atari count for whoever can take them next. */
    if (stone != colour && board->chain[point] == point &&
        go_only_liberty(board, point) != GO_NOWHERE)
      counts[colour][ATARI] += board->chain_size[point];
  }
  for (int i = 0; i < GO_FEATURES; i++)
    amounts[i] = counts[colour][i] - counts[opponent_of(colour)][i];
}
