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

/* Returns the seconds from cancelling to the end. */
static double expect_cancelled(golua_Engine *engine, const char *code) {
  Canceller canceller = {.engine = engine};
  pthread_t thread;
  if (pthread_create(&thread, NULL, cancel_soon, &canceller) != 0) return 0;
  expect(engine, code, 0, "interrupt");
  double ended = now();
  canceller.stopped = 1;
  pthread_join(thread, NULL);
  return ended - canceller.first;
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
    double seconds = expect_cancelled(engine, searches[i]);
    if (timed) printf("%5.1f ms  %s\n", 1000 * seconds, searches[i]);
    expect(engine, "golua.match('mcts:playouts=5', 'random', { game = 'tictactoe', games = 2 })", 1,
           "\"games\": 2");
  }
}

static void cancel_at_two(const char *json, void *engine) {
  if (strstr(json, "{\"generation\": 2,") == json) golua_cancel(engine);
}

/* None of these may end the host, change it, or leave the engine unusable. */
static void try_accidents(void) {
  golua_Engine *engine = golua_create();
  expect(engine, "os.exit(3)", 0, "os.exit would end");
  expect(engine, "require('os').exit(true, true)", 0, "os.exit would end");
  expect(engine, "pcall(os.exit)", 1, "false");
  expect(engine, "kept = setmetatable({}, { __gc = function() os.exit(3) end })", 1, "null");
  expect(engine, "golua.match(function() os.exit(3) end, 'random', { games = 1 }).forfeits", 1,
         "1");
  expect(engine,
         "io.open('quits.lua', 'w'):write "
         "'return { move = function() package.loaded.os.exit(3) end }':close() "
         "return golua.match('quits.lua', 'random', { games = 8, threads = 2 }).forfeits",
         1, "8");
  expect(engine, "os.setlocale ''", 0, "C locale");
  expect(engine, "(select(2, io.popen('exec <&-', 'w'):write(('x'):rep(1 << 20))))", 1, "pipe");
  expect(engine, "local function f() return 1 + f() end return f()", 0, "stack overflow");
  expect(engine, "coroutine.yield()", 0, "yield");
  expect(engine, "package, warn, os, load = 1, 2, 3, 4", 1, "null");
  expect(engine, "golua.match('novice', 'random', { games = 2, threads = 2 }).games", 1, "2");
  golua_destroy(engine);
}

static void cancel_loops(golua_Engine *engine) {
  expect(engine, "function spin() while true do end end", 1, "null");
  expect(engine, "later = coroutine.wrap(function() coroutine.yield() spin() end) later()", 1, "");
  static const char *const loops[] = {"later()", "xpcall(spin, spin)"};
  for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) expect_cancelled(engine, loops[i]);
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
  cancel_loops(engine);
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
  try_accidents();
  pthread_t other;
  if (pthread_create(&other, NULL, use_engine, "name = 'a'") != 0) return 1;
  use_engine("name = 'b'");
  return pthread_join(other, NULL) != 0 || mistakes > 0;
}
