/* The C locale, for one thread at a time. In any other, Lua and the C library may write 6.5 as 6,5,
 * sort strings in another order, and take other bytes for letters. */
#pragma once

#include <locale.h>
#include <stdbool.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

/* Puts this thread in the C locale, and returns what c_locale_leave needs. */
static inline locale_t c_locale_enter(void) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  return plain ? uselocale(plain) : (locale_t)0;
}

static inline void c_locale_leave(locale_t previous) {
  if (previous) freelocale(uselocale(previous));
}

/* Whether this thread is known to be between those two. */
static inline bool c_locale_entered(void) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  bool entered = plain == uselocale((locale_t)0);
  if (plain) freelocale(plain);
  return entered;
}
