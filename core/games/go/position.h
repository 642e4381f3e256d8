/* A game of Go: a board, the rules in force, and the history that ko and undo need. */
#pragma once

#include "base/buffer.h"
#include "games/go/board.h"

typedef enum { GO_KO_POSITIONAL, GO_KO_SITUATIONAL, GO_KO_SIMPLE } GoKo;
typedef enum { GO_AREA, GO_TERRITORY } GoScoring;

typedef struct {
  int size, handicap;
  int max_moves;    /* the game is over after this many, passes included */
  int compensation; /* points that White gets for Black's handicap stones, in a count by area */
  double komi;
  GoKo ko;
  GoScoring scoring;
  bool suicide; /* allowed, for chains of two stones or more */
} GoRules;

/* What a move changes besides the board. */
typedef struct {
  uint64_t stones_hash;
  int prisoners[2]; /* stones each side has taken */
  int passes;       /* in a row */
  Move last[2];     /* each side's latest move; GO_PASS if none */
  Colour to_play;
} GoStatus;

/* A move that was played, and enough to take it back. */
typedef struct {
  GoStatus before;
  int alike; /* 1 + the index of the previous turn in its bucket; 0 if there is none */
  Move point, ko_before;
  uint16_t removed; /* stones it took off the board */
  uint8_t colour;
  uint8_t replaced; /* what was on the point: GO_EMPTY, unless a record played on a stone */
  bool suicide;
} GoTurn;

/* Turns are chained in buckets by the stones that they were played on, so that superko need not
 * look through the whole game. */
enum { GO_BUCKETS = 256 };

typedef struct {
  Game game;
  GoRules rules;
  GoStatus status;
  Buffer turns;                /* GoTurn, oldest first */
  Buffer removed;              /* uint16_t: the points those turns emptied */
  bool was_occupied[GO_SLOTS]; /* play on any other point cannot repeat a position */
  GoBoard board;
  int latest[GO_BUCKETS]; /* 1 + the index of each bucket's latest turn; 0 if there is none */
} GoPosition;

/* Starts a game in storage readied by go_game.init. The rules must be in range. */
void go_position_start(GoPosition *position, const GoRules *rules);

bool go_position_assign(GoPosition *position, const GoPosition *source);

/* Sets one point, with NOBODY to clear it. The result is a new starting position: the history is
 * forgotten, but the prisoners still count. */
void go_position_set(GoPosition *position, int point, Colour colour);

/* Gives `colour` the turn, without a pass. A game that passes have ended can then go on. */
void go_position_set_turn(GoPosition *position, Colour colour);

static inline int go_position_move_count(const GoPosition *position) {
  return (int)(position->turns.length / sizeof(GoTurn));
}

static inline bool go_position_over(const GoPosition *position) {
  return position->status.passes >= 2 ||
         go_position_move_count(position) >= position->rules.max_moves;
}

/* NULL if `colour`, in or out of turn, may play `point`; otherwise why not. */
const char *go_position_refusal(const GoPosition *position, int point, Colour colour);

/* Plays a pass or a stone, and checks no rule. As in SGF FF[4], the stone replaces any that is on
 * its point, which is no prisoner. False if memory is short. */
bool go_position_force(GoPosition *position, int point, Colour colour);

bool go_position_undo(GoPosition *position);

/* The stones, the side to play, the ko point and a pending pass. */
uint64_t go_position_hash(const GoPosition *position);

/* What White gets besides the board: komi, and any compensation. */
static inline double go_white_bonus(const GoRules *rules) {
  return rules->komi + (rules->scoring == GO_AREA ? rules->compensation : 0);
}

/* Each side's points for `board`, with komi and every stone alive. */
void go_score(const GoRules *rules, const GoBoard *board, const int prisoners[2], double points[2]);

/* The komi that makes a count by area agree with the game's own count. Territory differs from area
 * by the stones that each side has played. */
double go_komi_by_area(const GoPosition *position);
