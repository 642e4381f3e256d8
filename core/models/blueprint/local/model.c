#include "models/blueprint/local/model.h"

#include <math.h>

#include "games/go/game.h"
#include "models/blueprint/local/linear.h"
#include "models/blueprint/local/sight.h"

void local_begin(Evaluator *evaluator) {
  const Local *local = (const Local *)evaluator->model;
  BlueprintScratch *scratch = evaluator->scratch;
  if (local->rows > 0) return;
  memset(scratch->inputs, 0, (size_t)local->inputs);
  accumulator_reset(&scratch->accumulator, &local->network);
}

static double linear_logit(const Local *local, const double *inputs) {
  double logit = 0;
  for (int row = 0; row < local->rows; row++) {
    const float *weights = local_row(local, row);
    double sum = weights[local->inputs];
    for (int i = 0; i < local->inputs; i++) sum += weights[i] * inputs[i];
    logit += linear_output(row, sum);
  }
  return logit;
}

double local_logit(Evaluator *evaluator, const int8_t *inputs) {
  const Local *local = (const Local *)evaluator->model;
  if (local->rows > 0) {
    double reals[NET_MAX_INPUTS];
    for (int i = 0; i < local->inputs; i++) reals[i] = inputs[i];
    return linear_logit(local, reals);
  }
  BlueprintScratch *scratch = evaluator->scratch;
  for (int i = 0; i < local->inputs; i++) blueprint_set_input(scratch, i, inputs[i]);
  static const uint16_t only_output[KERNEL_GROUP] = {0};
  int32_t logits[KERNEL_GROUP];
  const Kernel *kernel = blueprint_kernel(local->simd);
  return logit_value(&local->network,
                     kernel->evaluate(&scratch->accumulator, only_output, 1, logits));
}

/* The kernels take only small whole numbers, so this does their work for any. */
double local_given_logit(const Model *model, const double *inputs) {
  const Local *local = (const Local *)model;
  if (local->rows > 0) return linear_logit(local, inputs);
  const Network *network = &local->network;
  int32_t logit = 0;
  for (int h = 0; h < network->width; h++) {
    double sum = 0;
    for (int i = 0; i < local->inputs; i++)
      sum += network->input_rows[i * network->width + h] * inputs[i];
    sum = fmax(-INT16_MAX, fmin(INT16_MAX, sum * network->input_step));
    logit += network->output_rows[h] * kernel_sigmoid((int32_t)sum);
  }
  return logit_value(network, logit);
}

/* The network values the position after each move, as any model with only a value does. */
static bool value_result(Evaluator *evaluator, const Game *game, Prediction *prediction,
                         Error *error) {
  int8_t inputs[GAME_MAX_INPUTS];
  if (!game->type->inputs(game, inputs, error)) return false;
  prediction->value = local_logit(evaluator, inputs);
  return true;
}

static const LocalSight result_sight = {.type = {.name = "blueprint",
                                                 .heads = MODEL_VALUE,
                                                 .begin = local_begin,
                                                 .predict = value_result},
                                        .scratch_bytes = sizeof(BlueprintScratch)};

/* It fits no game, so only local_given_logit asks it anything. */
static const LocalSight file_sight = {.type = {.name = "blueprint"}};

static const LocalSight *const SIGHTS[] = {[SEES_BOARD] = &result_sight,
                                           [SEES_RINGS] = &rings_sight,
                                           [SEES_FEATURES] = &features_sight,
                                           [SEES_RESULT] = &result_sight,
                                           [SEES_FILE] = &file_sight};

int local_input_count(Sight sees) { return SIGHTS[sees]->inputs; }

void local_list_inputs(Sight sees, const GoPosition *position, int point, int8_t *inputs) {
  SIGHTS[sees]->list_inputs(position, point, inputs);
}

int local_given_count(const Model *model) {
  return model->type == &file_sight.type ? ((const Local *)model)->inputs : 0;
}

bool local_check_shape(const PopulationShape *shape, Error *error) {
  int inputs = local_input_count(shape->sees);
  bool sound = (inputs == 0 || shape->inputs == inputs) &&
               shape->outputs <= (shape->linear ? LINEAR_MAX_ROWS : 1);
  if (shape->sees == SEES_BOARD ? !shape->linear : sound) return true;
  return error_set(error, ERROR_FAILURE, "%d inputs and %d outputs do not suit such neurons",
                   shape->inputs, shape->outputs);
}

bool local_fits(Sight sees, int inputs, const Game *game, Error *error) {
  if (sees == SEES_FILE)
    return error_set(error, ERROR_FAILURE, "this network's inputs come from a Lua file");
  if (sees != SEES_RESULT)
    return go_position_of(game) ||
           error_set(error, ERROR_FAILURE, "a network that sees Go's points plays only Go");
  GameInfo info = game->type->info(game);
  return info.inputs == inputs ||
         error_set(error, ERROR_FAILURE, "a network with %d inputs cannot play %s, which has %d",
                   inputs, info.name, info.inputs);
}

static size_t matrix_bytes(const PopulationShape *shape) {
  return model_round_up(linear_cells(shape) * sizeof(float));
}

size_t local_bytes(const Family *family, int member) {
  const Population *population = ((const BlueprintFamily *)family)->population;
  const PopulationShape *shape = &population->shape;
  size_t bytes = model_round_up(sizeof(Local));
  if (!shape->linear)
    return bytes + network_bytes(population, member, blueprint_kernel(family->design->simd)->block);
  return bytes + matrix_bytes(shape) + (size_t)shape->outputs * SIGHTS[shape->sees]->table_bytes;
}

bool local_compile(const Family *family, int member, Model *model, Buffer *scratch) {
  const BlueprintFamily *own = (const BlueprintFamily *)family;
  const Population *population = own->population;
  const PopulationShape *shape = &population->shape;
  const LocalSight *sight = SIGHTS[shape->sees];
  Local *local = (Local *)model;
  *local = (Local){.model = {&sight->type, sight->scratch_bytes},
                   .simd = family->design->simd,
                   .inputs = shape->inputs,
                   .spare_eyes = own->design.spare_eyes};
  char *memory = model_align(local + 1);
  if (!shape->linear)
    return network_compile(&local->network, memory, population, member,
                           blueprint_kernel(local->simd)->block, scratch);

  local->rows = shape->outputs;
  local->matrix = memset(memory, 0, matrix_bytes(shape));
  local->tables = memory + matrix_bytes(shape);
  int size = population->sizes[member];
  for (int i = 0; i < size; i++)
    linear_add_neuron(local->matrix, population, blueprint_references(population, member)[i],
                      1 / (float)size);
  linear_limit(local->matrix, shape);
  if (sight->tabulate) sight->tabulate(local);
  return true;
}
