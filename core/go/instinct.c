#include "go/instinct.h"

#include <stdlib.h>

#include "go/tactics.h"

/* A point's surroundings, clockwise. In a shape they hold OWN, OPPOSING, GO_EMPTY or GO_EDGE. */
enum { N, NE, E, SE, S, SW, W, NW, RING };
enum { OWN = BLACK, OPPOSING = WHITE };

static void find_ring(const GoBoard *board, int point, int ring[RING]) {
  const uint16_t *beside = board->neighbours[point];
  ring[N] = beside[NORTH];
  ring[E] = beside[EAST];
  ring[S] = beside[SOUTH];
  ring[W] = beside[WEST];
  ring[NE] = board->neighbours[ring[N]][EAST];
  ring[NW] = board->neighbours[ring[N]][WEST];
  ring[SE] = board->neighbours[ring[S]][EAST];
  ring[SW] = board->neighbours[ring[S]][WEST];
}

/* In these three, `a` is the side whose stone is to the north and `b` the other. Either may be the
 * one to play, since the opponent's good move is usually one's own. */
static bool is_hane(const int *at, int a, int b) {
  if (at[NW] != b || at[E] != GO_EMPTY) return false;
  if (at[W] == GO_EMPTY && at[NE] == b) return true;
  if (at[S] != GO_EMPTY) return false;
  return at[W] == b || (at[W] == GO_EMPTY && (at[NE] == GO_EMPTY || (at[NE] == a && b == OWN)));
}

static bool is_cut(const int *at, int a, int b) {
  bool protected = (at[E] == a && at[S] == GO_EMPTY) || (at[S] == a && at[E] == GO_EMPTY);
  if (at[NW] == b && at[W] == a && !protected) return true;
  return at[W] == b && at[E] == b && at[SW] != b && at[S] != b && at[SE] != b;
}

/* The edge is to the south. */
static bool is_edge_play(const int *at, int a, int b) {
  if (at[E] == b && at[W] != a) return true;
  return at[NE] == b && (a == OWN || at[E] != a || at[W] == b);
}

static bool fits_one_way(const int *at) {
  int a = at[N], b = a ^ 1;
  if (a == GO_EMPTY) return at[S] == GO_EDGE && at[NW] <= OPPOSING && at[W] == (at[NW] ^ 1);
  if (a == GO_EDGE) return false;
  return is_hane(at, a, b) || is_cut(at, a, b) || (at[S] == GO_EDGE && is_edge_play(at, a, b));
}

/* `code` has two bits for each place in the ring. */
static bool fits_any_way(unsigned code) {
  for (int way = 0; way < 8; way++) {
    int at[RING];
    for (int i = 0; i < RING; i++)
      at[i] = (int)code >> 2 * ((2 * way + (way < 4 ? i : -i)) & 7) & 3;
    if (fits_one_way(at)) return true;
  }
  return false;
}

static bool good_shape(const GoBoard *board, int point, Colour colour, GoShapes *shapes) {
  enum { UNKNOWN, POOR, GOOD, LOW_BITS = 0x5555 };
  int ring[RING];
  unsigned code = 0;
  find_ring(board, point, ring);
  for (int i = 0; i < RING; i++) code |= (unsigned)board->stone[ring[i]] << 2 * i;
  if (colour == WHITE) code ^= ~code >> 1 & LOW_BITS;
  if (shapes->verdicts[code] == UNKNOWN) shapes->verdicts[code] = fits_any_way(code) ? GOOD : POOR;
  return shapes->verdicts[code] == GOOD;
}

enum { MOST_IDEAS = 32 };

typedef struct {
  int count;
  int points[MOST_IDEAS];
} Ideas;

static void consider(Ideas *ideas, int point) {
  if (point != GO_NOWHERE && ideas->count < MOST_IDEAS) ideas->points[ideas->count++] = point;
}

/* A random one that does not put itself in atari, unless to capture. */
static int pick(const GoBoard *board, Colour colour, Ideas *ideas, Rng *rng) {
  while (ideas->count > 0) {
    int i = rng_below(rng, ideas->count), point = ideas->points[i];
    GoSet captured = {0};
    if (go_playable(board, point, colour) &&
        (go_keeps_liberties(board, point, colour, 2) ||
         go_doomed_stones(board, point, opponent_of(colour), &captured) > 0))
      return point;
    ideas->points[i] = ideas->points[--ideas->count];
  }
  return GO_PASS;
}

