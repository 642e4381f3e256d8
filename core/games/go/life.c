#include "games/go/life.h"

#include <stdlib.h>

#include "base/rng.h"

enum { THREATS = 2, MAX_DEPTH = 120, MOST_CAPTURED = 60, WAYS = 4, MOST_ENTRIES = 1 << 21 };

/* A fight with more empty points is read only if it is easy, and so gets a share of the nodes. */
enum { MOST_EMPTY = 20, SHARE_IF_LARGE = 20 };

static const uint32_t NEVER = UINT32_C(1) << 30;

/* By side, the estimated work of proving that it wins: 0 if it does, and NEVER if it cannot. */
typedef struct {
  uint32_t needs[2];
} Proof;

typedef struct {
  uint64_t key;
  Proof proof;
  uint32_t work; /* the nodes that were expanded for it */
} Entry;

typedef struct {
  FightState state;
  Entry entry;
  Points moves;
  int move; /* that led here */
} Node;

typedef struct {
  const GoFight *fight;
  const atomic_bool *cancelled;
  long nodes, most_nodes;
  const Node *path[MAX_DEPTH + 1];
  Node children[MAX_DEPTH + 1][FIGHT_MAX_POINTS + 1]; /* of each node on the path */
  size_t size;
  Entry table[];
} Reader;

static Proof won_by(FightSide side) {
  return (Proof){{side == ATTACKER ? 0 : NEVER, side == DEFENDER ? 0 : NEVER}};
}

static bool is_decided(Proof proof) { return !proof.needs[ATTACKER] || !proof.needs[DEFENDER]; }

static uint64_t key_of(const FightState *state) {
  uint64_t rest = state->to_play | state->ko << 1 | state->threats[ATTACKER] << 8 |
                  state->threats[DEFENDER] << 12 | state->captured << 16;
  return rng_scramble(rng_scramble(rng_scramble(rest) ^ state->stones[0]) ^ state->stones[1]);
}

static Entry *bucket_of(Reader *reader, uint64_t key) {
  return reader->table + (key & (reader->size - WAYS));
}

/* The entry with this key, or else the one that is the least loss to replace. */
static Entry *entry_for(Reader *reader, uint64_t key) {
  Entry *bucket = bucket_of(reader, key), *least = bucket;
  for (Entry *entry = bucket; entry < bucket + WAYS; entry++) {
    if (entry->key == key) return entry;
    if (entry->work < least->work) least = entry;
  }
  return least;
}

/* Whether the fight has come round again, as in a triple ko, or has gone on too long. */
static bool is_endless(const Reader *reader, const FightState *state, int depth) {
  for (int i = depth - 2; i >= 0 && state->captured > 0; i -= 2) {
    const FightState *earlier = &reader->path[i]->state;
    if (earlier->stones[0] == state->stones[0] && earlier->stones[1] == state->stones[1] &&
        earlier->ko == state->ko && earlier->threats[0] == state->threats[0] &&
        earlier->threats[1] == state->threats[1])
      return true;
  }
  return depth >= MAX_DEPTH || state->captured > MOST_CAPTURED;
}

/* Fills in a node from its state. */
static void assess(Reader *reader, Node *node, int depth) {
  uint64_t key = key_of(&node->state);
  __builtin_prefetch(bucket_of(reader, key));
  __builtin_prefetch(bucket_of(reader, key) + WAYS - 1);
  FightView view = fight_view(reader->fight, &node->state);
  if (view.winner == UNDECIDED && is_endless(reader, &node->state, depth)) view.winner = DEFENDER;
  node->moves = view.moves;
  if (view.winner != UNDECIDED) {
    node->entry = (Entry){key, won_by(view.winner), 0};
    return;
  }
  const Entry *known = entry_for(reader, key);
  Proof guess = {{(uint32_t)view.needs[ATTACKER], (uint32_t)view.needs[DEFENDER]}};
  node->entry = known->key == key ? *known : (Entry){key, guess, 0};
}

/* Lists a node's children, up to one that wins for the mover. Returns their count. */
static int expand(Reader *reader, const Node *node, int depth) {
  Node *children = reader->children[depth];
  int count = 0, move = 0;
  reader->path[depth] = node;
  for (Points left = node->moves; move != FIGHT_PASS; left &= left - 1) {
    move = left ? __builtin_ctzll(left) : FIGHT_PASS;
    Node *child = &children[count];
    child->state = node->state;
    child->move = move;
    if (!fight_play(reader->fight, &child->state, move)) continue;
    assess(reader, child, depth + 1);
    count++;
    if (child->entry.proof.needs[node->state.to_play] == 0) break;
  }
  return count;
}

/* Works out a node's proof from its children's, and returns the most promising of them. `*second`
 * is what the mover needs by the next. The opponent must answer every move, but the answers share
 * much of their work, so all but the hardest count for a third. */
static Node *combine(Node *node, Node *children, int count, uint32_t *second) {
  int own = node->state.to_play;
  uint64_t most = 0, sum = 0;
  uint32_t least = NEVER;
  Node *best = NULL;
  *second = NEVER;
  for (Node *child = children; child < children + count; child++) {
    const uint32_t *needs = child->entry.proof.needs;
    if (needs[own] < *second) *second = needs[own] < least ? least : needs[own];
    if (needs[own] < least) {
      least = needs[own];
      best = child;
    }
    if (needs[!own] > most) most = needs[!own];
    sum += needs[!own];
  }
  uint64_t all = most + (sum - most) / 3;
  node->entry.proof.needs[own] = least;
  node->entry.proof.needs[!own] = least == 0 ? NEVER : all < NEVER ? (uint32_t)all : NEVER - 1;
  return best;
}

