#include <string.h>

#include "evolve/genome.h"
#include "games/go/playout.h"
#include "games/go/tactics.h"
#include "models/shared/choices.h"
#include "models/shared/network.h"
#include "tests/core/models/compiled.h"
#include "tests/core/models/go_positions.h"

static GoView view_of(const GoPosition *position) {
  return (GoView){
      &position->board, position->status.to_play, position->status.last, 7, SENSE_ALL, false};
}

static const Candidate *find(const GoFeatures *extracted, int point) {
  for (int i = 0; i < extracted->count; i++)
    if (extracted->candidates[i].point == point) return &extracted->candidates[i];
  return NULL;
}

static void check_against_board(const GoPosition *position, void *context) {
  (void)context;
  static const int classes[7] = {4, 1, 2, 3, 0, 5, 6};
  const GoBoard *board = &position->board;
  GoView view = view_of(position);
  GoFeatures extracted;
  go_extract_features(&view, &extracted);
  int liberties[2][GO_MAX_POINTS], captures[GO_MAX_POINTS];
  go_liberties_after(board, view.colour, liberties[0]);
  go_liberties_after(board, opponent_of(view.colour), liberties[1]);
  go_captures(board, view.colour, captures);
  for (int point = 0; point < board->points; point++) {
    const Candidate *candidate = find(&extracted, point);
    assert_int_equal(candidate != NULL,
                     board->stone[point] == GO_EMPTY && go_playable(board, point, view.colour));
    if (!candidate) continue;
    for (int side = 0; side < 2; side++) {
      int feature = extracted.values[FEATURE_LIBERTIES + side][candidate->slot],
          count = liberties[side][point];
      assert_int_equal(feature == 7 ? 2 : feature,
                       classes[count < 6 ? count : 6]); /* 7 is two, in a ladder */
    }
    assert_int_equal(extracted.values[FEATURE_CAPTURE][candidate->slot] > 0, captures[point] > 0);
    for (int feature = 0; feature < MOVE_FEATURES; feature++)
      assert_true(extracted.values[feature][candidate->slot] < go_feature_value_counts[feature]);
  }
}

static void features_agree_with_the_board(void **state) {
  (void)state;
  for_positions(check_against_board, NULL);
}

static SharedNetwork *random_network(SharedShape shape, double spread) {
  int count = shared_gene_count(&shape);
  Genome *genome = calloc(1, genome_bytes(count));
  SharedNetwork *network = aligned_alloc(_Alignof(SharedNetwork), sizeof *network);
  if (!genome || !network) abort();
  genome->count = count;
  genome_randomise(genome, spread, &(Rng){(uint64_t)count});
  shared_compile(network, &shape, genome->genes);
  free(genome);
  return network;
}

typedef struct {
  SharedNetwork *network;
  SharedKernel *kernel;
} Comparison;

static void check_kernel(const GoPosition *position, void *context) {
  const Comparison *comparison = context;
  GoView view = view_of(position);
  GoFeatures extracted;
  int32_t expected[GO_MAX_POINTS], logits[GO_MAX_POINTS];
  go_extract_features(&view, &extracted);
  shared_kernel_scalar(comparison->network, &extracted, expected);
  comparison->kernel(comparison->network, &extracted, logits);
  assert_memory_equal(logits, expected, (size_t)extracted.count * sizeof *logits);
}

static void kernels_agree_even_when_weights_saturate(void **state) {
  SharedKernel *kernel = shared_kernel_for(kernel_under_test(state));
  assert_true(kernel != shared_kernel_scalar);
  const SharedShape shapes[] = {
      {0, 0, SENSE_ALL}, {0, 31, SENSE_ALL}, {8, 8, SENSE_ALL}, {16, 15, SENSE_ALL}};
  for (int i = 0; i < 4; i++) {
    Comparison comparison = {random_network(shapes[i], i % 2 ? 100 : 0.5), kernel};
    for_positions(check_kernel, &comparison);
    free(comparison.network);
  }
}

static int turned(int point, int size, int way) {
  if (point == GO_NOWHERE) return point;
  int x = way & 1 ? size - 1 - point % size : point % size;
  int y = way & 2 ? size - 1 - point / size : point / size;
  return way & 4 ? x * size + y : y * size + x;
}

/* The other colour sees the turned board with its colours swapped, through the largest planes. */
static void check_symmetry(const GoPosition *position, void *network) {
  const GoBoard *board = &position->board;
  GoView view = view_of(position);
  GoFeatures extracted, image;
  int32_t scores[GO_MAX_POINTS], image_scores[GO_MAX_POINTS];
  go_extract_features(&view, &extracted);
  shared_kernel_scalar(network, &extracted, scores);

  int way = 1 + go_position_move_count(position) % 7, size = board->size;
  GoBoard other;
  go_board_init(&other, size);
  for (int point = 0; point < board->points; point++)
    if (board->stone[point] != GO_EMPTY)
      go_board_put(&other, turned(point, size, way), opponent_of(board->stone[point]));
  other.ko = turned(board->ko, size, way);
  Move last[2] = {(Move)turned(view.last[WHITE], size, way),
                  (Move)turned(view.last[BLACK], size, way)};
  go_features_large.extract(
      &(GoView){&other, opponent_of(view.colour), last, -view.komi, SENSE_ALL, false}, &image);
  shared_kernel_scalar(network, &image, image_scores);
  assert_int_equal(image.count, extracted.count);
  for (int i = 0; i < extracted.count; i++) {
    const Candidate *twin = find(&image, turned(extracted.candidates[i].point, size, way));
    assert_non_null(twin);
    for (int feature = 0; feature < MOVE_FEATURES; feature++)
      assert_int_equal(image.values[feature][twin->slot],
                       extracted.values[feature][extracted.candidates[i].slot]);
    assert_int_equal(twin->optional, extracted.candidates[i].optional);
    assert_int_equal(image_scores[twin - image.candidates], scores[i]);
  }
}