/* If the chain through `stone` is in atari: taking it, or saving it by running or by capturing. */
static void consider_atari(const GoBoard *board, int stone, Colour colour, Ideas *ideas) {
  int liberty = board->stone[stone] < GO_EMPTY ? go_only_liberty(board, stone) : GO_NOWHERE;
  consider(ideas, liberty);
  if (liberty == GO_NOWHERE || board->stone[stone] != colour) return;
  for (int n = board->chain_size[board->chain[stone]]; n > 0; n--, stone = board->next[stone])
    for (int k = 0; k < 4; k++)
      if (board->stone[board->neighbours[stone][k]] == opponent_of(colour))
        consider(ideas, go_only_liberty(board, board->neighbours[stone][k]));
}

static int informed_move(GoBoard *board, Colour colour, const Move last[2], GoShapes *shapes,
                         Rng *rng) {
  Ideas ideas;
  ideas.count = 0;
  /* One time in sixteen each instinct is ignored, so that no move is ever ruled out. */
  uint64_t dice = rng_next(rng);
  for (Colour side = BLACK; side <= WHITE && (dice & 0x0f); side++) {
    consider_atari(board, last[side], colour, &ideas);
    for (int k = 0; k < 4; k++)
      if (board->stone[board->neighbours[last[side]][k]] == opponent_of(side))
        consider_atari(board, board->neighbours[last[side]][k], colour, &ideas);
  }
  int point = pick(board, colour, &ideas, rng), ring[RING];
  if (point != GO_PASS) return point;

  find_ring(board, last[opponent_of(colour)], ring);
  for (int i = 0; i < RING && (dice & 0xf0); i++)
    if (board->stone[ring[i]] == GO_EMPTY && good_shape(board, ring[i], colour, shapes))
      consider(&ideas, ring[i]);
  point = pick(board, colour, &ideas, rng);
  return point != GO_PASS ? point : go_careful_move(board, colour, rng);
}

GoEnd go_informed_playout(const GoBoard *start, Colour to_play, const Move last[2], int most,
                          GoShapes *shapes, Rng *rng, Move *moves, int *owned) {
  GoBoard board;
  go_board_copy(&board, start);
  Move latest[2] = {last[BLACK], last[WHITE]};
  int count = 0;
  for (int passes = 0; passes < 2 && count < most; to_play = opponent_of(to_play)) {
    int point = informed_move(&board, to_play, latest, shapes, rng);
    moves[count++] = latest[to_play] = (Move)point;
    passes = go_playout_move(&board, point, to_play, passes);
  }
  return go_end_playout(&board, count, owned);
}

static bool stones_near(const GoBoard *board, int x, int y) {
  for (int row = y < 2 ? 0 : y - 2; row <= y + 2 && row < board->size; row++)
    for (int column = x < 2 ? 0 : x - 2; column <= x + 2 && column < board->size; column++)
      if (board->stone[row * board->size + column] != GO_EMPTY) return true;
  return false;
}

/* 1 on the edge. */
static int line_of(int size, int x, int y) {
  int across = x < size - 1 - x ? x : size - 1 - x, up = y < size - 1 - y ? y : size - 1 - y;
  return 1 + (across < up ? across : up);
}

GoHunch go_hunch(const GoBoard *board, int point, Colour colour, int last, GoShapes *shapes) {
  enum { EVEN = 5, SLIGHT = 10, STRONG = 25 };
  GoHunch hunch = {EVEN, EVEN};
  if (point == GO_PASS) return (GoHunch){EVEN, STRONG};
  GoSet taken = {0}, rescued = {0};
  int captured = go_doomed_stones(board, point, opponent_of(colour), &taken);
  if (captured > 0) hunch.won += captured > 1 ? STRONG : SLIGHT;
  if (captured == 0 && !go_keeps_liberties(board, point, colour, 2)) return (GoHunch){EVEN, STRONG};
  if (go_doomed_stones(board, point, colour, &rescued) > 0)
    hunch.won += go_keeps_liberties(board, point, colour, 3) ? STRONG : EVEN;
  if (good_shape(board, point, colour, shapes)) hunch.won += SLIGHT;

  int size = board->size, x = point % size, y = point / size, line = line_of(size, x, y);
  if (last != GO_PASS && abs(x - last % size) + abs(y - last / size) <= 2) hunch.won += SLIGHT;
  if (size >= 7 && !stones_near(board, x, y)) *(line <= 2 ? &hunch.lost : &hunch.won) += SLIGHT;
  return hunch;
}
