/* ASCII text for the names of moves: comparison without case, and vertices such as "E5". The C
 * library's functions are not used, because they depend on the host's locale. */
#pragma once

#include <stdbool.h>
#include <string.h>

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

/* The column that a letter names, or -1 if it is not among the first `width`. */
static inline int words_column(char letter, int width) {
  static const char columns[] = WORDS_COLUMNS;
  const char *found = memchr(columns, words_capital(letter), (size_t)width);
  return found ? (int)(found - columns) : -1;
}

/* Reads a vertex such as "E5" from the start of `*text`, and advances `*text` past it. Returns the
 * point's index, counted from A1 along the rows, or -1 if it is not on a board of this size. */
static inline int words_read_vertex(const char **text, int width, int height) {
  int column = words_column(**text, width), row = 0;
  if (column < 0) return -1;
  for (++*text; **text >= '0' && **text <= '9' && row <= height; ++*text)
    row = 10 * row + **text - '0';
  return row < 1 || row > height ? -1 : (row - 1) * width + column;
}

/* The same for a text that must hold nothing else. */
static inline int words_parse_vertex(const char *text, int width, int height) {
  int place = words_read_vertex(&text, width, height);
  return *text ? -1 : place;
}

/* The next two functions write a vertex, and a diagram's row of column letters. They write no
 * terminator, and return the end of what they wrote. */
static inline char *words_write_vertex(char *out, int place, int width) {
  int row = place / width + 1;
  *out++ = WORDS_COLUMNS[place % width];
  if (row >= 10) *out++ = (char)('0' + row / 10);
  *out++ = (char)('0' + row % 10);
  return out;
}

static inline char *words_write_columns(char *out, int width) {
  *out++ = ' ';
  *out++ = ' ';
  for (int x = 0; x < width; x++) {
    *out++ = ' ';
    *out++ = WORDS_COLUMNS[x];
  }
  return out;
}
