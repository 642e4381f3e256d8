#include "games/go/fight.h"

enum { TARGET = 1 };

static Points one(int point) { return (Points)1 << point; }
static Points first(Points set) { return set & -set; }

/* By hand, because baseline x86-64 has no population count. */
static int count_of(Points set) {
  const Points ones = UINT64_C(0x0101010101010101);
  set -= set >> 1 & ones * 0x55;
  set = (set & ones * 0x33) + (set >> 2 & ones * 0x33);
  return (int)(((set + (set >> 4)) & ones * 0x0f) * ones >> 56);
}

static Points beside(const GoFight *fight, Points set) {
  Points found = 0;
  for (int byte = 0; byte < 8; byte++) found |= fight->beside_byte[byte][set >> 8 * byte & 0xff];
  return found;
}

/* The points of `within` that are joined to those of `seeds`. */
static Points spread(const GoFight *fight, Points seeds, Points within) {
  Points found = seeds & within;
  for (Points fresh = found; fresh; found |= fresh) fresh = beside(fight, fresh) & within & ~found;
  return found;
}

/* Leaves out the stones whose chains go beyond `points`. */
static GoSet without_safe(const GoBoard *board, const GoSet *points) {
  GoSet safe_chains = {0}, open = {0};
  for (int point = 0; point < board->points; point++)
    go_set_add_if(&safe_chains, board->chain[point], !go_set_has(points, point));
  for (int point = 0; point < board->points; point++)
    go_set_add_if(&open, point, !go_set_has(&safe_chains, board->chain[point]));
  return open;
}

/* Notes what lies around one of the fight's points. `numbers` is 1 + the number of each. */
static void look_around(GoFight *fight, const GoBoard *board, const int *numbers, int index) {
  static const int turned[4] = {[SOUTH] = WEST, [WEST] = NORTH, [NORTH] = EAST, [EAST] = SOUTH};
  Colour defender = board->stone[fight->places[0]];
  bool on_edge = false;
  for (int k = 0; k < 4; k++) {
    int next = board->neighbours[fight->places[index]][k];
    int corner = next == GO_NOWHERE ? next : board->neighbours[next][turned[k]];
    on_edge |= next == GO_NOWHERE;
    if (numbers[next])
      fight->neighbours[index] |= one(numbers[next] - 1);
    else if (board->stone[next] < GO_EMPTY)
      fight->beside_safe[board->stone[next] == defender] |= one(index);
    if (numbers[corner])
      fight->diagonals[index] |= one(numbers[corner] - 1);
    else
      fight->lost_corners[index] += board->stone[corner] == opponent_of(defender);
  }
  fight->lost_corners[index] += on_edge;
}

bool fight_init(GoFight *fight, const GoBoard *board, int target, const GoSet *points) {
  GoSet open = without_safe(board, points);
  int numbers[GO_SLOTS] = {0};
  *fight = (GoFight){.count = 1, .places = {(Move)target, [FIGHT_PASS] = GO_PASS}};
  numbers[target] = 1;
  for (int i = 0; i < 4 * fight->count; i++) {
    int next = board->neighbours[fight->places[i / 4]][i % 4];
    if (next == GO_NOWHERE || numbers[next] || !go_set_has(&open, next)) continue;
    if (fight->count == FIGHT_MAX_POINTS) return false;
    fight->places[fight->count++] = (Move)next;
    numbers[next] = fight->count;
  }
  for (int i = 0; i < fight->count; i++) {
    Colour stone = board->stone[fight->places[i]];
    if (stone != NOBODY) fight->stones[stone == board->stone[target]] |= one(i);
    look_around(fight, board, numbers, i);
    for (int bits = 0; bits < 256; bits++)
      if (bits >> i % 8 & 1) fight->beside_byte[i / 8][bits] |= fight->neighbours[i];
  }
  return true;
}

/* The chain of `side` at `stone` if it has no liberty, and otherwise nothing. */
static Points if_captured(const GoFight *fight, const FightState *state, int side, Points stone) {
  Points empty = ~(state->stones[ATTACKER] | state->stones[DEFENDER]), chain = 0;
  for (Points fresh = stone; fresh;) {
    Points around = beside(fight, fresh);
    if (around & empty || fresh & fight->beside_safe[side]) return 0;
    chain |= fresh;
    fresh = around & state->stones[side] & ~chain;
  }
  return chain;
}

bool fight_play(const GoFight *fight, FightState *state, int move) {
  int own = state->to_play, other = !own, ko = state->ko;
  state->to_play = (uint8_t)other;
  state->ko = FIGHT_PASS;
  if (move == FIGHT_PASS) return own == DEFENDER || ko != FIGHT_PASS;
  if (move == ko && state->threats[own]-- == 0) return false;

  state->stones[own] |= one(move);
  Points around = fight->neighbours[move], taken = 0;
  bool is_alone = !(around & ~state->stones[other]) && !(one(move) & fight->beside_safe[own]);
  for (Points left = around & state->stones[other]; left; left &= left - 1)
    taken |= if_captured(fight, state, other, first(left));
  if (!taken) return !if_captured(fight, state, own, one(move));
  state->stones[other] &= ~taken;
  state->captured += (uint8_t)count_of(taken);
  if (is_alone && taken == first(taken)) state->ko = (uint8_t)__builtin_ctzll(taken);
  return true;
}

