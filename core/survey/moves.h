/* The last part of a survey: the facts about each move, from the chains and the groups. */
#pragma once

#include <stdlib.h>

#include "survey/groups.h"

/* 0 to 3, for 1, 2 or 3, 4 to 6, and more. */
static inline int size_class(int stones) { return (stones > 1) + (stones > 3) + (stones > 6); }

static inline int place_of(int size, int x, int y) {
  int across = at_most(at_most(x, size - 1 - x), 4), up = at_most(at_most(y, size - 1 - y), 4);
  int far = 4 - at_most(across, up), near = 4 - (across + up - at_most(across, up));
  return far * (far + 1) / 2 + near;
}

static inline int nearness(int across, int up) {
  static const uint8_t classes[6][6] = {
      {0, 1, 3, 6, 7}, {1, 2, 4, 6, 7}, {3, 4, 5, 7}, {6, 6, 7}, {7, 7}};
  return classes[at_most(abs(across), 5)][at_most(abs(up), 5)];
}

/* The chain that a stone would be a part of, and the stones that it would capture. */
typedef struct {
  Plane chain, captured, liberties;
} Aftermath;

static inline Aftermath aftermath_of(const Scene *scene, int side, Plane stone) {
  Plane victims = both(scene->stones[!side], scene->ataris);
  Aftermath after = {.chain = flood(stone, scene->stones[side]),
                     .captured = flood(both(beside(stone), victims), victims)};
  after.liberties = both(beside(after.chain), either(without(scene->empty, stone), after.captured));
  return after;
}

static inline int liberties_after(const Scene *scene, int side, int cell, Plane stone,
                                  Plane around) {
  if (scene->contacts[cell][!side].ataris)
    return count_of(aftermath_of(scene, side, stone).liberties);
  Plane liberties = either(scene->contacts[cell][side].liberties, both(around, scene->empty));
  return count_of(without(liberties, stone));
}

/* 1 for adding to one chain, 2 to a large one, 3 for joining chains that have another liberty in
 * common, and 4 or 5 for joining a few or many stones that have none. */
static inline int joins_of(const Contact *contact) {
  if (contact->count < 2) return contact->count + (contact->stones > 3);
  return count_of(contact->liberties) <= contact->liberty_sum ? 3 : 4 + (contact->stones > 3);
}

/* Whether a side's stone, left with two liberties, would be caught in a ladder. */
static inline bool walks_into_ladder(const Scene *scene, int side, Plane stone) {
  if (!(scene->outlook->senses & SENSE_LADDERS)) return false;
  Aftermath after = aftermath_of(scene, side, stone);
  Chase chase = {after.chain,
                 either(scene->stones[side], stone),
                 without(scene->stones[!side], after.captured),
                 either(without(scene->empty, stone), after.captured),
                 after.liberties,
                 0};
  return is_caught(chase);
}

/* 1 for a vain attempt, 2 to 5 for taking stones out of atari, 6 to 9 for taking them out of reach
 * of a ladder. */
static inline int rescue_of(const Scene *scene, int cell, Plane stone, bool safe) {
  Plane own = scene->stones[OWN], touched = beside(stone);
  if (scene->contacts[cell][OTHER].ataris)
    touched = either(touched, beside(aftermath_of(scene, OWN, stone).captured));
  Plane ataris = both(own, scene->ataris), hunted = both(own, scene->hunted);
  if (any(both(touched, ataris)))
    return safe ? 2 + size_class(count_of(flood(both(touched, ataris), ataris))) : 1;
  if (!safe || !any(both(touched, hunted))) return 0;
  return 6 + size_class(count_of(flood(both(touched, hunted), hunted)));
}

/* 1 to 3 by the size of one chain, and 4 for more than one. */
static inline int atari_of(const Contact *victims) {
  return victims->pressed_count > 1
             ? 4
             : victims->pressed_count + at_most(size_class(victims->pressed), 2);
}

