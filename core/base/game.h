/* The game interface: two players, no chance, nothing hidden.
 *
 * A Game is a position together with the moves that led to it. Its storage belongs to the caller:
 * `type->bytes` bytes, set up by `init` and cleaned by `release`. Functions that take a const Game
 * change nothing, so many threads may read one position.
 *
 * A game's rules may be a user's code, which can fail. The functions that take an Error may run it,
 * as `play` and `draw` may; the others never fail.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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
  GAME_INPUT_LIMIT = 8, /* of an input's size, so that no neuron's sum can wrap */
};

/* A term of a game's weighted evaluation. */
typedef struct {
  const char *name;
  double weight; /* unless a search is given others */
} Feature;

/* What holds for every position of one game. */
typedef struct {
  int move_range;    /* all its moves are numbered below this */
  int inputs;        /* for a network, which has an output for each move; 0 if it declares none */
  double full_score; /* the most points that a side can be expected to get */
  bool memoryless;   /* equal hashes have equal futures, apart from the limit on moves */
  int feature_count; /* at least 1 */
  const Feature *features;
} GameFacts;

/* A move that was played. */
typedef struct {
  Move move;
  Colour colour;
} Turn;

/* What a player says of a finished game: the places whose pieces it holds to be dead. */
typedef struct {
  int count;
  Move dead[GAME_MAX_CHOICES];
} Testimony;

typedef struct GameType GameType;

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
  /* The legal moves that are not plainly harmful, likewise. NULL if that is all of them. */
  int (*candidates)(const Game *game, Move moves[GAME_MAX_CHOICES]);
  /* NULL, or the reason the move was refused, in which case nothing changed. See game_is_fault. */
  const char *(*play)(Game *game, Move move);
  /* False if there is no move to take back. */
  bool (*undo)(Game *game);

  int (*move_count)(const Game *game);
  /* `index` counts from 0, and must be below the move count. */
  Turn (*turn)(const Game *game, int index);
  /* The sides need not alternate. */
  Colour (*to_play)(const Game *game);
  bool (*over)(const Game *game);
  /* Each side's points as things stand. */
  void (*score)(const Game *game, double points[2]);
  /* Of a finished game; NOBODY for a draw. NULL if that is always the side with more points. */
  Colour (*winner)(const Game *game);
  /* The points once each side's testimony is weighed. NULL in a game that has no dead pieces. */
  void (*settle)(const Game *game, const Testimony testimony[2], double points[2]);
  uint64_t (*hash)(const Game *game);

  GameFacts (*facts)(const Game *game);
  /* The amount of each feature in an unfinished game, to the credit of the side to play. */
  bool (*measure)(const Game *game, double amounts[GAME_MAX_FEATURES], Error *error);
  /* What a network sees, as the side to play. NULL in Go, which has a faster player of its own. */
  bool (*observe)(const Game *game, int8_t inputs[GAME_MAX_INPUTS], Error *error);

  /* False if `text` names no move of this game, legal or not. */
  bool (*parse_move)(const Game *game, const char *text, Move *move);
  MoveName (*name_move)(const Game *game, Move move);
  void (*draw)(const Game *game, char picture[GAME_PICTURE_BYTES]);
};

/* The side with more points, or NOBODY. */
static inline Colour leader_of(const double points[2]) {
  if (points[BLACK] == points[WHITE]) return NOBODY;
  return points[BLACK] > points[WHITE] ? BLACK : WHITE;
}

/* NOBODY for a draw or an unfinished game. */
Colour game_winner(const Game *game);

/* The last line of a picture: whose turn it is, or how the game ended. */
const char *game_status(const Game *game);

static inline int game_candidates(const Game *game, Move moves[GAME_MAX_CHOICES]) {
  return (game->type->candidates ? game->type->candidates : game->type->moves)(game, moves);
}

/* How a refusal begins when the game's own code has failed, or its caller's allowance has run out.
 */
#define GAME_FAULT "the game failed: "
#define GAME_STOPPED "in the game's code: "

/* Whether a refusal is no fault of the move: memory is short, or one of those. */
bool game_is_fault(const char *refusal);
