/* A survey of a Go board: what a shared-weight network sees of each move that it might make.
 *
 * Everything is from the side of the player to move, and none of it changes when the board is
 * turned or reflected. A move has a value of each fact, and the points around it have codes. Saved
 * networks depend on every definition here and in the parts (chains.h, groups.h, moves.h), so those
 * are a part of the file format.
 */
#pragma once

#include "go/board.h"

/* What a survey may leave out. A fact that needs a missing sense has the value 0. */
typedef enum {
  SENSE_TACTICS = 1,
  SENSE_LADDERS = 2,
  SENSE_RECENCY = 4,
  SENSE_TERRITORY = 8,
  SENSE_GROUPS = 16,
  SENSE_EYES = 32,
  SENSE_ALL = 63,
} Sense;

/* What is on a point. A stone's code is CODE_STONES, plus STONE_STATES if it is the opponent's,
 * plus its chain's state: 1, 2, 3 or more liberties, or more than one and a part of a living group.
 */
enum { CODE_OPEN, CODE_EDGE, CODE_TERRITORY, CODE_STONES = CODE_TERRITORY + 2 };
enum { STONE_ALIVE = 4, STONE_STATES, SURVEY_CODES = CODE_STONES + 2 * STONE_STATES };

/* Facts about a move. A pair is for the mover and then for the opponent. */
typedef enum {
  FACT_PLACE,                        /* its distances from the two nearest edges */
  FACT_RECENT,                       /* pair: its distance from that side's last move */
  FACT_LIBERTIES = FACT_RECENT + 2,  /* pair: those that a stone of that side there would have */
  FACT_WEAKEST = FACT_LIBERTIES + 2, /* pair: the fewest liberties of a chain that it touches */
  FACT_JOINS = FACT_WEAKEST + 2,     /* pair: what a stone of that side there would connect */
  FACT_RISK = FACT_JOINS + 2,        /* the stones that it leaves in atari, or in a ladder */
  FACT_CAPTURE,                      /* those that it captures, and whether they could have run */
  FACT_RESCUE,                       /* those that it saves from atari, or from a ladder */
  FACT_ATARI,                     /* pair: those that side would put in atari, and perhaps catch */
  FACT_DISTANCE = FACT_ATARI + 2, /* its distances from each side's nearest stone */
  FACT_GAIN,                      /* pair: the points that would come nearer to that side */
  FACT_SAFETY = FACT_GAIN + 2,    /* pair: the eyes and room of the most urgent group near it */
  FACT_STAKE = FACT_SAFETY + 2,   /* pair: that group's stones */
  FACT_COMPANY = FACT_STAKE + 2,  /* pair: how many weak and living groups are near it */
  FACT_EYE_SPACE = FACT_COMPANY + 2, /* pair: the eye space it is in, and whether it is vital */
  FACT_NEW_EYES =
      FACT_EYE_SPACE + 2, /* pair: the eyes that a stone of that side there would make */
  MOVE_FACTS = FACT_NEW_EYES + 2,
  /* These are about the whole board. */
  FACT_PHASE = MOVE_FACTS,
  FACT_LEAD,
  SURVEY_FACTS,
} Fact;

/* For the initialiser of a table by fact. */
#define FACT_PAIR(fact, value) [fact] = (value), [(fact) + 1] = (value)

/* A fact's values are below this, and 0 is its most ordinary one. */
enum { FACT_VALUES = 17 };

/* How many values each one has. */
extern const uint8_t survey_value_counts[SURVEY_FACTS];

/* A point's surroundings reach this far, so the grid of codes has as much edge on every side. */
enum { SURVEY_REACH = 2 };
enum { SURVEY_CELLS = (GO_MAX_SIZE + SURVEY_REACH) * (GO_MAX_SIZE + 2 * SURVEY_REACH + 2) };

/* A move that is legal by simple ko and fills no eye of its own. */
typedef struct {
  uint8_t facts[MOVE_FACTS];
  bool optional; /* a pass may be better: it is a self-atari, or it fills the mover's eye space */
  Move point;
  uint16_t cell; /* in the grid of codes */
} Candidate;

typedef struct {
  int count, stride; /* of the candidates, and of the grid's rows */
  uint8_t phase, lead;
  uint8_t codes[SURVEY_CELLS];
  Candidate candidates[GO_MAX_POINTS];
} Survey;

typedef struct {
  const GoBoard *board;
  Colour colour;
  const Move *last; /* each colour's latest move */
  int komi;         /* without its fraction */
  unsigned senses;
} Outlook;

void survey_take(const Outlook *outlook, Survey *survey);

/* One source, compiled for planes of three sizes; survey_take picks the least that will do. */
void survey_small(const Outlook *outlook, Survey *survey);
void survey_medium(const Outlook *outlook, Survey *survey);
void survey_large(const Outlook *outlook, Survey *survey);

enum { SURVEY_SMALL = 10, SURVEY_MEDIUM = 19 };
