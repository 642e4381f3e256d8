#include "base/option.h"

#include <stdbool.h>

double option_get(const Option *option, const void *owner) {
  const void *field = (const char *)owner + option->offset;
  switch (option->type) {
  case OPTION_NUMBER: return *(const double *)field;
  case OPTION_FLAG: return *(const bool *)field;
  default: return *(const int *)field;
  }
}

void option_set(const Option *option, void *owner, double value) {
  void *field = (char *)owner + option->offset;
  switch (option->type) {
  case OPTION_NUMBER: *(double *)field = value; break;
  case OPTION_FLAG: *(bool *)field = value != 0; break;
  case OPTION_TEXT: *(const char **)field = option->choices[0]; break;
  default: *(int *)field = (int)value;
  }
}
