/* What the machine offers this process. */
#pragma once

#include <stdint.h>

/* The processors this process may run on; at least 1. */
int os_cores(void);

/* Its fair part of them, when so many processes like it share the machine; at least 1. */
int os_cores_among(int processes);

/* The most bytes that this process could hold: the machine's memory and swap, or less if the
 * process or its control group has a limit. */
uint64_t os_memory(void);

/* Bits that differ between calls and between processes, for a seed nobody chose. */
uint64_t os_entropy(void);
