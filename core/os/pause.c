#include "os/pause.h"

__attribute__((weak)) void os_pause_with(pid_t group) { (void)group; }

__attribute__((weak)) void os_pause_forget(pid_t group) { (void)group; }

__attribute__((weak)) void os_pause_forget_all(void) {}