static void scores_turn_with_the_board(void **state) {
  (void)state;
  SharedNetwork *network = random_network((SharedShape){16, 8, SENSE_ALL}, 0.5);
  for_positions(check_symmetry, network);
  free(network);
}

/* A feature about the point marked *, for X, on a 7x7 board. */
static int feature_in(const char *diagram, int feature, unsigned senses) {
  GoBoard board;
  go_board_init(&board, 7);
  int point = 0, marked = 0;
  for (; *diagram; diagram++) {
    if (*diagram == '*') marked = point;
    if (strchr("XO", *diagram)) go_board_put(&board, point, *diagram == 'X' ? BLACK : WHITE);
    point += *diagram != ' ';
  }
  GoFeatures extracted;
  go_extract_features(&(GoView){&board, BLACK, (Move[]){GO_PASS, GO_PASS}, 0, senses, false},
                      &extracted);
  const Candidate *candidate = find(&extracted, marked);
  return candidate ? extracted.values[feature][candidate->slot] : -1;
}

static void ladders_are_read(void **state) {
  (void)state;
  const char *works = "....... ..X.... .XO*... .X..... ....... ....... .......";
  const char *broken = "....... ..X.... .XO*... .X..... ....... ....O.. ....O..";
  assert_int_equal(feature_in(works, FEATURE_ATARI, SENSE_ALL), 5);
  assert_int_equal(feature_in(works, FEATURE_ATARI, SENSE_ALL & ~SENSE_LADDERS), 1);
  assert_int_equal(feature_in(broken, FEATURE_ATARI, SENSE_ALL), 1);

  const char *futile = "....... ..O.... .OXO... .O*.... ....... ....... .......";
  const char *escape = "....... ..O.... .OXO... .O*.... ....... ....X.. ....X..";
  assert_int_equal(feature_in(futile, FEATURE_RESCUE, SENSE_ALL), 1);
  assert_int_equal(feature_in(futile, FEATURE_RISK, SENSE_ALL), 6);
  assert_int_equal(feature_in(escape, FEATURE_RESCUE, SENSE_ALL), 2);
}

static void eyes_and_groups_are_judged(void **state) {
  (void)state;
  const char *three = ".*.XO.. XXXXO.. OOOOO.. ....... ....... ....... .......";
  const char *end = "*..XO.. XXXXO.. OOOOO.. ....... ....... ....... .......";
  const char *two_eyes = ".X.X*.. XXXXO.. OOOOO.. ....... ....... ....... .......";
  assert_int_equal(feature_in(three, FEATURE_EYE_SPACE, SENSE_ALL), 4);
  assert_int_equal(feature_in(end, FEATURE_EYE_SPACE, SENSE_ALL), 3);
  assert_int_equal(feature_in(three, FEATURE_NEW_EYES, SENSE_ALL), 3);
  assert_int_equal(feature_in(three, FEATURE_GROUP_SIZE, SENSE_ALL), 3);
  assert_int_equal(feature_in(two_eyes, FEATURE_SAFETY, SENSE_ALL), 13);
  assert_int_equal(feature_in(two_eyes, FEATURE_SAFETY, SENSE_ALL & ~SENSE_GROUPS), 0);
}

static void moves_are_sampled_from_a_softmax(void **state) {
  (void)state;
  const int32_t logits[4] = {0, 2 * SHARED_LOGIT_ONE, GO_CHOICE_MASKED, -100000};
  int picks[4] = {0};
  Rng rng = rng_seeded(1);
  for (int i = 0; i < 10000; i++) picks[go_choices_sample(logits, 4, 2, SHARED_LOGIT_ONE, &rng)]++;
  assert_in_range(picks[0], 2500, 2950); /* 1 / (1 + e) is 0.269 */
  assert_int_equal(picks[2] + picks[3], 0);
  assert_int_equal(go_choices_sample(logits, 4, 0, SHARED_LOGIT_ONE, &rng), 1);
  assert_int_equal(go_choices_sample(logits, 4, 1e-300, SHARED_LOGIT_ONE, &rng), 1);
  assert_int_equal(go_choices_sample(logits + 2, 1, 1, SHARED_LOGIT_ONE, &rng), -1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(features_agree_with_the_board),
      KERNEL_TESTS(kernels_agree_even_when_weights_saturate),
      cmocka_unit_test(scores_turn_with_the_board),
      cmocka_unit_test(ladders_are_read),
      cmocka_unit_test(eyes_and_groups_are_judged),
      cmocka_unit_test(moves_are_sampled_from_a_softmax),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
