/* How the core reports failure: a function returns false and fills in its caller's Error. */
#pragma once

#include <stdbool.h>

typedef struct {
  char message[4096];
} Error;

/* Sets the message and returns false, for `return error_set(error, ...)`. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Whether it is for want of memory, which is the fault of no player and no move. */
bool error_is_shortage(const Error *error);

#define ERROR_NO_MEMORY "not enough memory"
#define ERROR_INTERRUPTED "interrupted"
