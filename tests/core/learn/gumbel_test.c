/* Gumbel search, with a model that knows nothing but one favourite move. */
#include "search/gumbel.h"

#include "games/list.h"
#include "tests/core/testing.h"

typedef struct {
  Model model;
  Move favourite;
  double logit;
} Stubborn;

static int predictions;

/* It lists every move of the game, legal or not. */
static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  (void)error;
  const Stubborn *stubborn = (const Stubborn *)evaluator->model;
  predictions++;
  prediction->value = 0;
  prediction->count = game->type->info(game).move_range;
  for (int move = 0; move < prediction->count; move++) {
    prediction->moves[move] = (Move)move;
    prediction->scores[move] = move == stubborn->favourite ? stubborn->logit : 0;
  }
  return true;
}

static const ModelType STUBBORN = {.heads = MODEL_VALUE | MODEL_SCORES | MODEL_LOGITS,
                                   .predict = predict};

/* Tic-tac-toe after these cells have been played. */
static Game *tictactoe(const char *cells) {
  const GameKind *kind = game_kind_named("tictactoe");
  Game *game = malloc(kind->type->bytes);
  if (!game) abort();
  Error error;
  kind->type->init(game);
  assert_true(kind->start(game, kind, &error));
  for (; *cells; cells++) assert_true(game->type->play(game, (Move)(*cells - '0'), &error));
  return game;
}

static void search_by(Gumbel settings, const char *cells, Move favourite, double logit,
                      uint64_t seed, GumbelResult *result) {
  settings.considered = 9;
  settings.value_scale = 20;
  Stubborn model = {{.type = &STUBBORN}, favourite, logit};
  Evaluator evaluator = {.model = &model.model};
  Rng rng = rng_seeded(seed);
  Error error;
  atomic_bool cancelled = false;
  Search given = {tictactoe(cells), &rng, .cancelled = &cancelled, .policy_model = &evaluator,
                  .error = &error};
  uint64_t hash = given.game->type->hash(given.game);
  GumbelTree tree = {0};
  assert_true(gumbel_search(&tree, &given, &settings, result));
  assert_true(given.game->type->hash(given.game) == hash);
  gumbel_release(&tree);
  given.game->type->release(given.game);
  free(given.game);
}

static void search(const char *cells, Move favourite, double logit, int simulations, uint64_t seed,
                   GumbelResult *result) {
  search_by((Gumbel){.simulations = simulations}, cells, favourite, logit, seed, result);
}

static float probability_of(const GumbelResult *result, Move move) {
  for (int i = 0; i < result->count; i++)
    if (result->moves[i] == move) return result->probabilities[i];
  return 0;
}

static void each_side_finds_its_win_and_values_are_blacks(void **state) {
  (void)state;
  GumbelResult result;
  search("0314", 8, 1, 32, 1, &result);
  assert_true(result.move == 2 && probability_of(&result, 2) > 0.99 && result.value > 0.99);
  search("03148", 6, 1, 32, 1, &result);
  assert_true(result.move == 5 && probability_of(&result, 5) > 0.99 && result.value < -0.99);
}

static void an_illegal_moves_logit_changes_nothing(void **state) {
  (void)state;
  GumbelResult plain, tempted;
  search("40", 4, 0, 16, 2, &plain);
  search("40", 4, 1000, 16, 2, &tempted);
  assert_int_equal(tempted.count, 7);
  assert_int_equal(tempted.move, plain.move);
  assert_memory_equal(tempted.probabilities, plain.probabilities, 7 * sizeof(float));
}

/* With one simulation the Gumbel trick is all there is, and it samples the policy. */
static void one_simulation_samples_the_policy(void **state) {
  (void)state;
  int favourites = 0;
  for (uint64_t seed = 0; seed < 2000; seed++) {
    GumbelResult result;
    search("40", 8, log(6), 1, seed, &result);
    assert_true(result.move != 4 && result.move != 0 && result.move < 9);
    favourites += result.move == 8;
  }
  assert_in_range(favourites, 920, 1080);
}

static void looking_ahead_takes_a_win_that_the_policy_overlooks(void **state) {
  (void)state;
  GumbelResult result;
  search("0314", 8, 30, 1, 1, &result);
  assert_int_equal(result.move, 8);
  search_by((Gumbel){.simulations = 1, .look_ahead = true}, "0314", 8, 30, 1, &result);
  assert_true(result.move == 2 && probability_of(&result, 2) == 1 && result.value == 1);
}

/* White must block at 8, and then Black's 3 or 6 makes two threats. */
static void a_proof_makes_a_forced_loss_certain(void **state) {
  (void)state;
  GumbelResult averaged, proved;
  search("410", 8, 0, 300, 1, &averaged);
  search_by((Gumbel){.simulations = 300, .proofs = true}, "410", 8, 0, 1, &proved);
  assert_true(averaged.value < 0.99 && proved.value > 0.999);
}

/* White is lost whatever it plays, but any move other than the block at 8 loses at once. */
static void a_lost_side_holds_out(void **state) {
  (void)state;
  GumbelResult result;
  search_by((Gumbel){.simulations = 3000, .proofs = true}, "410", 3, 0, 1, &result);
  assert_true(result.value > 0.999 && probability_of(&result, 8) > 0.9);
}

/* Black wins at 2, and the model likes 5, which only blocks. So many visits make each of those
 * worth hundreds of logits more than the moves that lose. */
static void a_long_search_overrules_the_policy(void **state) {
  (void)state;
  static const double logits[] = {2, 30, 100};
  for (int i = 0; i < 3; i++) {
    GumbelResult result;
    search("0314", 5, logits[i], 4000, 1, &result);
    assert_true(probability_of(&result, 2) > 0.999);
  }
}

/* A short search finds the win at 2, but values it at fewer logits than the favourite leads by. */
static void a_logit_far_below_the_best_keeps_its_distance(void **state) {
  (void)state;
  GumbelResult result;
  search("0314", 8, 1000, 200, 1, &result);
  assert_true(result.move == 8 && probability_of(&result, 8) > 0.999);
}

static int predictions_for(double doubt, const char *cells, Move favourite, double logit) {
  GumbelResult result;
  predictions = 0;
  search_by((Gumbel){.simulations = 36, .doubt = doubt}, cells, favourite, logit, 1, &result);
  return predictions;
}

/* The first round has one simulation for each move. In the last case it refutes the favourite. */
static void a_search_stops_early_only_when_it_bears_out_the_favourite(void **state) {
  (void)state;
  assert_int_equal(predictions_for(0.1, "", 4, 6), 1 + 9);
  assert_true(predictions_for(0, "", 4, 6) > 30);
  assert_int_equal(predictions_for(0.1, "", 4, 3), predictions_for(0, "", 4, 3));
  assert_int_equal(predictions_for(0.1, "0314", 8, 6), predictions_for(0, "0314", 8, 6));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_side_finds_its_win_and_values_are_blacks),
      cmocka_unit_test(an_illegal_moves_logit_changes_nothing),
      cmocka_unit_test(one_simulation_samples_the_policy),
      cmocka_unit_test(looking_ahead_takes_a_win_that_the_policy_overlooks),
      cmocka_unit_test(a_proof_makes_a_forced_loss_certain),
      cmocka_unit_test(a_lost_side_holds_out),
      cmocka_unit_test(a_long_search_overrules_the_policy),
      cmocka_unit_test(a_logit_far_below_the_best_keeps_its_distance),
      cmocka_unit_test(a_search_stops_early_only_when_it_bears_out_the_favourite),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