static inline void add_tactics(const Scene *scene, int cell, const int liberties[2],
                               uint8_t *facts) {
  const Contact *contacts = scene->contacts[cell], *other = &contacts[OTHER];
  Plane stone = only(cell);
  for (int side = OWN; side <= OTHER; side++) {
    static const uint8_t classes[7] = {4, 1, 2, 3, 0, 5, 6}; /* four is the most ordinary */
    facts[FACT_LIBERTIES + side] = classes[at_most(liberties[side], 6)];
    facts[FACT_WEAKEST + side] = contacts[side].fewest;
    facts[FACT_JOINS + side] = (uint8_t)joins_of(&contacts[side]);
  }
  int size = 1 + contacts[OWN].stones;
  bool laddered = liberties[OWN] == 2 && walks_into_ladder(scene, OWN, stone);
  /* A cut that could be caught needs no guarding against. */
  if (liberties[OTHER] == 2 && contacts[OWN].count > 1 && walks_into_ladder(scene, OTHER, stone))
    facts[FACT_LIBERTIES + OTHER] = 7;
  facts[FACT_RISK] = (uint8_t)(liberties[OWN] == 1 ? 1 + size_class(size)
                               : laddered          ? 5 + size_class(size)
                                                   : 0);
  if (other->ataris) {
    bool ko = other->ataris == 1 && size == 1 && liberties[OWN] == 1;
    bool doomed = any(both(beside(stone), both(scene->doomed, scene->stones[OTHER])));
    facts[FACT_CAPTURE] = (uint8_t)(ko ? 1 : 2 + 4 * doomed + size_class(other->ataris));
  }
  if (other->ataris || contacts[OWN].ataris || contacts[OWN].pressed)
    facts[FACT_RESCUE] = (uint8_t)rescue_of(scene, cell, stone, !facts[FACT_RISK] || other->ataris);
  facts[FACT_ATARI + OWN] =
      (uint8_t)(has(&scene->catches, cell) ? 5 + size_class(other->pressed) : atari_of(other));
  facts[FACT_ATARI + OTHER] = (uint8_t)atari_of(&contacts[OWN]);
}

/* A point that a stone would reach sooner than its side does now changes hands, or is contested, if
 * the opponent was no nearer. */
static inline void add_territory(const Land *land, int cell, uint8_t *facts) {
  static const uint8_t classes[24] = {0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6,
                                      6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 9};
  Plane reached = only(cell), gained[2] = {reached, reached};
  int steps[2] = {0, 0};
  for (int n = 0; n < FARTHEST - 1; n++) {
    reached = grown(reached, land->space);
    for (int side = OWN; side <= OTHER; side++) {
      gained[side] =
          either(gained[side], n ? without(reached, land->within[!side][n - 1]) : reached);
      steps[side] += !has(&land->within[side][n], cell);
    }
  }
  facts[FACT_DISTANCE] = (uint8_t)(4 * steps[OWN] + steps[OTHER]);
  for (int side = OWN; side <= OTHER; side++)
    facts[FACT_GAIN + side] =
        classes[at_most(count_of(without(gained[side], land->territory[side])), 23)];
}

static inline void add_whole_board(const Scene *scene, const Land *land, Survey *survey) {
  const Outlook *outlook = scene->outlook;
  int points = outlook->board->points, stones = points - outlook->board->empty_count;
  survey->phase = (uint8_t)((12 * stones > points) + (4 * stones > points) +
                            (5 * stones > 2 * points) + (5 * stones > 3 * points));
  int lead = count_of(either(land->solid[OWN], land->territory[OWN])) -
             count_of(either(land->solid[OTHER], land->territory[OTHER]));
  lead += outlook->colour == BLACK ? -outlook->komi : outlook->komi;
  int clear = 16 * abs(lead) > points, far = 5 * abs(lead) > points;
  survey->lead =
      (uint8_t)(outlook->senses & SENSE_TERRITORY && clear ? 1 + far + 2 * (lead < 0) : 0);
}

enum { GRID = PLANE_SIZE + SURVEY_REACH, MARGIN = SURVEY_REACH * GRID + SURVEY_REACH };

