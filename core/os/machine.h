/* What the machine offers this process. */
#pragma once

#include <stdint.h>

/* The processors this process may run on; at least 1. */
int os_cores(void);

/* Bits that differ between calls and between processes, for a seed nobody chose. */
uint64_t os_entropy(void);
