/* Two engines on two threads. It prints each answer that is not as it should be. */
#include <golua.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static void expect(golua_Engine *engine, const char *code, int succeeds, const char *wanted) {
  const char *json = golua_eval(engine, code), *answer = json ? json : golua_error(engine);
  if ((json != NULL) != succeeds || !strstr(answer, wanted)) printf("%s gave %s\n", code, answer);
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
  golua_destroy(engine);
  return NULL;
}

int main(void) {
  pthread_t other;
  if (pthread_create(&other, NULL, use_engine, "name = 'a'") != 0) return 1;
  use_engine("name = 'b'");
  return pthread_join(other, NULL);
}