static inline void add_codes(const Scene *scene, Survey *survey) {
  int size = scene->outlook->board->size;
  memset(survey->codes, CODE_EDGE, MARGIN);
  for (int y = 0; y < size; y++) {
    uint8_t *row =
        memcpy(&survey->codes[MARGIN + y * GRID], &scene->codes[cell_at(0, y)], PLANE_SIZE);
    memset(row + size, CODE_EDGE, SURVEY_REACH * GRID + GRID);
  }
  survey->stride = GRID;
}

/* The empty points, but for the ko and the mover's eyes, as go_board_eye has them. */
static inline Plane open_points(const Scene *scene) {
  Tally diagonals = tally_diagonal(scene->stones[OTHER]);
  Plane spoilt = either(diagonals.two, both(diagonals.one, scene->rim));
  Plane open =
      both(scene->empty, either(spoilt, beside(without(scene->board, scene->stones[OWN]))));
  const GoBoard *board = scene->outlook->board;
  return board->ko == GO_NOWHERE
             ? open
             : without(open, only(cell_at(board->ko % board->size, board->ko / board->size)));
}

static inline void take_survey(const Outlook *outlook, Survey *survey) {
  enum { FAR_AWAY = 2 * GO_MAX_SIZE };
  Scene scene;
  Land land;
  scene.outlook = outlook;
  find_chains(&scene);
  read_land(&scene, &land);
  add_whole_board(&scene, &land, survey);
  add_codes(&scene, survey);

  int size = outlook->board->size, last_x[2], last_y[2], count = 0;
  for (int side = OWN; side <= OTHER; side++) {
    int last = outlook->last[outlook->colour ^ side];
    bool seen = last != GO_PASS && outlook->senses & SENSE_RECENCY;
    last_x[side] = seen ? last % size : FAR_AWAY;
    last_y[side] = seen ? last / size : FAR_AWAY;
  }
  Plane home = without(land.eye_space[OWN],
                       flood(both(land.eye_space[OWN], scene.stones[OTHER]), land.eye_space[OWN]));
  for (Plane rest = open_points(&scene); any(rest);) {
    int cell = take(&rest), x = column_of(cell), y = row_of(cell);
    Plane stone = only(cell), around = beside(stone);
    int liberties[2] = {liberties_after(&scene, OWN, cell, stone, around),
                        liberties_after(&scene, OTHER, cell, stone, around)};
    if (liberties[OWN] == 0) continue;
    Candidate *candidate = &survey->candidates[count++];
    uint8_t *facts = memcpy(candidate->facts, land.facts[cell], MOVE_FACTS);
    candidate->point = (Move)(y * size + x);
    candidate->cell = (uint16_t)(MARGIN + y * GRID + x);
    candidate->optional =
        has(&home, cell) || (liberties[OWN] == 1 && !scene.contacts[cell][OTHER].ataris);
    facts[FACT_PLACE] = (uint8_t)place_of(size, x, y);
    for (int side = OWN; side <= OTHER; side++)
      facts[FACT_RECENT + side] = (uint8_t)nearness(x - last_x[side], y - last_y[side]);
    if (outlook->senses & SENSE_TACTICS) add_tactics(&scene, cell, liberties, facts);
    if (outlook->senses & SENSE_TERRITORY) add_territory(&land, cell, facts);
  }
  survey->count = count;
}

#if defined(__x86_64__) && !defined(GOLUA_PLAIN_SURVEY)
/* Baseline x86-64 cannot count bits, or shift by a register, in one instruction. Sanitizers take
 * minutes to compile so large a function, so their builds test the plain one. */
__attribute__((flatten, target("popcnt,bmi,bmi2"))) static void
take_survey_quickly(const Outlook *outlook, Survey *survey) {
  take_survey(outlook, survey);
}
#endif

static inline void survey_in_planes(const Outlook *outlook, Survey *survey) {
#if defined(__x86_64__) && !defined(GOLUA_PLAIN_SURVEY)
  if (__builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi2")) {
    take_survey_quickly(outlook, survey);
    return;
  }
#endif
  take_survey(outlook, survey);
}
