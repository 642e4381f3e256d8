#include "models/blueprint/local_player.h"

#include <string.h>

#include "games/go/tactics.h"
enum { REACH = 2, STRIDE = GO_MAX_SIZE + 2 * REACH, RING_POINTS = 4, REMEMBERED = 1024 };

static const int RINGS[LOCAL_RINGS][RING_POINTS] = {
    {1, -1, STRIDE, -STRIDE},
    {STRIDE + 1, STRIDE - 1, -STRIDE + 1, -STRIDE - 1},
    {2, -2, 2 * STRIDE, -2 * STRIDE},
};

/* A point's inputs, in four bits each. */
typedef struct {
  uint64_t words[2];
} Surroundings;

enum { INPUT_BITS = 4, PER_WORD = 16, INPUT_MASK = 15, NO_KIND = LOCAL_KINDS };

/* Every point's surroundings, which are brought up to date where the board has changed. */
typedef struct {
  int size;
  uint16_t cells[GO_MAX_POINTS]; /* each point's place in `around`, which has a margin */
  uint8_t kinds[GO_MAX_POINTS];
  Move last[2]; /* the points that are counted as LOCAL_OWN_LAST and LOCAL_THEIR_LAST */
  Surroundings around[STRIDE * STRIDE];
} View;

/* Most points have the same surroundings from move to move, so their logits are remembered. */
typedef struct {
  Accumulator accumulator;
  Surroundings accumulated;
  View view;
  Surroundings keys[REMEMBERED];
  int32_t logits[REMEMBERED];
} LocalScratch;

const size_t local_scratch_bytes = sizeof(LocalScratch);

static inline void add_input(Surroundings *surroundings, int input, int by) {
  surroundings->words[input / PER_WORD] += (uint64_t)by << (input % PER_WORD * INPUT_BITS);
}

static inline int input_of(const Surroundings *surroundings, int input) {
  return (int)(surroundings->words[input / PER_WORD] >> (input % PER_WORD * INPUT_BITS) &
               INPUT_MASK);
}

/* Counts a point as one more, or one fewer, of a kind in all the surroundings that it is in. */
static inline void count_point(View *view, int point, int kind, int by) {
  if (kind == NO_KIND) return;
  for (int ring = 0; ring < LOCAL_RINGS; ring++)
    for (int k = 0; k < RING_POINTS; k++)
      add_input(&view->around[view->cells[point] + RINGS[ring][k]], LOCAL_KINDS * ring + kind, by);
}

static void clear_view(View *view, int size) {
  Surroundings outside = {0};
  for (int ring = 0; ring < LOCAL_RINGS; ring++)
    add_input(&outside, LOCAL_KINDS * ring + LOCAL_EDGE, RING_POINTS);
  for (int cell = 0; cell < (size + 2 * REACH) * STRIDE; cell++) view->around[cell] = outside;
  view->size = size;
  view->last[0] = view->last[1] = GO_PASS;
  for (int point = 0; point < size * size; point++) {
    view->cells[point] = (uint16_t)((point / size + REACH) * STRIDE + point % size + REACH);
    view->kinds[point] = NO_KIND;
    count_point(view, point, LOCAL_EDGE, -1);
  }
}

static int kind_of_chain(const GoBoard *board, int head, Colour colour) {
  int liberties = board->pseudo_liberties[head];
  if (board->chain_size[head] > 1 && liberties > 1 && liberties <= 2 * RING_POINTS)
    liberties = go_chain_liberties(board, head, &(GoSet){0});
  int plenty = liberties < 2 ? 0 : liberties == 2 ? 1 : 2;
  return (board->stone[head] == colour ? LOCAL_OWN : LOCAL_THEIRS) + plenty;
}

static void update_view(View *view, const GoPosition *position) {
  const GoBoard *board = &position->board;
  Colour colour = position->status.to_play;
  if (view->size != board->size) clear_view(view, board->size);
  uint8_t by_chain[GO_MAX_POINTS];
  memset(by_chain, NO_KIND, (size_t)board->points);
  for (int point = 0; point < board->points; point++) {
    int kind = NO_KIND, head = board->chain[point];
    if (board->stone[point] != GO_EMPTY) {
      if (by_chain[head] == NO_KIND) by_chain[head] = (uint8_t)kind_of_chain(board, head, colour);
      kind = by_chain[head];
    }
    if (kind == view->kinds[point]) continue;
    count_point(view, point, view->kinds[point], -1);
    count_point(view, point, kind, 1);
    view->kinds[point] = (uint8_t)kind;
  }
  for (int side = 0; side < 2; side++) {
    Colour owner = side == 0 ? colour : opponent_of(colour);
    Move last = position->status.last[owner];
    if (view->last[side] != GO_PASS) count_point(view, view->last[side], LOCAL_OWN_LAST + side, -1);
    view->last[side] = last < board->points && board->stone[last] == owner ? last : GO_PASS;
    if (view->last[side] != GO_PASS) count_point(view, last, LOCAL_OWN_LAST + side, 1);
  }
}

