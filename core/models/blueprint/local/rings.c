/* Go as three rings of four points: those beside a move, those on its diagonals, and those two
 * steps away in a line. Input RING_KINDS * ring + kind counts the ring's points of one kind, so
 * turning or mirroring the board changes nothing. Three more inputs are about the point itself.
 *
 * As in go_player.h, the network plays the legal point with the highest logit, and passes when none
 * is above zero. */
#include <string.h>

#include "games/go/game.h"
#include "games/go/tactics.h"
#include "models/blueprint/local/sight.h"

/* A stone's kind says whether its chain has one, two or more liberties. Each side's last stone is
 * counted a second time, as RING_OWN_LAST or RING_THEIR_LAST. An empty point is not counted. */
enum {
  RING_EDGE,
  RING_OWN,
  RING_THEIRS = RING_OWN + 3,
  RING_OWN_LAST = RING_THEIRS + 3,
  RING_THEIR_LAST,
  RING_KINDS,
  RING_COUNT = 3,
};

/* Each of these is RING_TRUE or 0: the point is an own eye; a stone there would have one liberty;
 * it would have two. Neither of those is set for a move that captures. */
enum {
  RING_EYE = RING_COUNT * RING_KINDS,
  RING_ONE_LIBERTY,
  RING_TWO_LIBERTIES,
  RING_INPUTS,
  RING_TRUE = 4,
};

enum { REACH = 2, STRIDE = GO_MAX_SIZE + 2 * REACH, RING_POINTS = 4, REMEMBERED = 1024 };

static const int RINGS[RING_COUNT][RING_POINTS] = {
    {1, -1, STRIDE, -STRIDE},
    {STRIDE + 1, STRIDE - 1, -STRIDE + 1, -STRIDE - 1},
    {2, -2, 2 * STRIDE, -2 * STRIDE},
};

/* A point's inputs, in four bits each. */
typedef struct {
  uint64_t words[2];
} Surroundings;

enum { INPUT_BITS = 4, PER_WORD = 16, INPUT_MASK = 15, NO_KIND = RING_KINDS };

/* Every point's surroundings, which are brought up to date where the board has changed. */
typedef struct {
  int size;
  uint16_t cells[GO_MAX_POINTS]; /* each point's place in `around`, which has a margin */
  uint8_t kinds[GO_MAX_POINTS];
  Move last[2]; /* the points that are counted as RING_OWN_LAST and RING_THEIR_LAST */
  Surroundings around[STRIDE * STRIDE];
} View;

/* Most points have the same surroundings from move to move, so their logits are remembered. */
typedef struct {
  BlueprintScratch network;
  View view;
  Surroundings keys[REMEMBERED];
  double logits[REMEMBERED];
} RingsScratch;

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
  for (int ring = 0; ring < RING_COUNT; ring++)
    for (int k = 0; k < RING_POINTS; k++)
      add_input(&view->around[view->cells[point] + RINGS[ring][k]], RING_KINDS * ring + kind, by);
}

static void clear_view(View *view, int size) {
  Surroundings outside = {0};
  for (int ring = 0; ring < RING_COUNT; ring++)
    add_input(&outside, RING_KINDS * ring + RING_EDGE, RING_POINTS);
  for (int cell = 0; cell < (size + 2 * REACH) * STRIDE; cell++) view->around[cell] = outside;
  view->size = size;
  view->last[0] = view->last[1] = GO_PASS;
  for (int point = 0; point < size * size; point++) {
    view->cells[point] = (uint16_t)((point / size + REACH) * STRIDE + point % size + REACH);
    view->kinds[point] = NO_KIND;
    count_point(view, point, RING_EDGE, -1);
  }
}

