/* A sandboxed engine: an engine in a jailed fork, and the host's side of the pipes to it.
 *
 * Three walls stand one inside another. A stranger's code sees only the names that
 * golua/host/sandbox.lua allows. golua's own Lua has only the parts of the C module that compute.
 * And the kernel allows the fork only the calls in os/jail.h, and so much memory. The host trusts
 * nothing that the fork sends, and kills it if it does not stop in time. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bindings/host/engine.h"
#include "os/clock.h"
#include "os/jail.h"
#include "os/machine.h"
#include "os/process.h"

enum { USUAL_SECONDS = 10, USUAL_MEGABYTES = 512, LEAST_MEGABYTES = 16, MOST_MEGABYTES = 1 << 20 };
enum { START_SECONDS = 20, GRACE_SECONDS = 1 };

struct Sandbox {
  double seconds;
  int megabytes;
  Buffer answer; /* the latest text from the fork */
  Buffer result; /* the latest that was not empty, which outlasts golua_set_game */
  Process process;
};

/* Each of these is followed by `length` bytes. */
typedef struct {
  char function[16];
  size_t length;
} Request;

typedef struct {
  int32_t kind;  /* of the error whose message follows, or ERROR_NONE */
  int32_t spent; /* the fork can take no further request */
  size_t length;
} Reply;

static size_t bytes_of(const Sandbox *sandbox) { return (size_t)sandbox->megabytes << 20; }

/* ---- In the fork ---- */

static bool reply(ErrorKind kind, bool spent, const char *text) {
  Reply head = {(int32_t)kind, spent, strlen(text)};
  return process_tell(&head, sizeof head) && process_tell(text, head.length) && !spent;
}

/* Globals that keep most of the memory would make every later call fail. */
static bool is_clogged(lua_State *L, size_t limit) {
  lua_gc(L, LUA_GCCOLLECT);
  lua_gc(L, LUA_GCCOLLECT); /* What has a finaliser is freed in two cycles. */
  ptrdiff_t held = (ptrdiff_t)lua_gc(L, LUA_GCCOUNT) * 1024 + control_of(L)->heap.outside;
  return held > (ptrdiff_t)limit / 2;
}

static bool serve_request(golua_Engine *engine, size_t limit) {
  Request request;
  if (!process_hear(&request, sizeof request)) return false;
  char *bytes = malloc(request.length + 1);
  if (!bytes) return reply(ERROR_MEMORY, true, "");
  const char *answer = NULL;
  if (process_hear(bytes, request.length))
    answer = engine_ask(engine, request.function, bytes, request.length);
  free(bytes);
  if (answer) return reply(ERROR_NONE, false, answer);
  ErrorKind kind = engine->failure.kind;
  return reply(kind, kind == ERROR_MEMORY && is_clogged(engine->L, limit), engine->error);
}

/* The fork's copy of the host's engine becomes an ordinary one, with its flags where they were. */
static void serve(void *context) {
  golua_Engine *engine = context;
  size_t limit = bytes_of(engine->sandbox);
  *engine = (golua_Engine){.error = ""};
  bool is_limited = os_mapped_bytes() > 0; /* process_fork needed that to limit the memory */
  if (!is_limited || jail_enter() != 0) {
    reply(ERROR_FAILURE, true, "a sandbox needs Linux with seccomp and /proc, on x86-64 or Arm");
    return;
  }
  bool opened = engine_open(engine, true);
  if (!reply(opened ? ERROR_NONE : ERROR_MEMORY, !opened, "")) return;
  while (serve_request(engine, limit)) continue;
}

/* ---- In the host ---- */

static WaitLimit for_at_most(double seconds) {
  static const atomic_bool never = false;
  return (WaitLimit){os_wall_seconds() + seconds, &never};
}

/* Reads the text of a reply into `answer`. Gives 0 or an errno value. */
static int hear_text(Sandbox *self, const Reply *head) {
  if (head->length > bytes_of(self)) return EPROTO;
  char *text = buffer_recycle(&self->answer, head->length + 1);
  if (!text) return ENOMEM;
  text[head->length] = '\0';
  return process_read(&self->process, text, head->length,
                      for_at_most(self->seconds + GRACE_SECONDS));
}

/* A fork of the host must not speak to its parent's sandbox. */
static bool is_running(const Sandbox *self) {
  return self->process.child > 0 && self->process.owner == getpid();
}

