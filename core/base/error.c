#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(Error *error, ErrorKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  error->kind = kind;
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  return false;
}

bool error_no_memory(Error *error) { return error_set(error, ERROR_MEMORY, "not enough memory"); }

bool error_interrupted(Error *error) { return error_set(error, ERROR_INTERRUPTED, "interrupted"); }
