/* Two engines on two threads. It prints each answer that is not as it should be, and then fails.
 * Given an argument, it instead times the cancelling of long searches. */
#include <golua.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static atomic_int mistakes;

static void expect(golua_Engine *engine, const char *code, int succeeds, const char *wanted) {
  const char *json = golua_eval(engine, code), *answer = json ? json : golua_error(engine);
  if ((json != NULL) == succeeds && strstr(answer, wanted)) return;
  printf("%s gave %s\n", code, answer);
  mistakes++;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

typedef struct {
  golua_Engine *engine;
  atomic_bool stopped;
  double first; /* when it first cancelled */
} Canceller;

/* It goes on cancelling, in case the first time was before the search began. */
static void *cancel_soon(void *argument) {
  Canceller *self = argument;
  do {
    nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    if (self->first == 0) self->first = now();
    if (!self->stopped) golua_cancel(self->engine);
  } while (!self->stopped);
  return NULL;
}

static void cancel_searches(golua_Engine *engine, int timed) {
  static const char *const searches[] = {
      "golua.agent('mcts:time=20'):move(golua.game 'go', golua.rng(1))",
      "golua.agent('alphabeta:time=20'):move(golua.game 'othello', golua.rng(1))",
      "golua.agent('puct:model=expert,time=20,threads=2'):move(golua.game 'go', golua.rng(1))",
      "golua.agent('mcts:time=20'):move(golua.game 'hex', golua.rng(1))",
      "golua.match('mcts:time=20', 'random', { games = 2, threads = 2 })",
  };
  for (size_t i = 0; i < sizeof searches / sizeof *searches; i++) {
    Canceller canceller = {.engine = engine};
    pthread_t thread;
    if (pthread_create(&thread, NULL, cancel_soon, &canceller) != 0) return;
    expect(engine, searches[i], 0, "interrupt");
    double ended = now();
    canceller.stopped = 1;
    pthread_join(thread, NULL);
    if (timed) printf("%5.1f ms  %s\n", 1000 * (ended - canceller.first), searches[i]);
    expect(engine, "golua.match('mcts:playouts=5', 'random', { game = 'tictactoe', games = 2 })", 1,
           "\"games\": 2");
  }
}

static void cancel_at_two(const char *json, void *engine) {
  if (strstr(json, "{\"generation\": 2,") == json) golua_cancel(engine);
}

static void *use_engine(void *name) {
  golua_Engine *engine = golua_create();
  expect(engine, name, 1, "null");
  expect(engine, "1 +", 0, "code:1:");
  expect(engine, "local t = {} t.t = t return t", 0, "holds itself");
  expect(engine, "error {}", 0, "table");
  expect(engine, "golua.match('novice', 'random', { games = 4 })", 1, "\"games\": 4");
  expect(engine, "golua.agent 'novice'", 1, "\"novice\"");
  expect(engine,
         "golua.match(function() while true do end end, 'random', "
         "{ games = 1, instruction_limit = 1000 }).forfeits == 1",
         1, "true");
  golua_on_progress(engine, cancel_at_two, engine);
  expect(engine, "job = golua.experiment { start = function() end, step = function() end }", 1, "");
  expect(engine, "golua.run(job, { out = name, generations = 9 }) while true do end", 0,
         "interrupt");
  golua_on_progress(engine, NULL, NULL);
  expect(engine, "golua.run(job, { resume = name }).generation", 1, "9");
  cancel_searches(engine, 0);
  golua_destroy(engine);
  return NULL;
}

int main(int count, char **arguments) {
  (void)arguments;
  if (count > 1) {
    golua_Engine *engine = golua_create();
    cancel_searches(engine, 1);
    golua_destroy(engine);
    return mistakes > 0;
  }
  pthread_t other;
  if (pthread_create(&other, NULL, use_engine, "name = 'a'") != 0) return 1;
  use_engine("name = 'b'");
  return pthread_join(other, NULL) != 0 || mistakes > 0;
}
