/* An engine in a host that takes its locale from the environment. It evaluates its argument, and
 * prints a half before that, at each generation, and after the result. */
#include <golua.h>
#include <locale.h>
#include <stdio.h>

static void print_a_half(const char *json, void *data) {
  (void)json, (void)data;
  (void)fprintf(stderr, "%.1f\n", 0.5);
}

int main(int count, char **arguments) {
  if (count != 2 || !setlocale(LC_ALL, "")) return 2;
  golua_Engine *engine = golua_create();
  golua_on_progress(engine, print_a_half, NULL);
  print_a_half(NULL, NULL);
  const char *json = golua_eval(engine, arguments[1]);
  puts(json ? json : golua_error(engine));
  golua_destroy(engine);
  print_a_half(NULL, NULL);
  return json == NULL;
}
