/* Stage 3 of feature extraction: what each move would do to the chains beside it.
 *
 * The features are first found for the whole board at once, as if no move joined two chains or
 * captured. The few moves that do, or that could be captured, are then looked at one by one. */
#pragma once

#include "games/go/features/chains.h"

/* Classes a number of stones: 0 for one, 1 for two or three, 2 for four to six, and 3 for more. */
static inline int size_class(int stones) { return (stones > 1) + (stones > 3) + (stones > 6); }

/* The result of playing a stone: its chain, the stones that it captures, and the chain's
 * liberties. */
typedef struct {
  Plane chain, captured, liberties;
} AfterMove;

static inline AfterMove after_move(const Chains *chains, int side, Plane stone) {
  Plane targets = both(chains->stones[!side], chains->in_atari);
  AfterMove after = {.chain = flood_fill(stone, chains->stones[side]),
                     .captured = flood_fill(both(neighbours(stone), targets), targets)};
  after.liberties =
      both(neighbours(after.chain), either(without(chains->empty, stone), after.captured));
  return after;
}

/* The value of FEATURE_LIBERTIES, in which 0 is for four, the most ordinary. */
static inline uint8_t liberty_class(int liberties) {
  static const uint8_t classes[7] = {4, 1, 2, 3, 0, 5, 6};
  return classes[at_most(liberties, 6)];
}

/* How one side's chains touch the empty points. */
typedef struct {
  Plane one, several; /* the points beside at least one chain, and at least two */
  Plane large;        /* those beside a chain of more than three stones */
  Plane across, up;   /* the liberties whose right or upper neighbour is one of the same chain */
  Plane few;          /* where a stone that captured nothing would have at most two liberties */
} Contacts;

/* Also sets the other side's FEATURE_ATARI, without ladders: 1 to 3 by the size of the one chain
 * put in atari, and 4 for more than one chain. */
static inline Contacts find_contacts(const Chains *chains, int side, GoFeatures *out) {
  Contacts found = {0};
  Numbers ataris = {0};
  Plane one_atari = EMPTY_PLANE;
  for (int n = chains->first[side]; n < chains->first[side + 1]; n++) {
    const Chain *chain = &chains->list[n];
    Plane liberties = chain->liberties;
    include(&found.several, both(found.one, liberties));
    include(&found.one, liberties);
    include(&found.large, only_if(chain->size > 3, liberties));
    include(&found.across, both(liberties, with_across(liberties, 1)));
    include(&found.up, both(liberties, with_up(liberties, 1)));
    if (chain->liberty_count != 2) continue;
    set_number(&ataris, liberties, 1 + at_most(size_class(chain->size), 2));
    set_number(&ataris, both(liberties, one_atari), 4);
    include(&one_atari, liberties);
  }
  write_numbers(&ataris, out->values[FEATURE_ATARI + !side]);
  return found;
}

/* Sets FEATURE_WEAKEST and, for the points beside at most one chain, FEATURE_LIBERTIES. A stone
 * there has its chain's other liberties, and the empty neighbours that are not among those. */
static inline void count_liberties(const Chains *chains, int side, Contacts *contacts,
                                   GoFeatures *out) {
  Plane right = without(with_across(chains->empty, 1), contacts->across);
  Plane left = with_across(without(chains->empty, contacts->across), -1);
  Plane upper = without(with_up(chains->empty, 1), contacts->up);
  Plane lower = with_up(without(chains->empty, contacts->up), -1);
  Counts fresh =
      add_counts(either(right, left), both(right, left), either(upper, lower), both(upper, lower));
  Plane new_ones[4] = {fresh.one, fresh.two, fresh.three,
                       both(both(right, left), both(upper, lower))};

  Numbers weakest = {0}, classes = {0};
  Plane old_ones[MANY_LIBERTIES + 1] = {0}; /* [n]: the chain has more than n liberties */
  for (int n = MANY_LIBERTIES; n > 0; n--) {
    Plane beside = neighbours(chains->by_liberties[side][n]);
    old_ones[n - 1] = either(old_ones[n], beside);
    set_number(&weakest, beside, at_most(n, 5));
  }
  old_ones[0] = chains->board;
  set_number(&classes, chains->board, liberty_class(0));
  for (int n = 1; n < MANY_LIBERTIES; n++) {
    Plane enough = old_ones[n];
    for (int k = 1; k <= at_most(n, 4); k++)
      include(&enough, both(new_ones[k - 1], old_ones[n - k]));
    set_number(&classes, enough, liberty_class(n));
    if (n == 3) contacts->few = without(chains->empty, either(enough, contacts->several));
  }
  write_numbers(&weakest, out->values[FEATURE_WEAKEST + side]);
  write_numbers(&classes, out->values[FEATURE_LIBERTIES + side]);
}

