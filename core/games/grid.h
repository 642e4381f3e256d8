/* Small games on a grid, behind the game interface. A GridKind is the rules of one; grid.c adds the
 * history, hashing, notation and picture that they share.
 *
 * Cells are numbered from A1 along the rows, and named as in Go. A move is named for the cell that
 * it fills, "B2", or for its ends, "B2-B3" or "B4-off".
 */
#pragma once

#include "base/board_features.h"
#include "base/buffer.h"
#include "games/kind.h"

enum {
  GRID_MAX_SIDE = 12,
  GRID_MAX_CELLS = GRID_MAX_SIDE * GRID_MAX_SIDE,
  GRID_OUTSIDE = -1, /* as words.h reads a name that is off the board */
};

typedef struct {
  int width, height;
  int pieces, goals; /* Kolibrat's */
  int max_moves;     /* the game is drawn after this many */
} GridRules;

typedef struct {
  uint8_t cells[GRID_MAX_CELLS]; /* Colours */
  uint8_t points[2];
  uint8_t to_play, winner;
  bool over;
} GridState;

/* A move's two ends. One that comes from GRID_OUTSIDE puts a piece down. */
typedef struct {
  int from, to;
} GridSpan;

typedef struct {
  int side; /* of the board, in a game that has no options for its size */
  /* Sets the pieces out on an empty board. May be NULL. */
  void (*set_up)(const GridRules *rules, GridState *state);
  /* Lists the moves of the side to play in an unfinished game, lowest number first. */
  int (*moves)(const GridRules *rules, const GridState *state, Move moves[GAME_MAX_CHOICES]);
  /* For any move in range: NULL if it is among those, or else why not. */
  const char *(*refusal)(const GridRules *rules, const GridState *state, Move move);
  /* Makes a legal move, passes the turn on, and notes if the game has ended. */
  void (*play)(const GridRules *rules, GridState *state, Move move);
  /* False for a number in range that would lead off the board, and so is never a move. */
  bool (*span)(const GridRules *rules, Move move, GridSpan *span);
  /* The range of its moves, its symmetries, its full score and its features. grid.c adds the rest.
   */
  GameInfo (*info)(const GridRules *rules);
  /* Adds `colour`'s own amount of each feature. */
  void (*measure)(const GridRules *rules, const GridState *state, Colour colour, int *amounts);
  bool counts_points; /* during play; otherwise the winner gets one at the end */
} GridKind;

typedef struct {
  Game game;
  const char *name;
  const GridKind *kind;
  GridRules rules;
  GridState state;
  Buffer past;
} GridPosition;

extern const GameType grid_game;

bool grid_start(Game *game, const GameKind *kind, Error *error);

/* The fields of a GameKind that all games on a grid share, and the option that they all have. */
#define GRID_GAME(grid_kind)                                                                       \
  .type = &grid_game, .rules_offset = offsetof(GridPosition, rules), .start = grid_start,          \
  .details = (grid_kind)
#define GRID_MAX_MOVES_OPTION GAME_MAX_MOVES_OPTION(GridRules, "the game is drawn after this many")

static inline int grid_cell(const GridRules *rules, int x, int y) {
  bool inside = x >= 0 && x < rules->width && y >= 0 && y < rules->height;
  return inside ? y * rules->width + x : GRID_OUTSIDE;
}

/* Ends the game; NOBODY makes it a draw. */
static inline void grid_finish(GridState *state, Colour winner) {
  state->over = true;
  state->winner = (uint8_t)winner;
}
