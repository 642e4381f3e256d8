/* The games, batches, agents and callbacks of golua.h, with arrays of just the stated sizes. It
 * prints each check that fails, and then fails. */
#include <golua.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int mistakes;
static golua_Engine *engine;

static void check(bool holds, const char *what, int line) {
  if (holds) return;
  printf("arrays.c:%d: %s (%s)\n", line, what, golua_error(engine));
  mistakes++;
}

#define CHECK(holds) check(holds, #holds, __LINE__)
#define REFUSED(call, why) CHECK(!(call) && strstr(golua_error(engine), why))

static bool gives(golua_Engine *asked, const char *code, const char *wanted) {
  const char *json = golua_eval(asked, code);
  return json && strstr(json, wanted);
}

static int64_t last_legal(const golua_Game *game) {
  int actions = golua_game_shape(game).actions, action = actions - 1;
  bool *legal = malloc((size_t)actions);
  golua_game_legal_mask(game, legal);
  while (action > 0 && !legal[action]) action--;
  free(legal);
  return action;
}

/* An agent plays a batch until some games have ended, beside a single game that copies its first.
 */
static void play_batch(const char *spec) {
  enum { COUNT = 3 };
  golua_Game *start = golua_game_create(engine, spec), *single = golua_game_copy(engine, start);
  golua_Batch *batch = golua_batch_create(start, COUNT);
  golua_Agent *agent = golua_agent_create(engine, "random", 1);
  golua_Shape shape = golua_game_shape(start);
  size_t inputs = (size_t)shape.inputs;
  int8_t *seen = calloc(COUNT, inputs), *own = malloc(inputs), rewards[COUNT] = {0}, colours[COUNT];
  bool *legal = calloc(COUNT, (size_t)shape.actions), done[COUNT] = {false};
  int mover = GOLUA_NOBODY;
  while (!done[0] && mistakes == 0) {
    int64_t actions[COUNT];
    golua_batch_legal_mask(batch, legal);
    golua_batch_to_play(batch, colours);
    CHECK(golua_batch_observation(batch, seen) && golua_game_observation(single, own));
    mover = golua_game_to_play(single);
    CHECK(memcmp(seen, own, inputs) == 0 && colours[0] == mover);
    for (int i = 0; i < COUNT; i++)
      CHECK(golua_agent_act(agent, golua_batch_game(batch, i), &actions[i]) &&
            legal[(int64_t)i * shape.actions + actions[i]]);
    REFUSED(golua_batch_step(batch, (int64_t[]){actions[0], GOLUA_RESIGN, -1}, rewards, done),
            "in game 2");
    CHECK(golua_batch_step(batch, actions, rewards, done) && golua_game_play(single, actions[0]));
  }
  int winner = golua_game_winner(single);
  CHECK(golua_game_over(single) && golua_game_history(golua_batch_game(batch, 0), NULL) == 0);
  CHECK(rewards[0] == (winner == mover) - (winner == !mover));
  REFUSED(golua_batch_create(single, 1), "over");
  REFUSED(golua_batch_game(batch, COUNT), "no game 3");
  free(seen), free(own), free(legal);
  golua_agent_destroy(agent);
  golua_batch_destroy(batch);
  golua_game_destroy(single);
  golua_game_destroy(start);
}

static void use_game(void) {
  golua_Game *game = golua_game_create(engine, "go:size=3");
  golua_Agent *expert = golua_agent_create(engine, "expert", 0);
  int64_t action = 0, history[2];
  double value = 2, priors[10], points[2];
  char name[GOLUA_NAME_BYTES];
  CHECK(golua_game_action(game, "b2", &action) && action == 4 && golua_game_play(game, action));
  REFUSED(golua_game_play(game, 4), "action 4 (B2) is illegal: the point is occupied");
  REFUSED(golua_game_play(game, 65536 + 1), "no action 65537");
  CHECK(golua_game_name(game, 9, name) && strcmp(name, "pass") == 0 && golua_game_play(game, 9));
  CHECK(golua_game_history(game, history) == 2 && history[0] == 4 && history[1] == 9);
  golua_game_score(game, points);
  CHECK(points[0] == 9 && points[1] == 7.5);
  CHECK(golua_agent_evaluate(expert, game, &value, priors) && value <= 1 && priors[4] == 0);
  CHECK(golua_game_undo(game) && golua_game_undo(game));
  REFUSED(golua_game_undo(game), "no move to undo");
  REFUSED(golua_game_create(engine, "goo"), "did you mean 'go'");
  REFUSED(golua_game_create(engine, NULL), "spec");
  REFUSED(golua_agent_create(engine, "nobody", 0), "unknown agent");
  REFUSED(golua_batch_create(game, 0), "not 0");
  REFUSED(golua_set_limits(engine, 1, 100), "only a sandbox");

  golua_Engine *sandbox = golua_create_sandboxed();
  CHECK(golua_game_play(game, 0) && golua_set_game(sandbox, "pos", game));
  const char *moves = golua_eval(sandbox, "pos:history()");
  CHECK(golua_set_game(sandbox, "other", game) && moves && strcmp(moves, "[\"A1\"]") == 0);
  REFUSED(golua_game_action(game, NULL, &action), "NULL");
  CHECK(!golua_game_create(sandbox, "go") && !golua_game_copy(sandbox, game));
  golua_destroy(sandbox);
  golua_agent_destroy(expert);
  golua_game_destroy(game);
}

/* It tries its move first, and calls the engine again to do so in a game in Lua. */
static const char *play_last(golua_Game *game, int64_t *action, void *problem) {
  *action = last_legal(game);
  CHECK(golua_game_play(game, *action));
  REFUSED(golua_eval(engine, "1"), "already running");
  return problem;
}

static const char *sum_rows(const double *matrix, int rows, int columns, double *fitness,
                            void *data) {
  (void)data;
  for (int i = 0; i < rows; i++) {
    fitness[i] = 0;
    for (int j = 0; j < columns; j++) fitness[i] += matrix[i * columns + j];
  }
  return NULL;
}

static void use_callbacks(void) {
  CHECK(golua_set_player(engine, "mine", play_last, NULL));
  CHECK(golua_set_player(engine, "tired", play_last, "too tired"));
  CHECK(gives(engine, "golua.match(mine, mine, { game = 'hex:size=3', games = 4 })",
              "\"forfeits\": 0"));
  CHECK(gives(engine, "golua.match(mine, 'random', { games = 2, isolate = true })",
              "\"forfeits\": 0"));
  CHECK(gives(engine, "golua.match(tired, 'random', { games = 2 })", "too tired"));
  CHECK(golua_set_fitness(engine, "sums", sum_rows, NULL));
  CHECK(gives(engine, "sums { golua.reals { 1, 2 }, golua.reals { 3, 4 } }", "[3, 7]"));
  CHECK(gives(engine, "sums { { 1, -1, 1 }, { 1, false, 1 } }", "[1, null]"));
  REFUSED(golua_eval(engine, "sums { golua.reals(2), golua.reals(3) }"), "2 genes");
}

int main(void) {
  static const char *const specs[] = {"go:size=4", "tictactoe", "clobber",   "kolibrat",
                                      "connect4",  "othello",   "hex:size=3"};
  engine = golua_create();
  for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) play_batch(specs[i]);
  use_game();
  use_callbacks();
  golua_destroy(engine);
  return mistakes > 0;
}
