/* Messages from a fork that runs users' code, to the process that made it.
 *
 * Each brings word of the inputs that the code has read since the one before, and the receiver adds
 * those to its manifests. */
#pragma once

#include "bindings/base/control.h"
#include "os/process.h"

/* Starts a fork of the calling thread, with room for code that keeps to those limits, as
 * process_fork does. L is the state that it will use. */
int fork_start(Process *process, lua_State *L, Limits limits, void (*run)(void *context),
               void *context);

/* In the fork. False if the parent has gone. */
bool fork_tell(lua_State *L, const void *message, size_t length);

/* Receives what fork_tell sent. Gives 0, or an errno value as process_read does; EPROTO for
 * nonsense. It raises no error. */
int fork_hear(lua_State *L, Process *process, void *message, size_t length, double seconds);

WaitLimit fork_wait(lua_State *L, double seconds);
