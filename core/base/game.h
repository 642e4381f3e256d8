/* The game interface: two players, no chance, nothing hidden.
 *
 * A Game is a position together with the moves that led to it. Its storage belongs to the caller:
 * `type->bytes` bytes, set up by `init` and cleaned by `release`. Functions that take a const Game
 * change nothing, so many threads may read one position.
 *
 * A game's rules may be a user's code, which can fail. Only the slots that take an Error run that
 * code, so the others never fail. A slot that is marked as optional may be NULL.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

/* In every game the first player is Black. */
typedef enum { BLACK, WHITE, NOBODY } Colour;

static inline Colour opponent_of(Colour colour) { return (Colour)(colour ^ 1U); }

/* "black" or "white"; NULL for NOBODY. */
const char *colour_name(Colour colour);

/* Each game numbers its own moves, from 0. A number means the same move in every position. */
typedef uint16_t Move;

typedef struct {
  char text[16];
} MoveName;

enum {
  GAME_MAX_CHOICES = 1024,   /* legal moves in one position */
  GAME_PICTURE_BYTES = 4096, /* a picture, with its terminator */
  GAME_MAX_FEATURES = 64,
  GAME_MAX_INPUTS = 1024,
  GAME_MAX_CELLS = 1024, /* of a board */
  GAME_INPUT_LIMIT = 8,  /* no input is further from 0, so that no accumulator can overflow */
};

/* A term of a game's weighted evaluation. */
typedef struct {
  const char *name;
  double weight; /* unless a search is given others */
} Feature;

/* What holds for every position of one game. */
typedef struct {
  const char *name;
  int move_range;    /* all its moves are numbered below this */
  int inputs;        /* the numbers that a model sees; 0 if the game declares none */
  int columns, rows; /* of its board; 0 if it declares none */
  int cell_moves; /* if above 0, a move numbered m, unless it is the pass, lies on cell m / this */
  /* A bit for each turn of the board (board_features.h) that changes nothing about a position but
   * which cell is which. */
  unsigned symmetries;
  /* Its inputs are whole planes of the board, and the first of them shows the pieces. */
  bool planar;
  bool open_edges; /* a point beyond the board is empty, so that a line can be followed off it */
  /* If its slot `place` serves, and it has no `board_layout`: how many moves there may be on one
   * cell, and how many lie nowhere. */
  int cell_places, other_places;
  double full_score; /* the most points that a side can be expected to get */
  bool memoryless;   /* equal hashes have equal futures, apart from the limit on moves */
  bool can_pass;     /* there is a move that is always legal, and leaves the board as it is */
  Move pass;         /* that move */
  bool leaves_dead;  /* capturing dead pieces costs points, so they are left for `settle` */
  int feature_count; /* at least 1 */
  const Feature *features;
} GameInfo;

/* A move that was played. */
typedef struct {
  Move move;
  Colour colour;
} Turn;

/* What a player says of a finished game: the places whose pieces it holds to be dead. */
typedef struct {
  bool made; /* the player has an opinion, even if it is that none is dead */
  int count;
  Move dead[GAME_MAX_CHOICES];
} DeadClaim;

/* Who will own each cell when the game ends: from 1 if Black surely will, to -1 if White will. */
typedef struct {
  float for_black[GAME_MAX_CELLS];
} Forecast;

/* A count of the board without its dead pieces. */
typedef struct {
  double points[2];
  uint8_t owners[GAME_MAX_CELLS];
  DeadClaim dead;
} FinalCount;

enum { MOVE_NOWHERE = -1 };

/* Where a move lies. `index` tells apart the moves of one cell, or those that lie nowhere. */
typedef struct {
  int cell, index;
} MovePlace;

enum { BITBOARD_CELLS = 64 };

/* The pieces of the side to play and of its opponent. Cell n is bit n. */
typedef struct {
  uint64_t own, opposing;
} PieceBits;

/* What a move does: it puts a piece on an empty cell, may turn opposing pieces into the mover's,
 * and gives the turn to the opponent. */
typedef struct {
  uint64_t flipped;
  Move move;
  uint8_t cell;
  bool ends; /* the game */
} Successor;

typedef struct {
  PieceBits before;
  int count;
  Successor list[BITBOARD_CELLS];
} Successors;

typedef struct GameType GameType;
typedef struct GamePlayouts GamePlayouts; /* in playouts.h */
typedef struct RandomPlay RandomPlay;     /* likewise */
typedef struct BoardLayout BoardLayout;   /* in board_features.h, like the next */
typedef struct BoardFeatures BoardFeatures;

typedef struct {
  const GameType *type;
} Game;

struct GameType {
  size_t bytes;

  /* Readies raw storage to be assigned to or released. */
  void (*init)(Game *game);
  /* Makes `game` a copy of `source`; false, with `game` unchanged, if memory is short. */
  bool (*assign)(Game *game, const Game *source);
  void (*release)(Game *game);

