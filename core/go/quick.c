#include "go/quick.h"

#include <string.h>

typedef struct {
  Bits stones, beside; /* its liberties are the empty points of the second */
} Chain;

/* A chain's number is one of its cells plus one, and SECOND more for the side that moves second.
 * Number 0 is nothing, and is what an empty point or the padding belongs to. */
enum { SECOND = 128 };

typedef struct {
  Chain chains[2 * SECOND];
  uint8_t numbers[BITS_CELLS + 2 * BITS_ROW]; /* by cell, after a row of padding */
} Chains;

/* What every move changes. It is apart from the chains so that it can stay in registers. */
typedef struct {
  Bits own, opposing, empty; /* for the side to play */
  Bits atari;                /* the stones of chains with one liberty */
  Bits ko;
} Field;

static const Bits NONE = {0, 0};

static inline const Chain *chain_at(const Chains *all, unsigned cell) {
  return &all->chains[all->numbers[BITS_ROW + cell]];
}

static inline void renumber(Chains *all, Bits cells, unsigned number) {
  for (uint64_t even = cells[0], odd = cells[1]; even | odd;) {
    uint64_t in_odd = -(uint64_t)(even == 0);
    all->numbers[BITS_ROW + 2 * __builtin_ctzll(even | (odd & in_odd)) - in_odd] = (uint8_t)number;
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

static Bits square(int size) {
  Bits row = first_row(size), all = NONE;
  for (int y = 0; y < size; y++, row = (Bits){row[1] << 6, row[0] << 5}) all |= row;
  return all;
}

static inline Bits if_in_atari(const Chain *chain, Bits empty) {
  return chain->stones & bits_if_single(chain->beside & empty);
}

static Field set_out(const GoBoard *board, Colour to_play, Chains *all) {
  Field field = {.ko = board->ko == GO_NOWHERE ? NONE : bits_of(cell_of(board->size, board->ko))};
  memset(all->numbers, 0, sizeof all->numbers);
  all->chains[0] = (Chain){NONE, NONE};
  for (int head = 0; head < board->points; head++) {
    if (board->stone[head] == GO_EMPTY || board->chain[head] != head) continue;
    unsigned number = cell_of(board->size, head) + 1 + (board->stone[head] == to_play ? 0 : SECOND);
    Bits stones = NONE;
    for (int n = board->chain_size[head], stone = head; n > 0; n--, stone = board->next[stone]) {
      stones |= bits_of(cell_of(board->size, stone));
      all->numbers[BITS_ROW + cell_of(board->size, stone)] = (uint8_t)number;
    }
    all->chains[number] = (Chain){stones, bits_beside(stones)};
    *(number < SECOND ? &field.own : &field.opposing) |= stones;
  }
  field.empty = square(board->size) & ~(field.own | field.opposing);
  for (Bits left = field.own | field.opposing; bits_any(left);) {
    const Chain *chain = chain_at(all, bits_first(left));
    field.atari |= if_in_atari(chain, field.empty);
    left &= ~chain->stones;
  }
  return field;
}

/* An eye is spoilt by two opposing stones on its diagonals, or on the rim by one. */
static inline Bits playable(const Field *field, Bits rim) {
  Bits life = (field->own & ~field->atari) | (field->opposing & field->atari) | field->empty;
  Bits a = field->opposing << 5, b = field->opposing << 6;
  Bits c = field->opposing >> 5, d = field->opposing >> 6;
  Bits spoilt = (a & b) | (c & d) | ((a | b) & (c | d)) | ((a | b | c | d) & rim);
  Bits no_eye = spoilt | bits_beside(field->opposing | field->empty);
  return field->empty & ~field->ko & bits_beside(life) & no_eye;
}

static inline void capture(Field *field, Chains *all, Bits caught) {
  field->opposing &= ~caught;
  field->empty |= caught;
  field->atari &= ~caught;
  renumber(all, caught, 0);
  for (Bits freed = bits_beside(caught) & field->atari; bits_any(freed); freed &= field->atari)
    field->atari &= ~chain_at(all, bits_first(freed))->stones;
}

/* `side` is 0 or SECOND. */
static inline void play(Field *field, Chains *all, unsigned cell, unsigned side) {
  static const int8_t steps[4] = {-BITS_ROW, -1, 1, BITS_ROW};
  Bits stone = bits_of(cell), touched = NONE, pressed = NONE;
  unsigned lowest = UINT32_MAX; /* less one, of the numbers beside it, with its own side's first */
  field->empty &= ~stone;
  for (int k = 0; k < 4; k++) {
    unsigned number = all->numbers[BITS_ROW + (int)cell + steps[k]];
    touched |= all->chains[number].stones;
    pressed |= if_in_atari(&all->chains[number], field->empty);
    lowest = (number ^ side) - 1 < lowest ? (number ^ side) - 1 : lowest;
  }
  unsigned joins = -(unsigned)(lowest < BITS_CELLS);
  unsigned host = ((lowest & joins) | (cell & ~joins)) + 1 + side;
  Bits caught = touched & field->opposing & field->atari, joined = touched & field->own;
  renumber(all, joined & ~all->chains[host & joins].stones, host);
  all->numbers[BITS_ROW + cell] = (uint8_t)host;
  Chain chain = all->chains[host] = (Chain){joined | stone, bits_beside(joined | stone)};
  field->own |= stone;
  field->atari = (field->atari | pressed) & ~joined;
  field->ko = NONE;
  if (bits_any(caught)) {
    capture(field, all, caught);
    field->ko = caught & bits_if_single(caught | joined | (chain.beside & field->empty));
  }
  field->atari |= if_in_atari(&chain, field->empty);
}

/* The stones, and the empty points that can be reached from them. */
static Bits reach(Bits stones, Bits empty) {
  for (Bits fresh = stones; bits_any(fresh); stones |= fresh)
    fresh = bits_beside(fresh) & empty & ~stones;
  return stones;
}

static void credit(int size, Bits area, int amount, int *owned) {
  for (unsigned odd = 0; odd < 2; odd++)
    for (uint64_t word = area[odd]; word; word &= word - 1)
      owned[point_of(size, 2 * (unsigned)__builtin_ctzll(word) + odd)] += amount;
}

GoEnd go_quick_playout(const GoBoard *start, Colour to_play, int most, Rng *rng, Move *moves,
                       int *owned) {
  Chains all;
  Field field = set_out(start, to_play, &all);
  Rng stream = *rng;
  int size = start->size, count = 0;
  Bits rim = bits_beside(~square(size)) | first_row(size); /* no padding lies below the first */
  for (int passes = 0; passes < 2 && count < most; count++) {
    Bits choices = playable(&field, rim);
    if (bits_any(choices)) {
      unsigned cell = bits_draw(choices, &stream);
      play(&field, &all, cell, count & 1 ? SECOND : 0);
      moves[count] = point_of(size, cell);
      passes = 0;
    } else {
      field.ko = NONE;
      moves[count] = GO_PASS;
      passes++;
    }
    field = (Field){field.opposing, field.own, field.empty, field.atari, field.ko};
  }
  *rng = stream;

  int sign = (to_play ^ (count & 1)) == BLACK ? 1 : -1;
  Bits own = reach(field.own, field.empty), opposing = reach(field.opposing, field.empty);
  if (owned) {
    credit(size, own & ~opposing, sign, owned);
    credit(size, opposing & ~own, -sign, owned);
  }
  return (GoEnd){count, sign * (bits_count(own) - bits_count(opposing))};
}
