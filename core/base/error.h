/* How the core reports failure: a function returns false and fills in its caller's Error. Code
 * decides what to do from the kind. The message is only for people. */
#pragma once

#include <stdbool.h>

typedef enum {
  ERROR_NONE,
  ERROR_FAILURE,      /* anything that has no kind of its own */
  ERROR_MISUSE,       /* something was asked for wrongly */
  ERROR_ILLEGAL_MOVE, /* the rules refused a move, and nothing changed */
  ERROR_MEMORY,       /* an allocation failed, which is the fault of no player */
  ERROR_INTERRUPTED,  /* the work was cancelled from outside */
  ERROR_GAME,         /* the code of a user's game failed */
  ERROR_LIMIT,        /* a user's code ran past its time, instructions or memory */
  ERROR_NEEDS_HOST,   /* a user's code on a worker wanted something that only the caller has */
  ERROR_UNREADY,      /* an outside engine never got ready to play, and so has lost no game */
} ErrorKind;

typedef struct {
  ErrorKind kind;
  char message[4096];
} Error;

/* These three fill in the Error and return false, for `return error_set(error, ...)`. */
bool error_set(Error *error, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool error_no_memory(Error *error);
bool error_interrupted(Error *error);
