/* The ratings of a tournament. */
#include "arena/ratings.h"

#include "bindings/base/check.h"
#include "bindings/base/control.h"
#include "bindings/base/parts.h"

enum { MOST_ENTRANTS = 20000 };

/* ratings(points, anchor) gives the lists of ratings and of their variances. */
static int ratings(lua_State *L) {
  int count = check_list(L, 1, 0, MOST_ENTRANTS);
  int anchor = lua_isnoneornil(L, 2) ? RATINGS_NO_ANCHOR : check_int(L, 2, 1, count) - 1;
  size_t n = (size_t)count;
  control_charge(L, (double)count * count * (count + 100) / 30);
  double *points = push_scratch(L, n * (n + 2) + ratings_scratch_length(count) + 1, sizeof *points);
  double *found = points + n * n;
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, 1, i + 1);
    read_numbers(L, lua_gettop(L), count, points + (size_t)i * n);
    lua_pop(L, 1);
  }
  ratings_fit(count, points, anchor, found, found + n, found + 2 * n);
  push_numbers(L, found, count);
  push_numbers(L, found + n, count);
  return 2;
}

void bind_ratings(lua_State *L) { set_function(L, "ratings", ratings); }
