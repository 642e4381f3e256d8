/* Feature extraction for Go: the inputs that a shared-weight network gets for each candidate move.
 *
 * Every feature is from the side of the player to move, and is invariant under rotation and
 * reflection of the board. Features are categorical: a move has one small value for each, and every
 * point has a code that says what is on it. Saved networks depend on every definition here and in
 * the folder's other headers, so those definitions are a part of the file format.
 *
 * This is the folder's only public header. Extraction allocates nothing and only reads the board,
 * so any number of threads may work on one board, each with its own GoFeatures. */
#pragma once

#include "games/go/board.h"

/* Raise this with any change to those definitions. A saved network names the version that it was
 * trained on, and golua refuses to play it with another. */
enum { GO_FEATURES_VERSION = 1 };

/* The sets of features that can be switched off, which users call senses. A feature has the value 0
 * when a sense that it needs is off. */
typedef enum {
  SENSE_TACTICS = 1,
  SENSE_LADDERS = 2,
  SENSE_RECENCY = 4,
  SENSE_TERRITORY = 8,
  SENSE_GROUPS = 16,
  SENSE_EYES = 32,
  SENSE_ALL = 63,
} Sense;

/* Point codes, which say what is on a point. An empty point is open, or the mover's or the
 * opponent's territory. A stone's code is CODE_STONES, plus STONE_STATES if it is the opponent's,
 * plus its chain's state: 0 to 3 for one, two, three or more liberties, or STONE_ALIVE for a chain
 * that belongs to a living group and is not in atari. */
enum { CODE_OPEN, CODE_EDGE, CODE_TERRITORY, CODE_STONES = CODE_TERRITORY + 2 };
enum { STONE_ALIVE = 4, STONE_STATES, POINT_CODES = CODE_STONES + 2 * STONE_STATES };

/* The features of a move. A pair is two consecutive features: one for the mover, then one for the
 * opponent. */
typedef enum {
  /* The move's distances from the two nearest edges. */
  FEATURE_PLACE,
  /* Pair: the move's distance from that side's last move. */
  FEATURE_RECENT,
  /* Pair: the liberties that a stone of that side would have on the point. */
  FEATURE_LIBERTIES = FEATURE_RECENT + 2,
  /* Pair: the fewest liberties of any adjacent chain of that side. */
  FEATURE_WEAKEST = FEATURE_LIBERTIES + 2,
  /* Pair: what a stone of that side would connect. */
  FEATURE_JOINS = FEATURE_WEAKEST + 2,
  /* The mover's stones that the move leaves in atari, or in a ladder. */
  FEATURE_RISK = FEATURE_JOINS + 2,
  /* The stones that the move captures, and whether they could have escaped. */
  FEATURE_CAPTURE,
  /* The stones that the move saves from atari, or from a ladder. */
  FEATURE_RESCUE,
  /* Pair: the stones that side would put in atari; for the mover, also whether a ladder works. */
  FEATURE_ATARI,
  /* The move's distances from each side's nearest stone. */
  FEATURE_DISTANCE = FEATURE_ATARI + 2,
  /* Pair: the points that side would gain or contest by playing here. */
  FEATURE_GAIN,
  /* Pair: the eyes and room of that side's most urgent group nearby. */
  FEATURE_SAFETY = FEATURE_GAIN + 2,
  /* Pair: the size of that group. */
  FEATURE_GROUP_SIZE = FEATURE_SAFETY + 2,
  /* Pair: how many of that side's weak and living groups are nearby. */
  FEATURE_NEARBY_GROUPS = FEATURE_GROUP_SIZE + 2,
  /* Pair: the size of that side's eye space around the point, and whether the point is vital. */
  FEATURE_EYE_SPACE = FEATURE_NEARBY_GROUPS + 2,
  /* Pair: the eyes that a stone of that side would make. */
  FEATURE_NEW_EYES = FEATURE_EYE_SPACE + 2,
  MOVE_FEATURES = FEATURE_NEW_EYES + 2,

  /* The last two describe the whole board: how full it is, and who leads by how much. */
  FEATURE_PHASE = MOVE_FEATURES,
  FEATURE_LEAD,
  FEATURE_COUNT,
} MoveFeature;

