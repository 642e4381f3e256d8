/* Light playouts on bitboards, for small boards. All the playable moves are found at once, so no
 * random draw is rejected and hardly any branch depends on chance. */
#include <string.h>

#include "games/go/bits.h"
#include "games/go/playout.h"

typedef struct {
  Bits stones, adjacent; /* the liberties are the empty points in `adjacent` */
} Chain;

/* A chain's id is one of its cells plus one, plus SECOND_PLAYER for the side that moves second in
 * the playout. Empty points and the padding have the id 0, whose chain has no stones. */
enum { SECOND_PLAYER = 128 };

typedef struct {
  Chain by_id[2 * SECOND_PLAYER];
  uint8_t ids[BITS_CELLS + 2 * BITS_ROW]; /* by cell, after a row of padding */
} Chains;

/* The bitboards that every move changes. They are kept apart from the chains so that they can stay
 * in registers. */
typedef struct {
  Bits own, opposing, empty; /* for the side to play */
  Bits atari;                /* the stones of chains with one liberty */
  Bits ko;
} Bitboards;

static const Bits NO_BITS = {0, 0};

static inline const Chain *chain_at(const Chains *chains, unsigned cell) {
  return &chains->by_id[chains->ids[BITS_ROW + cell]];
}

/* Gives the cells a chain id. One loop goes through both words, with no branch between them. */
static inline void set_ids(Chains *chains, Bits cells, unsigned id) {
  for (uint64_t even = cells[0], odd = cells[1]; even | odd;) {
    uint64_t in_odd = -(uint64_t)(even == 0);
    chains->ids[BITS_ROW + 2 * __builtin_ctzll(even | (odd & in_odd)) - in_odd] = (uint8_t)id;
    even &= even - 1;
    odd &= odd + in_odd;
  }
}

static unsigned cell_of(int size, int point) {
  return (unsigned)(point + (BITS_ROW - size) * (point / size));
}

static inline Move point_of(int size, unsigned cell) {
  return (Move)(cell - (unsigned)(BITS_ROW - size) * (cell / BITS_ROW));
}

static Bits first_row(int size) {
  return (Bits){(UINT64_C(1) << (size + 1) / 2) - 1, (UINT64_C(1) << size / 2) - 1};
}

static Bits whole_board(int size) {
  Bits row = first_row(size), rows = NO_BITS;
  for (int y = 0; y < size; y++, row = (Bits){row[1] << 6, row[0] << 5}) rows |= row;
  return rows;
}

/* The chain's stones if it has at most one liberty, and otherwise no stones. */
static inline Bits if_in_atari(const Chain *chain, Bits empty) {
  return chain->stones & bits_if_single(chain->adjacent & empty);
}

static Bitboards load_board(const GoBoard *board, Colour to_play, Chains *chains) {
  Bits ko = board->ko == GO_NOWHERE ? NO_BITS : bits_of(cell_of(board->size, board->ko));
  Bitboards bits = {.ko = ko};
  memset(chains->ids, 0, sizeof chains->ids);
  chains->by_id[0] = (Chain){NO_BITS, NO_BITS};
  for (int head = 0; head < board->points; head++) {
    if (board->stone[head] == GO_EMPTY || board->chain[head] != head) continue;
    unsigned id =
        cell_of(board->size, head) + 1 + (board->stone[head] == to_play ? 0 : SECOND_PLAYER);
    Bits stones = NO_BITS;
    for (int n = board->chain_size[head], stone = head; n > 0; n--, stone = board->next[stone]) {
      stones |= bits_of(cell_of(board->size, stone));
      chains->ids[BITS_ROW + cell_of(board->size, stone)] = (uint8_t)id;
    }
    chains->by_id[id] = (Chain){stones, bits_beside(stones)};
    if (id < SECOND_PLAYER)
      bits.own |= stones;
    else
      bits.opposing |= stones;
  }
  bits.empty = whole_board(board->size) & ~(bits.own | bits.opposing);
  for (Bits left = bits.own | bits.opposing; bits_any(left);) {
    const Chain *chain = chain_at(chains, bits_first(left));
    bits.atari |= if_in_atari(chain, bits.empty);
    left &= ~chain->stones;
  }
  return bits;
}

/* The empty points that are not the ko, a suicide or one of the mover's eyes. An eye is false if it
 * has two opposing stones on its diagonals, or one if it is on the edge. */
static inline Bits playable(const Bitboards *bits, Bits edge) {
  Bits gives_liberty = (bits->own & ~bits->atari) | (bits->opposing & bits->atari) | bits->empty;
  Bits a = bits->opposing << 5, b = bits->opposing << 6;
  Bits c = bits->opposing >> 5, d = bits->opposing >> 6;
  Bits false_eyes = (a & b) | (c & d) | ((a | b) & (c | d)) | ((a | b | c | d) & edge);
  Bits no_eye = false_eyes | bits_beside(bits->opposing | bits->empty);
  return bits->empty & ~bits->ko & bits_beside(gives_liberty) & no_eye;
}