  /* Lists the legal moves in a fixed order and counts them. There are none once the game is over,
   * and at least one until then. */
  int (*moves)(const Game *game, Move moves[GAME_MAX_CHOICES]);
  /* Optional: the legal moves that are not plainly harmful, likewise. */
  int (*candidates)(const Game *game, Move moves[GAME_MAX_CHOICES]);
  /* If this fails nothing has changed. A move that the rules refuse gives ERROR_ILLEGAL_MOVE. */
  bool (*play)(Game *game, Move move, Error *error);
  /* Optional: the same, for a side whose turn it is not. */
  bool (*play_out_of_turn)(Game *game, Move move, Colour colour, Error *error);
  /* False if there is no move to take back. */
  bool (*undo)(Game *game);
  /* Optional, together, for a game whose rules are slow. The first appends a memo of all that the
   * last move brought about, and is false if memory is short. The second takes such a memo in the
   * position before that move, and plays the move again without running the rules. */
  bool (*write_memo)(const Game *game, Buffer *memos);
  bool (*play_memo)(Game *game, const void *memo, size_t length, Error *error);

  int (*move_count)(const Game *game);
  /* `index` counts from 0, and must be below the move count. */
  Turn (*turn)(const Game *game, int index);
  /* The sides need not alternate. */
  Colour (*to_play)(const Game *game);
  bool (*over)(const Game *game);
  /* Each side's points as things stand. */
  void (*score)(const Game *game, double points[2]);
  /* Optional: the winner of a finished game, or NOBODY, if that is not just who has more points. */
  Colour (*winner)(const Game *game);
  /* Optional: the points once each side's claim of dead pieces has been weighed. */
  void (*settle)(const Game *game, const DeadClaim claims[2], double points[2]);
  uint64_t (*hash)(const Game *game);

  GameInfo (*info)(const Game *game);
  /* The amount of each feature in an unfinished game, to the credit of the side to play. */
  bool (*measure)(const Game *game, double amounts[GAME_MAX_FEATURES], Error *error);
  /* The position as a model sees it, from the side to play. Only for a game that has inputs. */
  bool (*inputs)(const Game *game, int8_t inputs[GAME_MAX_INPUTS], Error *error);
  /* Optional, together: richer features than the inputs, for a model that convolves the board. */
  const BoardLayout *board_layout;
  void (*board_features)(const Game *game, BoardFeatures *features);
  /* For a planar game whose BoardLayout has moves on cells: where a legal move lies. */
  MovePlace (*place)(const Game *game, Move move);
  /* Optional, together: fast paths for a game whose inputs are one plane, with 1 for an own piece
   * and -1 for an opposing one. The first gives those inputs. The second takes an unfinished game,
   * and gives the effect of each of its candidates, in order. Either may decline, with false. */
  bool (*bitboards)(const Game *game, PieceBits *pieces);
  bool (*successors)(const Game *game, Successors *found);
  /* Optional, for a game in which each cell is worth a point: the Colour that each counts for now.
   */
  void (*owners)(const Game *game, uint8_t owners[GAME_MAX_CELLS]);
  /* Optional, together, for a game that has `owners`, `settle` and a pass; one that `leaves_dead`
   * must have them. The first counts the game as if it ended now, without the pieces whose cells
   * are forecast to go to their opponent. The second makes the passes that were just played count
   * for nothing towards ending the game, until the last of them is taken back. */
  void (*count_by_forecast)(const Game *game, const Forecast *forecast, FinalCount *count);
  void (*forget_passes)(Game *game);
  /* Optional: its own playouts and priors, for Monte-Carlo search. */
  const GamePlayouts *playouts;
  /* Optional: a quicker way to the end, which draws the same moves as a search's own loop would.
   * Only some of them may be played on the game. */
  bool (*play_at_random)(Game *game, RandomPlay *play, Error *error);

  /* False if `text` names no move of this game, legal or not. */
  bool (*parse_move)(const Game *game, const char *text, Move *move);
  MoveName (*name_move)(const Game *game, Move move);
  /* Optional: an address that two games share only if they name their moves alike, so that callers
   * can keep the names. */
  const void *(*notation)(const Game *game);
  /* Whose piece is on a cell, or NOBODY. A game in Lua names its own points, and has no such slot.
   */
  Colour (*piece)(const Game *game, int cell);
  bool (*draw)(const Game *game, char picture[GAME_PICTURE_BYTES], Error *error);
};

/* The side with more points, or NOBODY. */
static inline Colour leader_of(const double points[2]) {
  if (points[BLACK] == points[WHITE]) return NOBODY;
  return points[BLACK] > points[WHITE] ? BLACK : WHITE;
}

/* A copy on the heap, or NULL if memory is short. game_free accepts NULL. */
Game *game_copy(const Game *game);
void game_free(Game *game);

/* NOBODY for a draw or an unfinished game. */
Colour game_winner(const Game *game);

/* The last line of a picture: whose turn it is, or how the game ended. */
const char *game_status(const Game *game);

static inline int game_candidates(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  return (game->type->candidates ? game->type->candidates : game->type->moves)(game, moves);
}

static inline void game_undo_to(Game *game, int move_count) {
  for (int i = game->type->move_count(game); i > move_count; i--) game->type->undo(game);
}

/* Fails with ERROR_ILLEGAL_MOVE. */
static inline bool game_refuse(Error *error, const char *reason) {
  return error_set(error, ERROR_ILLEGAL_MOVE, "%s", reason);
}
