/* A program that uses golua without Lua's headers. It asks a question, cancels a long search from
 * another thread, and then asks again.
 *
 *   cc engine.c $(pkg-config --cflags --libs golua) -o engine
 */
#include <golua.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void ask(golua_Engine *engine, const char *code) {
  const char *json = golua_eval(engine, code);
  printf("%s\n", json ? json : golua_error(engine));
}

static void *cancel_soon(void *engine) {
  nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
  golua_cancel(engine);
  return NULL;
}

int main(void) {
  golua_Engine *engine = golua_create();
  pthread_t canceller;
  if (!engine) return EXIT_FAILURE;
  ask(engine, "pos = golua.game 'go'; pos:play 'E5'; return pos:history()");

  if (pthread_create(&canceller, NULL, cancel_soon, engine) != 0) return EXIT_FAILURE;
  ask(engine, "golua.agent('puct:time=20,stop_early=false'):move(pos)");
  pthread_join(canceller, NULL);

  ask(engine, "{ turn = pos:to_play(), moves = #pos:moves() }");
  golua_destroy(engine);
  return EXIT_SUCCESS;
}