/* Sets FEATURE_JOINS: 1 for extending one chain, or 2 if that chain is large; 3 for joining chains
 * that share another liberty; and for joining chains that share none, 4 if they have few stones or
 * 5 if many. Where chains join, it also sets FEATURE_LIBERTIES. */
static inline void add_joins(const Chains *chains, int side, Contacts *contacts, GoFeatures *out) {
  Numbers extensions = {{without(contacts->one, contacts->large), contacts->large}};
  write_numbers(&extensions, out->values[FEATURE_JOINS + side]);

  Chain sums[CELLS]; /* a liberty is counted once for each chain, but the point itself never */
  uint16_t cells[CELLS], own[CELLS];
  int count = list_cells(contacts->several, cells);
  for (int i = 0; i < count; i++) sums[cells[i]] = (Chain){0};
  for (int n = chains->first[side]; n < chains->first[side + 1] && count > 0; n++) {
    const Chain *chain = &chains->list[n];
    for (int i = list_cells(both(chain->liberties, contacts->several), own); i-- > 0;) {
      include(&sums[own[i]].liberties, chain->liberties);
      sums[own[i]].size += chain->size;
      sums[own[i]].liberty_count += chain->liberty_count - 1;
    }
  }
  for (int i = 0; i < count; i++) {
    Chain joined = sums[cells[i]];
    Plane stone = singleton(cells[i]);
    int liberties = popcount(either(joined.liberties, both(neighbours(stone), chains->empty))) - 1;
    bool shared = popcount(joined.liberties) <= joined.liberty_count;
    out->values[FEATURE_JOINS + side][slot_of(cells[i])] = shared ? 3 : 4 + (joined.size > 3);
    out->values[FEATURE_LIBERTIES + side][slot_of(cells[i])] = liberty_class(liberties);
    include(&contacts->few, only_if(liberties <= 2, stone));
  }
}

/* Whether a stone of `side`, whose chain would have two liberties, would be captured in a
 * ladder. */
static inline bool walks_into_ladder(const Chains *chains, int side, Plane stone,
                                     const AfterMove *after) {
  Ladder ladder = {after->chain,
                   either(chains->stones[side], stone),
                   without(chains->stones[!side], after->captured),
                   either(without(chains->empty, stone), after->captured),
                   after->liberties,
                   0};
  return chains->view->senses & SENSE_LADDERS && ladder_captures(ladder);
}

/* The same for the mover's stone on a point, where it captures nothing. */
static inline bool is_laddered(const GoView *view, int point) {
  Chains chains;
  chains.view = view;
  chains.in_atari = EMPTY_PLANE;
  read_board(&chains);
  Plane stone = singleton(cell_at(point % view->board->size, point / view->board->size));
  AfterMove after = after_move(&chains, OWN, stone);
  return walks_into_ladder(&chains, OWN, stone, &after);
}

/* The value of FEATURE_RESCUE: 1 for a failed attempt to save stones in atari, 2 to 5 (by size) for
 * saving them, and 6 to 9 for saving stones that a ladder would capture. */
static inline int rescue_of(const Chains *chains, Plane touched, bool safe) {
  Plane in_atari = chains->by_liberties[OWN][1], laddered = chains->laddered;
  if (any(both(touched, in_atari)))
    return safe ? 2 + size_class(popcount(flood_fill(both(touched, in_atari), in_atari))) : 1;
  if (!safe || !any(both(touched, laddered))) return 0;
  return 6 + size_class(popcount(flood_fill(both(touched, laddered), laddered)));
}

/* Sets the features of a move that captures, rescues, starts a ladder or has few liberties. Returns
 * whether it is a self-atari. */
