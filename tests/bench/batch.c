/* Steps a batch of 9x9 Go in C alone, for steps.py. It takes the counts of games and of steps, and
 * reads that many actions from standard input. It prints the steps a second. */
#include <golua.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/clock.h"

int main(int count, char **arguments) {
  if (count != 3) return EXIT_FAILURE;
  size_t games = strtoul(arguments[1], NULL, 10), steps = strtoul(arguments[2], NULL, 10);
  golua_Engine *engine = golua_create();
  golua_Game *start = golua_game_create(engine, "go");
  golua_Batch *batch = golua_batch_create(start, (int)games);
  golua_Shape shape = golua_game_shape(start);
  int64_t *actions = calloc(games * steps, sizeof *actions);
  int8_t *inputs = calloc(games, (size_t)shape.inputs), *rewards = calloc(games, 1);
  bool *legal = calloc(games, (size_t)shape.actions), *done = calloc(games, 1);
  bool ok = fread(actions, sizeof *actions, games * steps, stdin) == games * steps;

  double began = os_wall_seconds();
  for (size_t step = 0; ok && step < steps; step++) {
    golua_batch_legal_mask(batch, legal);
    ok = golua_batch_observation(batch, inputs) &&
         golua_batch_step(batch, actions + step * games, rewards, done);
  }
  printf("%f\n", (double)(games * steps) / (os_wall_seconds() - began));

  free(actions), free(inputs), free(rewards), free(legal), free(done);
  golua_batch_destroy(batch);
  golua_game_destroy(start);
  golua_destroy(engine);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
