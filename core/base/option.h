/* Options: the fields of a struct that users set by name, such as a game's rules, a model's
 * shape or a search's settings. One list of Options gives each field's name, range, default and
 * help, so checking, storing and the bindings need no list of their own. A list ends with an Option
 * that has no name. */
#pragma once

#include <math.h>
#include <stddef.h>

typedef enum {
  OPTION_INTEGER, /* an int */
  OPTION_NUMBER,  /* a double */
  OPTION_FLAG,    /* a bool */
  OPTION_CHOICE,  /* an enum, whose values are named by `choices` */
  OPTION_TEXT,    /* a const char *, which is borrowed; its default is the first of `choices` */
} OptionType;

/* For an option that has no default. Its field is 0 when it is left out. */
#define OPTION_NO_DEFAULT NAN

typedef struct {
  const char *name;
  size_t offset; /* of the field in its struct */
  OptionType type;
  double usual; /* the default */
  double least, most;
  const char *help;
  const char *const *choices; /* ends with NULL */
} Option;

/* Begins an Option that has the name of its field. */
#define OPTION(Struct, field, type_)                                                               \
  .name = #field, .offset = offsetof(Struct, field), .type = type_

/* The same for a field of its member `part`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes a bare name. */
#define OPTION_IN(Struct, part, field, type_)                                                      \
  .name = #field, .offset = offsetof(Struct, part.field), .type = type_
/* NOLINTEND(bugprone-macro-parentheses) */

/* The option's field in the struct at `owner`. A value to be set must be in range. A text can only
 * be set, and to its default, with 0. */
double option_get(const Option *option, const void *owner);
void option_set(const Option *option, void *owner, double value);