static bool start(golua_Engine *engine) {
  Sandbox *self = engine->sandbox;
  Reply head;
  int failure = process_fork(&self->process, bytes_of(self), serve, engine);
  if (!failure)
    failure = process_read(&self->process, &head, sizeof head, for_at_most(START_SECONDS));
  if (!failure) failure = hear_text(self, &head);
  if (!failure && head.kind == ERROR_NONE) return true;
  process_stop(&self->process);
  if (failure == EPIPE) return engine_fail(engine, "the sandbox's process crashed as it started");
  if (failure) return engine_fail(engine, "the sandbox could not be started (error %d)", failure);
  if (head.kind != ERROR_MEMORY) return engine_fail(engine, "%s", (char *)self->answer.bytes);
  return engine_fail(engine, "the sandbox could not be started in %d MB", self->megabytes);
}

/* `cause` is 0, or why the host stopped waiting. */
static void explain(golua_Engine *engine, int cause, ErrorKind kind, bool lost) {
  const Sandbox *self = engine->sandbox;
  const char *ending = lost ? "; the sandbox starts afresh, without its globals" : "";
  if (cause == ECANCELED)
    engine_fail(engine, "interrupted%s", ending);
  else if (cause == ETIMEDOUT)
    engine_fail(engine, "ran past the time limit of %g seconds%s", self->seconds, ending);
  else if (cause)
    engine_fail(engine, "the sandbox's process crashed%s", ending);
  else if (kind == ERROR_MEMORY)
    engine_fail(engine, "ran past the memory limit of %d MB%s", self->megabytes, ending);
  else
    engine->error = self->answer.bytes;
}

static const char *keep_result(Sandbox *self) {
  Buffer answer = self->answer;
  if (!*(const char *)answer.bytes) return "";
  self->answer = self->result;
  self->result = answer;
  return answer.bytes;
}

const char *sandbox_ask(golua_Engine *engine, const char *function, const char *bytes,
                        size_t length) {
  Sandbox *self = engine->sandbox;
  Process *process = &self->process;
  atomic_store(&engine->interrupt.cancelled, false);
  if (length > bytes_of(self) / 4) {
    engine_fail(engine, "the code is too long; a sandbox takes a quarter of its memory");
    return NULL;
  }
  if (!is_running(self) && !start(engine)) return NULL;

  Request request = {.length = length};
  (void)snprintf(request.function, sizeof request.function, "%s", function);
  WaitLimit limit = {os_wall_seconds() + self->seconds, &engine->interrupt.cancelled};
  int failure =
      process_write(process, (const char *)&request, sizeof request, for_at_most(START_SECONDS));
  if (!failure) failure = process_write(process, bytes, length, for_at_most(START_SECONDS));

  Reply head = {0};
  int cause = failure ? failure : process_read(process, &head, sizeof head, limit);
  failure = cause;
  /* It keeps its globals if it stops when asked. It may be only beginning, so it is asked again. */
  for (int tries = 0; tries < 10 && (failure == ETIMEDOUT || failure == ECANCELED); tries++) {
    jail_set_flag(process->child, &engine->interrupt.cancelled);
    failure = process_read(process, &head, sizeof head, for_at_most(GRACE_SECONDS / 10.0));
  }
  if (!failure) failure = hear_text(self, &head);
  if (failure || head.spent) process_stop(process);
  if (!cause && !failure && head.kind == ERROR_NONE) return keep_result(self);
  explain(engine, cause ? cause : failure, (ErrorKind)head.kind, failure || head.spent);
  return NULL;
}

golua_Engine *golua_create_sandboxed(void) {
  golua_Engine *engine = malloc(sizeof *engine);
  Sandbox *sandbox = calloc(1, sizeof *sandbox);
  if (!engine || !sandbox) {
    free(engine);
    free(sandbox);
    return NULL;
  }
  sandbox->seconds = USUAL_SECONDS;
  sandbox->megabytes = USUAL_MEGABYTES;
  *engine = (golua_Engine){.sandbox = sandbox, .error = ""};
  return engine;
}

bool golua_set_limits(golua_Engine *engine, double seconds, int megabytes) {
  Sandbox *self = engine->sandbox;
  if (!self) return engine_fail(engine, "only a sandbox has limits");
  if (!(seconds > 0)) return engine_fail(engine, "seconds must be above 0, not %g", seconds);
  if (megabytes < LEAST_MEGABYTES || megabytes > MOST_MEGABYTES)
    return engine_fail(engine, "megabytes must be from %d to %d, not %d", LEAST_MEGABYTES,
                       MOST_MEGABYTES, megabytes);
  if (megabytes != self->megabytes) process_stop(&self->process);
  self->seconds = seconds;
  self->megabytes = megabytes;
  return true;
}

void sandbox_destroy(Sandbox *sandbox) {
  if (!sandbox) return;
  process_stop(&sandbox->process);
  buffer_release(&sandbox->answer);
  buffer_release(&sandbox->result);
  free(sandbox);
}
