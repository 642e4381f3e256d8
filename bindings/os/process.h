/* golua.Process, the userdata that owns a child process. */
#pragma once

#include <lua.h>

#include "os/process.h"

/* Pushes a process that has not been started. It is stopped when the userdata is collected. */
Process *push_process(lua_State *L);
