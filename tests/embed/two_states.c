/* Two states on two threads play the same match, each with an agent file that calls its own host's
 * C function. Prints each one's result, and whether any signal's handling has changed. */
#include <golua.h>
#include <lauxlib.h>
#include <lualib.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>

typedef struct {
  const char *agent;
  long calls;
  char result[256];
} Host;

static int count_call(lua_State *L) {
  ((Host *)lua_touserdata(L, lua_upvalueindex(1)))->calls++;
  return 0;
}

static void *run(void *argument) {
  Host *host = argument;
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  golua_open(L);
  lua_pushlightuserdata(L, host);
  lua_pushcclosure(L, count_call, 1);
  lua_setglobal(L, "count_call");
  luaL_loadstring(
      L, "local golua, stock = require 'golua', { pairs, table.sort }\n"
         "local own = golua.match(..., 'random', { games = 10, threads = 2 })\n"
         "local spread = golua.match('novice', 'classic', { games = 20, threads = 3 })\n"
         "local _, dead = pcall(golua.match, 'gtp:true', 'random')\n"
         "assert(stock[1] == pairs and stock[2] == table.sort and not _G.golua)\n"
         "return ('%d %d %g'):format(own.forfeits, #dead:match 'ready', spread.mean_margin)");
  lua_pushstring(L, host->agent);
  lua_pcall(L, 1, 1, 0);
  (void)snprintf(host->result, sizeof host->result, "%s", lua_tostring(L, -1));
  lua_close(L);
  return NULL;
}

enum { SIGNALS = 32 };

int main(int count, char **arguments) {
  if (count != 2) return 2;
  struct sigaction before[SIGNALS] = {0}, after = {0};
  for (int number = 1; number < SIGNALS; number++) sigaction(number, NULL, &before[number]);

  Host hosts[2] = {{.agent = arguments[1]}, {.agent = arguments[1]}};
  pthread_t threads[2];
  for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, run, &hosts[i]);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < 2; i++) printf("%s %ld\n", hosts[i].result, hosts[i].calls);

  int changed = 0;
  for (int number = 1; number < SIGNALS; number++)
    changed +=
        sigaction(number, NULL, &after) == 0 && after.sa_handler != before[number].sa_handler;
  printf("%d handlers\n", changed);
  return 0;
}
