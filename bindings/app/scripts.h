/* The Lua library's source, compiled in. embed.sh writes the table from scripts/golua/. */
#pragma once

#include <stddef.h>

typedef struct {
  const char *module, *path; /* "golua.run.driver" and "golua/run/driver.lua" */
  const unsigned char *text;
  size_t length;
} Script;

/* Ends with a null module. */
extern const Script golua_scripts[];