/* Sets both features of a pair, in the initialiser of a table indexed by feature. */
#define FEATURE_PAIR(feature, value) [feature] = (value), [(feature) + 1] = (value)

/* Every feature's values are below this bound. The value 0 stands for the most ordinary case. */
enum { FEATURE_VALUES = 17 };

/* How many values each feature has. */
extern const uint8_t go_feature_value_counts[FEATURE_COUNT];

/* A network looks at the codes up to FEATURES_REACH points from a move, so the grid of codes has a
 * margin of CODE_EDGE that wide on every side. */
enum { FEATURES_REACH = 2 };
enum { FEATURES_CELLS = (GO_MAX_SIZE + FEATURES_REACH) * (GO_MAX_SIZE + 2 * FEATURES_REACH + 2) };

/* A candidate move: one that is legal under simple ko and does not fill the mover's own eye. */
typedef struct {
  Move point;
  uint16_t slot, cell; /* its indices in a row of GoFeatures.values, and in GoFeatures.codes */
  bool optional; /* a pass may be better: it is a self-atari, or it fills the mover's eye space */
} Candidate;

/* Vector code may read `values` and `codes` in blocks of this many. */
enum { FEATURES_BLOCK = 32, FEATURES_SLOTS = 26 * FEATURES_BLOCK };

typedef struct {
  int count;           /* of candidates */
  int size, stride;    /* of the board, and the length of a row of `codes` */
  uint8_t phase, lead; /* the values of FEATURE_PHASE and FEATURE_LEAD */
  int slots;           /* in use. The values in those that are no candidate's mean nothing. */
  uint8_t values[MOVE_FEATURES][FEATURES_SLOTS];
  /* Where a lazy extraction has left FEATURE_RISK at 0 without reading a ladder, the value that it
   * has if go_is_laddered; elsewhere 0. */
  uint8_t unread_risks[FEATURES_SLOTS];
  uint8_t codes[FEATURES_CELLS + FEATURES_BLOCK];
  Candidate candidates[GO_MAX_POINTS];
} GoFeatures;

/* The position to extract features from. The board and the last moves are borrowed. */
typedef struct {
  const GoBoard *board;
  Colour colour;    /* the mover */
  const Move *last; /* each colour's latest move */
  int komi;         /* without its fraction */
  unsigned senses;  /* a set of Sense bits */
  /* Most ladders that are read start from a move that no player wants anyway. A lazy extraction
   * leaves those to the caller, and needs all the senses. */
  bool lazy;
} GoView;

/* The window: the 20 points nearest to a move. They are five rings of four points, each a quarter
 * turn from the last. The rings are those beside the move, on its diagonals and two steps away in a
 * line, and then two of knight's moves, which are mirror images. */
enum { FEATURES_WINDOW = 20 };

/* Where those points are in the grid of codes, from a candidate's cell. */
void go_window_offsets(int stride, int offsets[FEATURES_WINDOW]);

/* What a network multiplies each feature's weights by, in quarters. A rare feature counts for more
 * when it is present, so that a change to any weight changes play about as much. */
extern const uint8_t go_feature_gains[FEATURE_COUNT];

/* Fills `out` with the candidate moves, their features and the grid of point codes. */
void go_extract_features(const GoView *view, GoFeatures *out);

/* Reads the ladder of a move that has an unread risk. */
bool go_is_laddered(const GoView *view, int point);

/* Those two, compiled for bit planes of three sizes. The smallest that holds the board is used. */
typedef struct {
  void (*extract)(const GoView *view, GoFeatures *out);
  bool (*is_laddered)(const GoView *view, int point);
} Extractor;

extern const Extractor go_features_small, go_features_medium, go_features_large;

/* The largest boards that the first two take. */
enum { FEATURES_SMALL = 10, FEATURES_MEDIUM = 19 };
