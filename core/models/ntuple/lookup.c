#include "models/ntuple/lookup.h"

#include <string.h>

/* A panel of lanes stays in registers while rows are added to it. Arithmetic on lanes wraps round,
 * so a negative factor subtracts. */
enum { VECTOR_LANES = 16, PANEL_VECTORS = 4, PANEL_LANES = PANEL_VECTORS * VECTOR_LANES };

typedef uint16_t Lanes __attribute__((vector_size(2 * VECTOR_LANES), may_alias));

static int round_up(int count, int unit) { return (count + unit - 1) / unit * unit; }

static int lanes_for(const Tuples *tuples, const TupleBoard *board) {
  bool suits = board->states == 3 && board->rows * board->columns <= BITBOARD_CELLS &&
               tuples->image_count <= LOOKUP_MAX_LANES;
  return suits ? round_up(tuples->image_count, PANEL_LANES) : 0;
}

size_t lookup_bytes(const Tuples *tuples, const TupleBoard *board) {
  size_t rows = 1 + (size_t)board->rows * (size_t)board->columns;
  return sizeof(Lookup) + rows * (size_t)lanes_for(tuples, board) * sizeof(uint16_t);
}

/* Points a lane to the middle of a table, which is the weight for empty cells. False if the table's
 * end is out of the lane's reach. */
static bool aim_lane(Lookup *lookup, int lane, const double *table, int size) {
  const double **base = &lookup->bases[lane / LOOKUP_BLOCK];
  if (lane % LOOKUP_BLOCK == 0) *base = table;
  lookup->rows[lane] = (uint16_t)(table - *base + size / 2);
  return table - *base + size - 1 <= UINT16_MAX;
}

void lookup_build(Lookup *lookup, const Tuples *tuples, const TupleBoard *board,
                  const double *weights, Simd simd) {
  memset(lookup, 0, lookup_bytes(tuples, board));
  int lanes = lanes_for(tuples, board), lane = 0;
  if (lanes == 0) return;
  const uint16_t *cell = tuples->cells;
  for (const TupleTable *table = tuples->tables; lane < tuples->image_count; table++) {
    int size = (int)tuples_table_size(3, table->length);
    for (int end = lane + table->images; lane < end; lane++) {
      if (!aim_lane(lookup, lane, weights, size)) return;
      for (int digit = size / 3; digit > 0; digit /= 3)
        lookup->rows[(1 + *cell++) * lanes + lane] += (uint16_t)digit;
    }
    weights += size;
  }
  for (; lane % LOOKUP_BLOCK != 0; lane++)
    if (!aim_lane(lookup, lane, weights, 1)) return;
  lookup->lanes = lanes;
  lookup->blocks = lane / LOOKUP_BLOCK;
  lookup->has_avx2 = simd >= SIMD_AVX2;
}

void lookup_clear(const Lookup *lookup, LookupView *view) {
  view->pieces = (PieceBits){0, 0};
  memcpy(view->indices, lookup->rows, (size_t)lookup->lanes * sizeof *view->indices);
}

/* Adds the rows of some cells to a panel. `rows` is that panel's part of the first cell's row. */
ALWAYS_INLINE void add_rows(Lanes panel[PANEL_VECTORS], const uint16_t *rows, size_t lanes,
                            uint64_t cells) {
  for (; cells; cells &= cells - 1) {
    const Lanes *row = (const Lanes *)(rows + (size_t)__builtin_ctzll(cells) * lanes);
    for (int v = 0; v < PANEL_VECTORS; v++) panel[v] += row[v];
  }
}

/* to = from + sign * (the rows of `once` + 2 * the rows of `twice`) */
ALWAYS_INLINE void shift_indices(const Lookup *lookup, uint16_t *to, const uint16_t *from,
                                 uint64_t once, uint64_t twice, int sign) {
  size_t lanes = (size_t)lookup->lanes;
  for (size_t first = 0; first < lanes; first += PANEL_LANES) {
    Lanes panel[PANEL_VECTORS] = {0};
    add_rows(panel, lookup->rows + lanes + first, lanes, twice);
    for (int v = 0; v < PANEL_VECTORS; v++) panel[v] += panel[v];
    add_rows(panel, lookup->rows + lanes + first, lanes, once);
    for (int v = 0; v < PANEL_VECTORS; v++)
      ((Lanes *)(to + first))[v] = ((const Lanes *)(from + first))[v] + panel[v] * (uint16_t)sign;
  }
}

/* A cell's state rises by 1 as an opposing piece leaves it, and by 1 as an own piece comes. */
ALWAYS_INLINE void move_to(const Lookup *lookup, LookupView *view, PieceBits pieces) {
  PieceBits old = view->pieces;
  view->pieces = pieces;
  for (int sign = 1; sign >= -1; sign -= 2) {
    PieceBits from = sign > 0 ? old : pieces, to = sign > 0 ? pieces : old;
    uint64_t come = to.own & ~from.own, gone = from.opposing & ~to.opposing;
    shift_indices(lookup, view->indices, view->indices, come ^ gone, come & gone, sign);
  }
}

/* Loads limit the speed, so indices are read two at a time. This one of them is the low half. */
enum { LOW_HALF = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

ALWAYS_INLINE double sum_of(const Lookup *lookup, const uint16_t *indices) {
  double sums[LOOKUP_BLOCK] = {0};
  for (int block = 0; block < lookup->blocks; block++) {
    const double *base = lookup->bases[block];
    for (int i = 0; i < LOOKUP_BLOCK; i += 2, indices += 2) {
      uint32_t two = 0;
      memcpy(&two, indices, sizeof two);
      sums[i + LOW_HALF] += base[two & UINT16_MAX];
      sums[i + 1 - LOW_HALF] += base[two >> 16];
    }
  }
  return lookup_fold(sums);
}

ALWAYS_INLINE void sums_after(const Lookup *lookup, LookupView *view, const Successors *moves,
                              int mover, double *sums) {
  for (int i = 0; i < moves->count; i++) {
    const Successor *move = &moves->list[i];
    shift_indices(lookup, view->trial, view->indices, UINT64_C(1) << move->cell, move->flipped,
                  mover);
    sums[i] = sum_of(lookup, view->trial);
  }
}

#ifdef SIMD_X86
static AVX2 void move_to_avx2(const Lookup *lookup, LookupView *view, PieceBits pieces) {
  move_to(lookup, view, pieces);
}

static AVX2 void sums_after_avx2(const Lookup *lookup, LookupView *view, const Successors *moves,
                                 int mover, double *sums) {
  sums_after(lookup, view, moves, mover, sums);
}
#else
#define move_to_avx2 move_to
#define sums_after_avx2 sums_after
#endif

void lookup_move_to(const Lookup *lookup, LookupView *view, PieceBits pieces) {
  if (lookup->has_avx2)
    move_to_avx2(lookup, view, pieces);
  else
    move_to(lookup, view, pieces);
}

double lookup_sum(const Lookup *lookup, const LookupView *view) {
  return sum_of(lookup, view->indices);
}

void lookup_sums_after(const Lookup *lookup, LookupView *view, const Successors *moves, int mover,
                       double *sums) {
  if (lookup->has_avx2)
    sums_after_avx2(lookup, view, moves, mover, sums);
  else
    sums_after(lookup, view, moves, mover, sums);
}
