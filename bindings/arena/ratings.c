/* The ratings of a tournament. */
#include "arena/ratings.h"

#include "bindings/base/check.h"
#include "bindings/base/control.h"
#include "bindings/base/parts.h"

enum { MOST_ENTRANTS = 20000 };

/* ratings(points) gives the lists of ratings and of their variances. */
static int ratings(lua_State *L) {
  int count = check_list(L, 1, 0, MOST_ENTRANTS);
  size_t n = (size_t)count;
  control_charge(L, (double)count * count * (count + 100) / 30);
  double *points = push_scratch(L, n * (n + 2) + ratings_scratch_length(count) + 1, sizeof *points);
  double *found = points + n * n;
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, 1, i + 1);
    int row = lua_gettop(L);
    check_list(L, row, count, count);
    for (int j = 0; j < count; j++) points[(size_t)i * n + (size_t)j] = item_number(L, row, j + 1);
    lua_pop(L, 1);
  }
  ratings_fit(count, points, found, found + n, found + 2 * n);
  for (int list = 0; list < 2; list++) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
      lua_pushnumber(L, *found++);
      lua_rawseti(L, -2, i + 1);
    }
  }
  return 2;
}

void bind_ratings(lua_State *L) {
  lua_pushcfunction(L, ratings);
  lua_setfield(L, -2, "ratings");
}
