/* Usage: sandbox SECONDS MEGABYTES CODE...
 * Gives each piece of code to one sandbox, and prints its JSON, or "error: " and why, and then a
 * zero. Code that begins with "--cancel" is cancelled after a second. */
#include <golua.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static golua_Engine *engine;

static void cancel(int number) {
  (void)number;
  golua_cancel(engine); /* NOLINT(bugprone-signal-handler,cert-sig30-c): it only sets flags */
}

int main(int count, char **arguments) {
  engine = golua_create_sandboxed();
  if (count < 3 || !engine || signal(SIGALRM, cancel) == SIG_ERR) return EXIT_FAILURE;
  if (!golua_set_limits(engine, strtod(arguments[1], NULL), (int)strtol(arguments[2], NULL, 10)))
    printf("error: %s%c", golua_error(engine), 0);
  for (int i = 3; i < count; i++) {
    if (strstr(arguments[i], "--cancel") == arguments[i]) alarm(1);
    const char *json = golua_eval(engine, arguments[i]);
    printf("%s%s%c", json ? "" : "error: ", json ? json : golua_error(engine), 0);
  }
  golua_destroy(engine);
  return EXIT_SUCCESS;
}
