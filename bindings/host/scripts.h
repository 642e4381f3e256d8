/* Files that are compiled in, by embed.sh: the Lua library, the report's page, the experiments, and
 * the reference that `help` reads. */
#pragma once

#include <stddef.h>

typedef struct {
  const char *module, *path; /* "golua.run.driver" and "golua/run/driver.lua" */
  const unsigned char *text;
  size_t length;
} Script;

/* Ends with a null module. */
extern const Script golua_scripts[];
