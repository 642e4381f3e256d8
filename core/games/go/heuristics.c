#include "games/go/heuristics.h"

#include <stdlib.h>

#include "games/go/tactics.h"

/* The ring of eight points around a point, clockwise. In a pattern each holds OWN, OPPOSING,
 * GO_EMPTY or GO_EDGE. */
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

/* The next three functions are MoGo's patterns, in one orientation. `a` is the side whose stone is
 * to the north, and `b` is the other side. Either may be the side to play, since the opponent's
 * good move is usually one's own. */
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

/* The patterns for the first line, with the edge to the south. */
static bool is_edge_play(const int *at, int a, int b) {
  if (at[E] == b && at[W] != a) return true;
  return at[NE] == b && (a == OWN || at[E] != a || at[W] == b);
}

static bool matches_oriented(const int *at) {
  int a = at[N], b = a ^ 1;
  if (a == GO_EMPTY) return at[S] == GO_EDGE && at[NW] <= OPPOSING && at[W] == (at[NW] ^ 1);
  if (a == GO_EDGE) return false;
  return is_hane(at, a, b) || is_cut(at, a, b) || (at[S] == GO_EDGE && is_edge_play(at, a, b));
}

/* Tries the four rotations and their reflections. `code` has two bits for each point of the
 * ring. */
static bool matches_any_orientation(unsigned code) {
  for (int symmetry = 0; symmetry < 8; symmetry++) {
    int at[RING];
    for (int i = 0; i < RING; i++)
      at[i] = (int)code >> 2 * ((2 * symmetry + (symmetry < 4 ? i : -i)) & 7) & 3;
    if (matches_oriented(at)) return true;
  }
  return false;
}

static bool matches_pattern(const GoBoard *board, int point, Colour colour, GoShapeCache *shapes) {
  enum { UNKNOWN, NO_MATCH, MATCH, LOW_BITS = 0x5555 };
  int ring[RING];
  unsigned code = 0;
  find_ring(board, point, ring);
  for (int i = 0; i < RING; i++) code |= (unsigned)board->stone[ring[i]] << 2 * i;
  /* Swap the two colours, so that the mover's stones are OWN. */
  if (colour == WHITE) code ^= ~code >> 1 & LOW_BITS;
  if (shapes->matches[code] == UNKNOWN)
    shapes->matches[code] = matches_any_orientation(code) ? MATCH : NO_MATCH;
  return shapes->matches[code] == MATCH;
}

enum { MAX_CANDIDATES = 32 };

typedef struct {
  int count;
  int points[MAX_CANDIDATES];
} Candidates;

static void add_candidate(Candidates *candidates, int point) {
  if (point != GO_NOWHERE && candidates->count < MAX_CANDIDATES)
    candidates->points[candidates->count++] = point;
}

/* Draws a random candidate that is playable and is not a self-atari, unless it captures. Returns
 * GO_PASS if there is none. */
static int draw_candidate(const GoBoard *board, Colour colour, Candidates *candidates, Rng *rng) {
  while (candidates->count > 0) {
    int i = rng_below(rng, candidates->count), point = candidates->points[i];
    GoSet captured = {0};
    if (go_playable(board, point, colour) &&
        (go_keeps_liberties(board, point, colour, 2) ||
         go_stones_in_atari_at(board, point, opponent_of(colour), &captured) > 0))
      return point;
    candidates->points[i] = candidates->points[--candidates->count];
  }
  return GO_PASS;
}

/* If the chain through `stone` is in atari, adds the move that captures it or, for an own chain,
 * the moves that save it by extending or by capturing. */
static void add_atari_moves(const GoBoard *board, int stone, Colour colour,
                            Candidates *candidates) {
  int liberty = board->stone[stone] < GO_EMPTY ? go_only_liberty(board, stone) : GO_NOWHERE;
  add_candidate(candidates, liberty);
  if (liberty == GO_NOWHERE || board->stone[stone] != colour) return;
  for (int n = board->chain_size[board->chain[stone]]; n > 0; n--, stone = board->next[stone])
    for (int k = 0; k < 4; k++)
      if (board->stone[board->neighbours[stone][k]] == opponent_of(colour))
        add_candidate(candidates, go_only_liberty(board, board->neighbours[stone][k]));
}

