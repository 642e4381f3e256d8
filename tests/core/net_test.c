/* The kernels against each other, and against the method read plainly in floating point. */
#include <math.h>

#include "evolve/operators.h"
#include "net/go_duel.h"
#include "testing.h"

typedef struct {
  int size, hidden;
  double spread;
} Trial;

static Population *random_population(Trial trial, Rng *rng) {
  int points = trial.size * trial.size;
  PopulationShape shape = {points, points, 200, 50, 2, trial.hidden, trial.hidden};
  Population *population = population_init(malloc(population_bytes(&shape)), &shape);
  for (int n = 0; n < shape.neurons; n++) evolve_renew_neuron(population, n, trial.spread, rng);
  for (int b = 0; b < shape.blueprints; b++) evolve_renew_blueprint(population, b, rng);
  return population;
}

/* The rows follow the Network in one allocation. */
static NetStyle compile(const Population *population, int blueprint, const Kernel *kernel) {
  Network *network = malloc(sizeof *network + NETWORK_ALIGNMENT +
                            network_bytes(population, blueprint, kernel->block));
  network_compile(network, network_align(network + 1), population, blueprint, kernel->block);
  return (NetStyle){.network = network, .kernel = kernel};
}

static GoRules thesis_rules(int size) {
  return (GoRules){.size = size, .max_moves = 3 * size * size, .ko = GO_KO_SIMPLE};
}

static void sigmoid_is_close_to_the_real_one(void **state) {
  (void)state;
  for (int32_t sum = -50000; sum <= 50000; sum++) {
    double exact = 1 / (1 + exp(-(double)sum / NETWORK_ONE));
    assert_true(fabs((double)kernel_sigmoid(sum) / NETWORK_ONE - exact) < 0.0005);
    assert_in_range(kernel_sigmoid(sum), 0, NETWORK_ONE);
  }
}

/* One player follows a game incrementally with `kernel`; the other starts afresh, in scalar. */
static void compare_with_scalar(const Kernel *kernel, Trial trial, Rng *rng) {
  Population *population = random_population(trial, rng);
  NetStyle fast = compile(population, 0, kernel), plain = compile(population, 0, &kernel_scalar);
  NetPlayer following, fresh;
  GoPosition position;
  start_game(&position, thesis_rules(trial.size));
  net_go_player_init(&following, fast);
  for (int turn = 0; turn < 150 && !go_position_over(&position); turn++) {
    double outputs[2][GO_MAX_POINTS] = {0};
    net_go_player_init(&fresh, plain);
    net_go_outputs(&following, &position, outputs[0]);
    net_go_outputs(&fresh, &position, outputs[1]);
    assert_memory_equal(outputs[0], outputs[1], sizeof outputs[0]);
    go_game.play(&position.game, random_move(&position, rng));
  }
  go_game.release(&position.game);
  free((void *)fast.network);
  free((void *)plain.network);
  free(population);
}

static void kernels_agree_to_the_bit(void **state) {
  (void)state;
  static const double spreads[] = {0.1, 0.4, 3, 60, 0};
  static const int sizes[] = {9, 2, 9, 5, 9, 19, 25};
  for (int k = 0; kernel_available(k); k++) {
    Rng rng = rng_seeded(1);
    for (int i = 0; i < 35; i++)
      compare_with_scalar(kernel_available(k), (Trial){sizes[i % 7], 1 + 5 * i, spreads[i % 5]},
                          &rng);
    compare_with_scalar(kernel_available(k), (Trial){3, NET_MAX_HIDDEN, 60}, &rng);
  }
}

/* Zela 2013, chapter 5, with no regard for speed. */
static void plain_outputs(const Population *population, const GoPosition *position,
                          double *outputs) {
  int points = position->board.points;
  Colour me = position->status.to_play;
  for (int i = 0; i < population->sizes[0]; i++) {
    const uint16_t *labels = neuron_labels(population, population->references[i]);
    const float *weights = neuron_weights(population, population->references[i]);
    double sum = 0;
    for (int k = 0; k < population->shape.links; k++) {
      if (labels[k] >= points || position->board.stone[labels[k]] == GO_EMPTY) continue;
      Colour stone = position->board.stone[labels[k]];
      sum += weights[k] * (stone == me ? 1.0 : -1.0) *
             (position->status.last[stone] == labels[k] ? 10 : 1);
    }
    for (int k = 0; k < population->shape.links; k++)
      if (labels[k] >= points) outputs[labels[k] - points] += weights[k] / (1 + exp(-sum));
  }
}

