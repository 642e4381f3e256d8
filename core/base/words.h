/* Letters in the names of moves. The C library's functions would depend on the host's locale. */
#pragma once

#include <stdbool.h>

/* A board's columns, as in GTP: there is no I. */
#define WORDS_COLUMNS "ABCDEFGHJKLMNOPQRSTUVWXYZ"

static inline char words_capital(char letter) {
  return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

/* Like strcmp, but letter case does not count. */
static inline int words_compare(const char *a, const char *b) {
  for (; *a && words_capital(*a) == words_capital(*b); a++) b++;
  return (unsigned char)words_capital(*a) - (unsigned char)words_capital(*b);
}

static inline bool words_equal(const char *a, const char *b) { return words_compare(a, b) == 0; }