static int kind_of_chain(const GoBoard *board, int head, Colour colour) {
  int liberties = board->pseudo_liberties[head];
  if (board->chain_size[head] > 1 && liberties > 1 && liberties <= 2 * RING_POINTS)
    liberties = go_chain_liberties(board, head, &(GoSet){0});
  int plenty = liberties < 2 ? 0 : liberties == 2 ? 1 : 2;
  return (board->stone[head] == colour ? RING_OWN : RING_THEIRS) + plenty;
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
    if (view->last[side] != GO_PASS) count_point(view, view->last[side], RING_OWN_LAST + side, -1);
    view->last[side] = last < board->points && board->stone[last] == owner ? last : GO_PASS;
    if (view->last[side] != GO_PASS) count_point(view, last, RING_OWN_LAST + side, 1);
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
  if (open == 0 && go_board_eye(board, point, colour)) add_input(&found, RING_EYE, RING_TRUE);
  if (open >= 3 || input_of(&found, RING_THEIRS) > 0) return found;
  bool joins = input_of(&found, RING_OWN + 1) + input_of(&found, RING_OWN + 2) > 0;
  if (joins && go_keeps_liberties(board, point, colour, 3)) return found;
  bool has_two = open == 2 || (joins && go_keeps_liberties(board, point, colour, 2));
  add_input(&found, has_two ? RING_TWO_LIBERTIES : RING_ONE_LIBERTY, RING_TRUE);
  return found;
}

static void unpack(Surroundings surroundings, int8_t *inputs) {
  for (int i = 0; i < RING_INPUTS; i++) inputs[i] = (int8_t)input_of(&surroundings, i);
}

static void list_inputs(const GoPosition *position, int point, int8_t *inputs) {
  View view = {0};
  update_view(&view, position);
  unpack(surroundings_of(&view, position, point), inputs);
}

/* The view must be up to date, and the point empty. */
static inline double logit_at(Evaluator *evaluator, const GoPosition *position, int point) {
  RingsScratch *scratch = evaluator->scratch;
  Surroundings key = surroundings_of(&scratch->view, position, point);
  uint64_t mixed = (key.words[0] + key.words[1] * 0xbf58476d1ce4e5b9U) * 0x9e3779b97f4a7c15U;
  size_t slot = mixed / (UINT64_MAX / REMEMBERED + 1);
  if (memcmp(&scratch->keys[slot], &key, sizeof key) != 0) {
    int8_t inputs[RING_INPUTS];
    unpack(key, inputs);
    scratch->keys[slot] = key;
    scratch->logits[slot] = local_logit(evaluator, inputs);
  }
  return scratch->logits[slot];
}

static void begin(Evaluator *evaluator) {
  RingsScratch *scratch = evaluator->scratch;
  local_begin(evaluator);
  scratch->view.size = 0;
  memset(scratch->keys, 0xff, sizeof scratch->keys); /* no point has such surroundings */
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  (void)error;
  const GoPosition *position = go_position_of(game);
  update_view(&((RingsScratch *)evaluator->scratch)->view, position);
  prediction->count = go_game.moves(game, prediction->moves);
  for (int i = 0; i < prediction->count; i++) {
    Move move = prediction->moves[i];
    prediction->scores[i] = move == GO_PASS ? 0 : logit_at(evaluator, position, move);
  }
  return true;
}

/* Ties go to the highest point. */
static bool choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error) {
  (void)rng, (void)error;
  const GoPosition *position = go_position_of(game);
  const GoBoard *board = &position->board;
  Colour colour = position->status.to_play;
  update_view(&((RingsScratch *)evaluator->scratch)->view, position);
  double best = 0;
  *move = GO_PASS;
  for (int i = 0; i < board->empty_count; i++) {
    Move point = board->empties[i];
    double logit = logit_at(evaluator, position, point);
    if (logit < best || (logit == best && point < *move)) continue;
    if (((const Local *)evaluator->model)->spare_eyes && go_board_eye(board, point, colour))
      continue;
    if (go_position_refusal(position, point, colour)) continue;
    best = logit;
    *move = point;
  }
  return true;
}

const LocalSight rings_sight = {
    .type = {.name = "blueprint",
             .heads = MODEL_SCORES,
             .begin = begin,
             .predict = predict,
             .choose = choose},
    .scratch_bytes = sizeof(RingsScratch),
    .inputs = RING_INPUTS,
    .list_inputs = list_inputs,
};
