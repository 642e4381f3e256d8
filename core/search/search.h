/* What all searches share. Each works on any game and with any model, through their interfaces
 * alone.
 *
 * A search function takes an unfinished game, plays on it and takes its moves back. If it fails it
 * returns false, with the reason in the Search's Error, and the game may be left anywhere. Its
 * result depends only on the position, the settings and the stream, unless it has a deadline.
 */
#pragma once

#include <stdatomic.h>

#include "base/playouts.h"
#include "models/model.h"

/* The steps that a user may replace, with what each reads and sets in a HookCall. */
typedef enum {
  HOOK_EVALUATE, /* sets values[0], for the side to play */
  HOOK_POLICY,   /* sets `move` to the next of a playout, which is legal */
  HOOK_PRIOR,    /* sets a value for each choice, on any scale, or leaves it NaN */
  HOOK_VALUE,    /* sets values[0] for one choice; `number` is the visits of all in its position */
  HOOK_SELECT,   /* sets `chosen` to the choice to sample */
  HOOK_BEST,     /* sets `chosen` to the choice to play */
  HOOK_UPDATE,   /* changes the choices' counts, after `chosen` has got the result `number` */
  HOOK_COUNT,
} Hook;

typedef struct {
  Hook hook;
  const Choice *choices;
  int count, *chosen;
  double number, *values;
  Move *move;
  const Move *later; /* for an update: the mover's own moves, from this one to the playout's end */
  int later_count;
} HookCall;

typedef struct {
  bool has[HOOK_COUNT];
  bool (*call)(const void *host, const Game *game, const HookCall *call, Error *error);
  const void *host;
} SearchHooks;

typedef struct {
  Game *game;
  Rng *rng;
  size_t memory;   /* bytes that its table or tree may take */
  double deadline; /* by os_wall_seconds, or 0 */
  const atomic_bool *cancelled;
  SearchHooks hooks;
  /* Models that fit the game, or NULL. A hook for the same step comes first. */
  Evaluator *policy_model; /* its logits give a tree search its priors */
  Evaluator *value_model;  /* its value is alpha-beta's evaluation */
  const Move *goal;        /* for a game that has playouts of its own; see playouts.h */
  Error *error;
} Search;

enum { SEARCH_MAX_DEPTH = 250 };

typedef struct {
  uint64_t lookups, hits, stores, collisions; /* a collision displaces another position */
  size_t entries;
} TableStatistics;

/* What a search found. Values are for the side to play. */
typedef struct {
  Move move;
  double value;
  int count; /* the moves it has values for */
  Move moves[GAME_MAX_CHOICES];
  double values[GAME_MAX_CHOICES];
  int line_length; /* the play that it expects */
  Move line[SEARCH_MAX_DEPTH];
  uint64_t nodes;

  int depth;   /* alpha-beta: of the last iteration that it finished */
  bool solved; /* no deeper search could change the value */
  TableStatistics table;

  uint64_t playouts; /* Monte Carlo */
  int longest;       /* the most moves in any of them */
} SearchResult;

/* Whether to stop now, because time is up or the search has been cancelled. */
bool search_must_stop(const Search *search);

/* For the end of a search: fails if it was cancelled. */
bool search_finish(const Search *search);

/* Plays a move that the game has listed. */
bool search_play(const Search *search, Move move);

/* Keeps those of the moves that win at once, until it has `enough` or the search must stop. */
bool search_keep_wins(const Search *search, Move *moves, int *count, int enough);

/* Calls a hook that the search has, about the position that its game is in. */
static inline bool search_ask(const Search *search, const HookCall *call) {
  return search->hooks.call(search->hooks.host, search->game, call, search->error);
}

/* What a lead in points adds to the expected result, for a search that plays for both. It levels
 * off, so that no lead is worth much more than a win. */
static inline double search_lead_utility(double lead, double weight) {
  return weight * lead / (1 + fabs(lead) / 40);
}

void search_shuffle(const Search *search, Move *moves, int count);