/* Whether two of the regions are eyes of a chain: it touches every empty point in them. */
static bool has_two_eyes(const GoFight *fight, Points chain, Points regions, Points empty) {
  Points around = beside(fight, chain);
  int eyes = 0;
  for (Points left = regions & around; left && eyes < 2;) {
    Points region = spread(fight, first(left), regions);
    eyes += !(region & empty & ~around);
    left &= ~region;
  }
  return eyes == 2;
}

/* Benson's test: chains that lack two eyes are dropped, with the regions that they border, until
 * the target is one of them or none is left to drop. */
static bool is_alive(const GoFight *fight, Points stones, Points regions, Points empty) {
  for (Points left = stones; left;) {
    Points chain = spread(fight, first(left), stones);
    left &= ~chain;
    if (has_two_eyes(fight, chain, regions, empty)) continue;
    if (chain & TARGET) return false;
    stones &= ~chain;
    Points lost = spread(fight, beside(fight, chain), regions);
    regions &= ~lost;
    if (lost) left = stones;
  }
  return true;
}

/* Those of the points that may yet be eyes. The attacker's stones count wherever they are, since
 * they may be part of a seki. */
static Points possible_eyes(const GoFight *fight, Points points, Points attackers, Points safe) {
  for (Points left = points & ~attackers; left; left &= left - 1) {
    int point = __builtin_ctzll(left);
    Points corners = fight->diagonals[point] & safe;
    if (fight->lost_corners[point] + (corners != 0) + (corners != first(corners)) >= 2)
      points &= ~one(point);
  }
  return points;
}

/* Whether a stone of the attacker's touches all the rest of the space, which is then one eye. */
static bool holds_vital_point(const GoFight *fight, Points space, Points attackers) {
  for (Points left = space & attackers; left; left &= left - 1)
    if (!(space & ~first(left) & ~fight->neighbours[__builtin_ctzll(left)])) return true;
  return false;
}

/* The stones that the two cheapest eyes still need. */
static int cost_of_eyes(const GoFight *fight, const FightState *state, Points eyes) {
  enum { DEAR = 8 };
  int costs[2] = {DEAR, DEAR};
  for (eyes &= ~state->stones[DEFENDER]; eyes; eyes &= eyes - 1) {
    Points around = fight->neighbours[__builtin_ctzll(eyes)];
    int cost = count_of(around & ~state->stones[DEFENDER]) +
               count_of((around | first(eyes)) & state->stones[ATTACKER]);
    if (cost < costs[1]) costs[1] = cost < costs[0] ? costs[0] : cost;
    if (cost < costs[0]) costs[0] = cost;
  }
  return costs[0] + costs[1];
}

FightView fight_view(const GoFight *fight, const FightState *state) {
  Points attackers = state->stones[ATTACKER], defenders = state->stones[DEFENDER];
  Points group = spread(fight, TARGET, defenders), empty = ~(attackers | defenders);
  if (!group) return (FightView){.winner = ATTACKER};
  if (group & fight->beside_safe[DEFENDER]) return (FightView){.winner = DEFENDER};

  Points safe = spread(fight, fight->beside_safe[ATTACKER], attackers);
  Points reach = spread(fight, group, ~safe);
  Points exposed = fight->beside_safe[ATTACKER] | beside(fight, safe);
  Points exits = reach & fight->beside_safe[DEFENDER];
  Points inner = reach & ~group & ~exposed, eyes = possible_eyes(fight, inner, attackers, safe);
  bool has_room = count_of(eyes) > 2 || (count_of(eyes) == 2 && !(beside(fight, eyes) & eyes));
  if (!exits && (!has_room || holds_vital_point(fight, inner, attackers)))
    return (FightView){.winner = ATTACKER};

  Points space = reach & ~defenders, enclosed = space & ~spread(fight, exposed, space);
  if (is_alive(fight, defenders & reach, enclosed, empty)) return (FightView){.winner = DEFENDER};

  /* Plain outside liberties are all alike to the attacker, and the defender would rather pass. */
  Points plain = reach & empty & exposed & ~exits & ~beside(fight, reach & ~group);
  Points moves = (reach & empty & ~plain) | (state->to_play == ATTACKER ? first(plain) : 0);
  /* A stone by the attacker's wall does nothing, unless it touches the inside or another stone. */
  if (!exits) moves &= inner | beside(fight, inner | (reach & ~empty));
  int room = count_of(eyes & ~defenders) + count_of(exits), cost = cost_of_eyes(fight, state, eyes);
  int width = count_of(moves);
  return (FightView){UNDECIDED,
                     moves,
                     {1 + width * room * room / (1 + cost), 1 + width * cost * cost / (1 + room)}};
}