int go_local_move(GoBoard *board, Colour colour, const GoPlayout *playout) {
  const Move *last = playout->last;
  Rng *rng = playout->rng;
  Candidates candidates;
  candidates.count = 0;
  /* Each of the first two rules is skipped one time in sixteen, so that no move is ever ruled
   * out. */
  uint64_t random_bits = rng_next(rng);
  bool try_ataris = random_bits & 0x0f, try_patterns = random_bits & 0xf0;
  if (try_ataris) {
    for (Colour side = BLACK; side <= WHITE; side++) {
      add_atari_moves(board, last[side], colour, &candidates);
      for (int k = 0; k < 4; k++)
        if (board->stone[board->neighbours[last[side]][k]] == opponent_of(side))
          add_atari_moves(board, board->neighbours[last[side]][k], colour, &candidates);
    }
  }
  int point = draw_candidate(board, colour, &candidates, rng), ring[RING];
  if (point != GO_PASS) return point;

  find_ring(board, last[opponent_of(colour)], ring);
  if (try_patterns) {
    for (int i = 0; i < RING; i++)
      if (board->stone[ring[i]] == GO_EMPTY &&
          matches_pattern(board, ring[i], colour, playout->shapes))
        add_candidate(&candidates, ring[i]);
  }
  return draw_candidate(board, colour, &candidates, rng);
}

int go_informed_move(GoBoard *board, Colour colour, const GoPlayout *playout) {
  int point = go_local_move(board, colour, playout);
  return point != GO_PASS ? point : go_careful_move(board, colour, playout);
}

/* Whether there is a stone in the 5x5 square around a point. */
static bool stones_near(const GoBoard *board, int x, int y) {
  for (int row = y < 2 ? 0 : y - 2; row <= y + 2 && row < board->size; row++)
    for (int column = x < 2 ? 0 : x - 2; column <= x + 2 && column < board->size; column++)
      if (board->stone[row * board->size + column] != GO_EMPTY) return true;
  return false;
}

/* The line that a point is on, counting the edge as line 1. */
static int line_of(int size, int x, int y) {
  int across = x < size - 1 - x ? x : size - 1 - x, up = y < size - 1 - y ? y : size - 1 - y;
  return 1 + (across < up ? across : up);
}

GoPrior go_prior(const GoBoard *board, int point, Colour colour, int last, GoShapeCache *shapes) {
  enum { EVEN = 5, SLIGHT = 10, STRONG = 25 };
  GoPrior prior = {EVEN, EVEN};
  if (point == GO_PASS) return (GoPrior){EVEN, STRONG};
  GoSet captives = {0}, rescued = {0};
  int captured = go_stones_in_atari_at(board, point, opponent_of(colour), &captives);
  if (captured > 0) prior.won += captured > 1 ? STRONG : SLIGHT;
  if (captured == 0 && !go_keeps_liberties(board, point, colour, 2)) return (GoPrior){EVEN, STRONG};
  if (go_stones_in_atari_at(board, point, colour, &rescued) > 0)
    prior.won += go_keeps_liberties(board, point, colour, 3) ? STRONG : EVEN;
  if (matches_pattern(board, point, colour, shapes)) prior.won += SLIGHT;

  int size = board->size, x = point % size, y = point / size, line = line_of(size, x, y);
  if (last != GO_PASS && abs(x - last % size) + abs(y - last / size) <= 2) prior.won += SLIGHT;
  /* In an empty area, the first two lines are bad and the others are good. */
  if (size >= 7 && !stones_near(board, x, y)) {
    if (line <= 2)
      prior.lost += SLIGHT;
    else
      prior.won += SLIGHT;
  }
  return prior;
}