static inline void capture(Bitboards *bits, Chains *chains, Bits captured) {
  bits->opposing &= ~captured;
  bits->empty |= captured;
  bits->atari &= ~captured;
  set_ids(chains, captured, 0);
  for (Bits freed = bits_beside(captured) & bits->atari; bits_any(freed); freed &= bits->atari)
    bits->atari &= ~chain_at(chains, bits_first(freed))->stones;
}

/* Plays a stone for the side to play, whose `side` is 0 or SECOND_PLAYER. The stone takes the id of
 * the adjacent own chain that has the lowest, or else a new id; masks choose between the two
 * without a branch. */
static inline void play(Bitboards *bits, Chains *chains, unsigned cell, unsigned side) {
  static const int8_t steps[4] = {-BITS_ROW, -1, 1, BITS_ROW};
  Bits stone = bits_of(cell), touched = NO_BITS, new_ataris = NO_BITS;
  /* The lowest (id ^ side) - 1 among the neighbours: own chains come first, and id 0 later. */
  unsigned lowest = UINT32_MAX;
  bits->empty &= ~stone;
  for (int k = 0; k < 4; k++) {
    unsigned id = chains->ids[BITS_ROW + (int)cell + steps[k]];
    touched |= chains->by_id[id].stones;
    new_ataris |= if_in_atari(&chains->by_id[id], bits->empty);
    lowest = (id ^ side) - 1 < lowest ? (id ^ side) - 1 : lowest;
  }
  unsigned joins = -(unsigned)(lowest < BITS_CELLS);
  unsigned new_id = ((lowest & joins) | (cell & ~joins)) + 1 + side;
  Bits captured = touched & bits->opposing & bits->atari, joined = touched & bits->own;
  set_ids(chains, joined & ~chains->by_id[new_id & joins].stones, new_id);
  chains->ids[BITS_ROW + cell] = (uint8_t)new_id;
  Chain chain = chains->by_id[new_id] = (Chain){joined | stone, bits_beside(joined | stone)};
  bits->own |= stone;
  bits->atari = (bits->atari | new_ataris) & ~joined;
  bits->ko = NO_BITS;
  if (bits_any(captured)) {
    capture(bits, chains, captured);
    bits->ko = captured & bits_if_single(captured | joined | (chain.adjacent & bits->empty));
  }
  bits->atari |= if_in_atari(&chain, bits->empty);
}

/* The stones, and the empty points that can be reached from them. */
static Bits reach(Bits stones, Bits empty) {
  for (Bits fresh = stones; bits_any(fresh); stones |= fresh)
    fresh = bits_beside(fresh) & empty & ~stones;
  return stones;
}

/* Adds `amount` to owned[point] for each point of the area. */
static void add_ownership(int size, Bits area, int amount, int *owned) {
  for (unsigned odd = 0; odd < 2; odd++)
    for (uint64_t word = area[odd]; word; word &= word - 1)
      owned[point_of(size, 2 * (unsigned)__builtin_ctzll(word) + odd)] += amount;
}

void go_bit_playout(const GoBoard *start, GoPlayout *playout) {
  Chains chains;
  Bitboards bits = load_board(start, playout->to_play, &chains);
  Rng stream = *playout->rng;
  Move *moves = playout->moves;
  int size = start->size, max_moves = playout->max_moves, count = 0;
  Bits edge = bits_beside(~whole_board(size)) | first_row(size); /* row 0 has no padding below it */
  for (int passes = 0; passes < 2 && count < max_moves; count++) {
    Bits choices = playable(&bits, edge);
    if (bits_any(choices)) {
      unsigned cell = bits_draw(choices, &stream);
      play(&bits, &chains, cell, count & 1 ? SECOND_PLAYER : 0);
      moves[count] = point_of(size, cell);
      passes = 0;
    } else {
      bits.ko = NO_BITS;
      moves[count] = GO_PASS;
      passes++;
    }
    bits = (Bitboards){bits.opposing, bits.own, bits.empty, bits.atari, bits.ko};
  }
  *playout->rng = stream;

  int sign = (playout->to_play ^ (count & 1)) == BLACK ? 1 : -1;
  Bits own = reach(bits.own, bits.empty), opposing = reach(bits.opposing, bits.empty);
  if (playout->owned) {
    add_ownership(size, own & ~opposing, sign, playout->owned);
    add_ownership(size, opposing & ~own, -sign, playout->owned);
  }
  playout->count = count;
  playout->lead = sign * (bits_count(own) - bits_count(opposing));
}
