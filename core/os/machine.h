/* The processors, memory and entropy that are available to this process. Any thread may ask. */
#pragma once

#include <stddef.h>

#include <stdint.h>

/* How many processors this process may run on, within its control group's quota; at least 1. */
int os_cores(void);

/* This process's share of the processors, when so many like it run on the machine, and so many of
 * those may run on just the same processors. It is from 1 to os_cores(). */
int os_cores_among(int on_machine, int on_same_cores);

/* Which processors a launcher has bound this thread to. */
typedef struct {
  int key;           /* equal for threads that may run on the same processors; not negative */
  int cores_unbound; /* what os_cores would be without that binding */
} Binding;

Binding os_binding(void);

/* The most bytes that this process could hold: the machine's memory and swap, or less if the
 * process or its control group has a limit. */
uint64_t os_memory(void);

/* Bits that differ between calls and between processes, to use when the user gives no seed. */
uint64_t os_entropy(void);

/* The size of this process's address space; 0 if the system does not tell. */
size_t os_mapped_bytes(void);

/* The process's variables, as NAME=VALUE, up to a NULL. */
char **os_environment(void);