/* Searches below a node until one side's need reaches its limit. */
/* NOLINTNEXTLINE(misc-no-recursion): MAX_DEPTH bounds it */
static void search(Reader *reader, Node *node, Proof limit, int depth) {
  long began = reader->nodes++;
  int own = node->state.to_play, count = expand(reader, node, depth);
  const uint32_t *needs = node->entry.proof.needs;
  for (;;) {
    uint32_t second = 0;
    Node *best = combine(node, reader->children[depth], count, &second);
    if (needs[0] >= limit.needs[0] || needs[1] >= limit.needs[1]) break;
    if (reader->nodes >= reader->most_nodes || atomic_load(reader->cancelled)) break;
    /* It stays a little longer than it should, so as not to go to and fro (Pawlewicz and
     * Lew 2006). */
    Proof next;
    second += second / 4 + 1;
    next.needs[own] = second < limit.needs[own] ? second : limit.needs[own];
    next.needs[!own] = limit.needs[!own] - needs[!own] + best->entry.proof.needs[!own];
    search(reader, best, next, depth + 1);
  }
  node->entry.work += (uint32_t)(reader->nodes - began);
  *entry_for(reader, node->entry.key) = node->entry;
}

/* The child that bears out a node's proof: one that wins, or else the hardest to refute. A loser
 * passes only for want of a move, or in place of a ko threat. */
static const Node *best_child(Reader *reader, const Node *node, int depth) {
  int own = node->state.to_play, count = expand(reader, node, depth);
  const Node *best = NULL, *children = reader->children[depth];
  for (const Node *child = children; child < children + count; child++) {
    bool holds = child->entry.proof.needs[own] == node->entry.proof.needs[own];
    if (!holds) continue;
    if (child->move == FIGHT_PASS ? !best || node->state.ko != FIGHT_PASS
                                  : !best || child->entry.work > best->entry.work)
      best = child;
  }
  return best;
}

static FightSide solve(Reader *reader, Node *node, int depth) {
  assess(reader, node, depth);
  if (!is_decided(node->entry.proof)) search(reader, node, (Proof){{NEVER, NEVER}}, depth);
  if (!is_decided(node->entry.proof)) return UNDECIDED;
  return node->entry.proof.needs[ATTACKER] == 0 ? ATTACKER : DEFENDER;
}

/* Who wins if `master`, which may be neither side, has the ko threats. */
static FightSide solve_root(Reader *reader, Node *root, FightSide master) {
  for (int side = ATTACKER; side <= DEFENDER; side++)
    root->state.threats[side] = side == (int)master ? THREATS : 0;
  return solve(reader, root, 0);
}

/* Leaves the root solved with the fewest threats that its side can win with. */
static LifeResult find_result(Reader *reader, Node *root) {
  FightSide own = root->state.to_play, other = own == ATTACKER ? DEFENDER : ATTACKER;
  FightSide winner = solve_root(reader, root, other);
  if (winner != other) return winner == own ? LIFE_SUCCEEDS : LIFE_UNKNOWN;
  winner = solve_root(reader, root, own);
  if (winner != own) return winner == other ? LIFE_FAILS : LIFE_UNKNOWN;
  Node with_threats = *root;
  winner = solve_root(reader, root, UNDECIDED);
  if (winner != other) return winner == own ? LIFE_GOOD_KO : LIFE_UNKNOWN;
  *root = with_threats;
  return LIFE_BAD_KO;
}

/* Sets `child` to the root's by the move at `place`, if that does as well as any. */
static bool does_as_well(Reader *reader, const Node *root, Move place, Node *child) {
  const GoFight *fight = reader->fight;
  int move = 0, own = root->state.to_play;
  while (move < fight->count && fight->places[move] != place) move++;
  if (move == fight->count || (fight->stones[0] | fight->stones[1]) >> move & 1) return false;
  *child = (Node){.state = root->state, .move = move};
  reader->path[0] = root;
  if (!fight_play(fight, &child->state, move)) return false;
  solve(reader, child, 1);
  return child->entry.proof.needs[own] == root->entry.proof.needs[own];
}

static void trace(Reader *reader, const Node *root, Move preferred, LifeReading *reading) {
  Node chosen;
  const Node *node = &chosen;
  if (!does_as_well(reader, root, preferred, &chosen)) node = best_child(reader, root, 0);
  reading->line[0] = GO_PASS;
  for (int depth = 1; node && depth <= LIFE_LONGEST_LINE; depth++) {
    reading->line[depth - 1] = reader->fight->places[node->move];
    reading->length = depth;
    node = node->moves ? best_child(reader, node, depth) : NULL;
  }
}

bool go_read_life(const GoFight *fight, FightSide first, Move preferred, long nodes,
                  const atomic_bool *cancelled, LifeReading *reading) {
  if (fight->count - __builtin_popcountll(fight->stones[0] | fight->stones[1]) > MOST_EMPTY)
    nodes /= SHARE_IF_LARGE;
  size_t size = WAYS;
  while (size < (size_t)nodes && size < MOST_ENTRIES) size *= 2;
  Reader *reader = calloc(1, sizeof *reader + size * sizeof(Entry));
  if (!reader) return false;
  reader->fight = fight;
  reader->cancelled = cancelled;
  reader->most_nodes = nodes;
  reader->size = size;
  Node root = {.state = {{fight->stones[0], fight->stones[1]}, first, .ko = FIGHT_PASS}};
  *reading = (LifeReading){.result = find_result(reader, &root), .length = 1};
  if (reading->result != LIFE_UNKNOWN) trace(reader, &root, preferred, reading);
  reading->nodes = reader->nodes;
  free(reader);
  return true;
}