static inline bool add_fight(const Chains *chains, int cell, GoFeatures *out) {
  Plane stone = singleton(cell), around = neighbours(stone);
  AfterMove after = after_move(chains, OWN, stone);
  int liberties = popcount(after.liberties), size = popcount(after.chain), slot = slot_of(cell);
  int captures = popcount(after.captured);
  /* Unless the move captures or rescues, its ladder decides nothing but its own risk. */
  bool unread =
      chains->view->lazy && !any(both(around, either(chains->in_atari, chains->laddered)));
  bool laddered = liberties == 2 && !unread && walks_into_ladder(chains, OWN, stone, &after);
  out->unread_risks[slot] = (uint8_t)((unread && liberties == 2) * (5 + size_class(size)));
  int risk = liberties == 1 || laddered ? 1 + 4 * laddered + size_class(size) : 0;
  out->values[FEATURE_LIBERTIES][slot] = liberty_class(liberties);
  out->values[FEATURE_RISK][slot] = (uint8_t)risk;
  if (captures) {
    bool ko = captures == 1 && size == 1 && liberties == 1;
    bool doomed = any(both(around, both(chains->doomed, chains->stones[OPPONENT])));
    out->values[FEATURE_CAPTURE][slot] = (uint8_t)(ko ? 1 : 2 + 4 * doomed + size_class(captures));
  }
  out->values[FEATURE_RESCUE][slot] =
      (uint8_t)rescue_of(chains, either(around, neighbours(after.captured)), !risk || captures);
  if (has(&chains->ladder_ataris, cell)) {
    Plane targets = chains->by_liberties[OPPONENT][2];
    int stones = popcount(flood_fill(both(around, targets), targets));
    out->values[FEATURE_ATARI][slot] = (uint8_t)(5 + size_class(stones));
  }
  return liberties == 1 && !captures;
}

/* Sets the opponent's liberties at a point where it would capture, or would cut with few. A cut
 * that a ladder would capture needs no defence, so it has a value of its own. */
static inline void add_threat(const Chains *chains, int cell, bool cuts, GoFeatures *out) {
  Plane stone = singleton(cell);
  AfterMove after = after_move(chains, OPPONENT, stone);
  int liberties = popcount(after.liberties);
  bool laddered = cuts && liberties == 2 && walks_into_ladder(chains, OPPONENT, stone, &after);
  out->values[FEATURE_LIBERTIES + OPPONENT][slot_of(cell)] =
      laddered ? 7 : liberty_class(liberties);
}

/* Returns those of the moves that are self-ataris. */
static inline Plane add_tactics(const Chains *chains, Plane moves, GoFeatures *out) {
  Contacts contacts[2];
#pragma GCC unroll 1
  for (int side = OWN; side <= OPPONENT; side++) {
    contacts[side] = find_contacts(chains, side, out);
    count_liberties(chains, side, &contacts[side], out);
    add_joins(chains, side, &contacts[side], out);
  }
  for (int feature = FEATURE_RISK; feature <= FEATURE_RESCUE; feature++)
    write_numbers(&(Numbers){0}, out->values[feature]);
  write_numbers(&(Numbers){0}, out->unread_risks);
  uint16_t cells[CELLS];
  Plane self_ataris = EMPTY_PLANE, cuts = contacts[OWN].several;
  Plane fights = either(either(contacts[OWN].few, chains->ladder_ataris),
                        neighbours(either(chains->in_atari, chains->laddered)));
  for (int i = list_cells(both(fights, moves), cells); i-- > 0;)
    include(&self_ataris, only_if(add_fight(chains, cells[i], out), singleton(cells[i])));
  Plane threats =
      either(both(cuts, contacts[OPPONENT].few), neighbours(chains->by_liberties[OWN][1]));
  for (int i = list_cells(both(threats, moves), cells); i-- > 0;)
    add_threat(chains, cells[i], has(&cuts, cells[i]), out);

  if (!(chains->view->senses & SENSE_TACTICS))
    for (int feature = FEATURE_LIBERTIES; feature < FEATURE_DISTANCE; feature++)
      memset(out->values[feature], 0, CELLS);
  return self_ataris;
}