static inline Surroundings surroundings_of(const View *view, const GoPosition *position,
                                           int point) {
  const GoBoard *board = &position->board;
  Colour colour = position->status.to_play;
  Surroundings found = view->around[view->cells[point]];
  int open = 0;
  for (int k = 0; k < RING_POINTS; k++)
    open += board->stone[board->neighbours[point][k]] == GO_EMPTY;
  if (open == 0 && go_board_eye(board, point, colour)) add_input(&found, LOCAL_EYE, LOCAL_TRUE);
  if (open >= 3 || input_of(&found, LOCAL_THEIRS) > 0) return found;
  bool joins = input_of(&found, LOCAL_OWN + 1) + input_of(&found, LOCAL_OWN + 2) > 0;
  if (joins && go_keeps_liberties(board, point, colour, 3)) return found;
  bool has_two = open == 2 || (joins && go_keeps_liberties(board, point, colour, 2));
  add_input(&found, has_two ? LOCAL_TWO_LIBERTIES : LOCAL_ONE_LIBERTY, LOCAL_TRUE);
  return found;
}

void local_inputs(const GoPosition *position, int point, int inputs[LOCAL_INPUTS]) {
  View view = {0};
  update_view(&view, position);
  Surroundings found = surroundings_of(&view, position, point);
  for (int i = 0; i < LOCAL_INPUTS; i++) inputs[i] = input_of(&found, i);
}

static int32_t evaluate(const Blueprint *blueprint, LocalScratch *scratch, Surroundings wanted) {
  for (int word = 0; word < 2; word++) {
    for (uint64_t changed = wanted.words[word] ^ scratch->accumulated.words[word]; changed;) {
      int field = __builtin_ctzll(changed) / INPUT_BITS, input = word * PER_WORD + field;
      accumulator_change(&scratch->accumulator, input,
                         input_of(&wanted, input) - input_of(&scratch->accumulated, input));
      changed &= ~((uint64_t)INPUT_MASK << field * INPUT_BITS);
    }
  }
  scratch->accumulated = wanted;
  static const uint16_t only_output[KERNEL_GROUP] = {0};
  int32_t logits[KERNEL_GROUP];
  return blueprint->kernel->evaluate(&scratch->accumulator, only_output, 1, logits);
}

/* An empty point's logit, tagged with the point. */
static inline int32_t logit_at(Evaluator *evaluator, const GoPosition *position, int point) {
  LocalScratch *scratch = evaluator->scratch;
  Surroundings key = surroundings_of(&scratch->view, position, point);
  uint64_t mixed = (key.words[0] + key.words[1] * 0xbf58476d1ce4e5b9U) * 0x9e3779b97f4a7c15U;
  size_t slot = mixed / (UINT64_MAX / REMEMBERED + 1);
  if (memcmp(&scratch->keys[slot], &key, sizeof key) != 0) {
    scratch->keys[slot] = key;
    scratch->logits[slot] = evaluate((const Blueprint *)evaluator->model, scratch, key);
  }
  return scratch->logits[slot] | point;
}

void local_begin(Evaluator *evaluator) {
  LocalScratch *scratch = evaluator->scratch;
  accumulator_reset(&scratch->accumulator, &((const Blueprint *)evaluator->model)->network);
  scratch->accumulated = (Surroundings){0};
  scratch->view.size = 0;
  memset(scratch->keys, 0xff, sizeof scratch->keys); /* no point has such surroundings */
}

int32_t local_logits(Evaluator *evaluator, const GoPosition *position, int32_t logits[GO_SLOTS]) {
  int32_t best = 0;
  update_view(&((LocalScratch *)evaluator->scratch)->view, position);
  for (int i = 0; i < position->board.empty_count; i++) {
    logits[i] = logit_at(evaluator, position, position->board.empties[i]);
    if (logits[i] > best) best = logits[i];
  }
  return best;
}