static int plain_move(const GoPosition *position, const double *outputs) {
  int best = GO_PASS;
  for (int point = 0; point < position->board.points; point++)
    if (outputs[point] > 0 && outputs[point] >= outputs[best] &&
        !go_position_refusal(position, point, position->status.to_play))
      best = point;
  return best;
}

static void moves_match_floating_point_but_for_near_ties(void **state) {
  (void)state;
  Rng rng = rng_seeded(2);
  int moves = 0, different = 0;
  for (int game = 0; game < 240; game++) {
    Trial trial = {9, 24 + game % 77, game % 3 == 0 ? 0.1 : game % 3 == 1 ? 0.4 : 3};
    Population *population = random_population(trial, &rng);
    NetPlayer player;
    GoPosition position;
    Error error;
    net_go_player_init(&player, compile(population, 0, kernel_available(0)));
    for (start_game(&position, thesis_rules(9)); !go_position_over(&position); moves++) {
      double outputs[GO_SLOTS] = {0}; /* a pass is worth 0 */
      Move move = 0;
      plain_outputs(population, &position, outputs);
      player.player.decide(&player.player, &position.game, &move, &error);
      int wanted = plain_move(&position, outputs);
      different += move != wanted;
      assert_true(outputs[wanted] - outputs[move] < 0.005 * trial.spread);
      assert_null(go_game.play(&position.game, move));
    }
    go_game.release(&position.game);
    free((void *)player.style.network);
    free(population);
  }
  print_message("%d of %d moves differ\n", different, moves);
  assert_true(moves > 10000 && different < moves / 500);
}

/* Every neuron is saturated on, and gives one point the largest weight there is. */
static void sums_never_wrap(void **state) {
  (void)state;
  Rng rng = rng_seeded(3);
  Population *population = random_population((Trial){2, NET_MAX_HIDDEN, 0}, &rng);
  for (int i = 0; i < 200 * 50; i++) {
    population->labels[i] = i % 2 ? 0 : 4 + 3;
    population->weights[i] = population_weight(1e300);
  }
  GoPosition position;
  start_game(&position, thesis_rules(2));
  go_position_play(&position, 0, BLACK);
  go_position_set_turn(&position, BLACK);
  for (int k = 0; kernel_available(k); k++) {
    NetPlayer player;
    double outputs[GO_MAX_POINTS];
    net_go_player_init(&player, compile(population, 0, kernel_available(k)));
    net_go_outputs(&player, &position, outputs);
    assert_true(fabs(outputs[3] / (NET_MAX_HIDDEN * NETWORK_WEIGHT_LIMIT) - 1) < 0.01);
    free((void *)player.style.network);
  }
  go_game.release(&position.game);
  free(population);
}

static void duel_matches_two_players(void **state) {
  (void)state;
  Rng rng = rng_seeded(4);
  for (int game = 0; game < 300; game++) {
    int size = game % 4 ? 9 : 2 + game % 13;
    Population *population = random_population((Trial){size, 10 + game % 90, 0.3}, &rng);
    NetStyle styles[2];
    NetPlayer players[2];
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
      styles[colour] = compile(population, colour, kernel_available(0));
      styles[colour].spare_eyes = rng_below(&rng, 2);
      net_go_player_init(&players[colour], styles[colour]);
    }
    GoRules rules = thesis_rules(size);
    rules.scoring = game % 5 ? GO_AREA : GO_TERRITORY;
    GoPosition position;
    start_game(&position, rules);
    for (int i = game % 3 * 25; i > 0 && !go_position_over(&position); i--)
      go_game.play(&position.game, random_move(&position, &rng));

    Move moves[3 * GO_MAX_POINTS], move = 0;
    double points[2][2];
    Error error;
    int count = net_go_duel(&position, styles, moves, points[0]);
    for (int i = 0; i < count; i++) {
      Player *player = &players[position.status.to_play].player;
      player->decide(player, &position.game, &move, &error);
      assert_int_equal(move, moves[i]);
      assert_null(go_game.play(&position.game, move));
    }
    assert_true(go_position_over(&position));
    go_game.score(&position.game, points[1]);
    assert_memory_equal(points[0], points[1], sizeof points[0]);
    go_game.release(&position.game);
    free((void *)styles[BLACK].network);
    free((void *)styles[WHITE].network);
    free(population);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sigmoid_is_close_to_the_real_one),
      cmocka_unit_test(kernels_agree_to_the_bit),
      cmocka_unit_test(moves_match_floating_point_but_for_near_ties),
      cmocka_unit_test(sums_never_wrap),
      cmocka_unit_test(duel_matches_two_players),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
