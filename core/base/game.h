/* The game interface: two players, no chance, nothing hidden.
 *
 * A Game is a position together with the moves that led to it. Its storage belongs to the caller:
 * `type->bytes` bytes, set up by `init` and cleaned by `release`. Functions that take a const Game
 * change nothing, so many threads may read one position.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In every game the first player is Black. */
typedef enum { BLACK, WHITE, NOBODY } Colour;

static inline Colour opponent_of(Colour colour) { return (Colour)(colour ^ 1U); }

/* "black" or "white"; NULL for NOBODY. */
const char *colour_name(Colour colour);

/* Each game numbers its own moves. */
typedef uint16_t Move;

typedef struct {
  char text[16];
} MoveName;

enum {
  GAME_MAX_CHOICES = 1024,   /* legal moves in one position */
  GAME_PICTURE_BYTES = 4096, /* a picture, with its terminator */
};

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
  const char *name;
  size_t bytes;

  /* Readies raw storage to be assigned to or released. */
  void (*init)(Game *game);
  /* Makes `game` a copy of `source`; false, with `game` unchanged, if memory is short. */
  bool (*assign)(Game *game, const Game *source);
  void (*release)(Game *game);

  /* Lists the legal moves in a fixed order and counts them. There are none once the game is over,
   * and at least one until then. */
  int (*moves)(const Game *game, Move moves[GAME_MAX_CHOICES]);
  /* NULL, or the reason the move was refused, in which case nothing changed. */
  const char *(*play)(Game *game, Move move);
  /* False if there is no move to take back. */
  bool (*undo)(Game *game);

  int (*move_count)(const Game *game);
  Colour (*to_play)(const Game *game);
  bool (*over)(const Game *game);
  /* Each side's points as things stand. In a finished game the side with more has won. */
  void (*score)(const Game *game, double points[2]);
  /* The points once each side's testimony is weighed. NULL in a game that has no dead pieces. */
  void (*settle)(const Game *game, const Testimony testimony[2], double points[2]);
  uint64_t (*hash)(const Game *game);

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
