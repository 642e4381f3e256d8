/* The linear model: one weight for each of a game's inputs. A position's value is the weighted sum
 * of its inputs. It is the smallest whole model, and so the one to copy. */
#include "models/model.h"

#include <string.h>

typedef struct {
  Design design;
  int inputs;
} LinearDesign;

typedef struct {
  Model model;
  int inputs;
  double weights[];
} Linear;

static const Option FROM_GAME[] = {
    {OPTION(LinearDesign, inputs, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, GAME_MAX_INPUTS},
    {0},
};

static int parameter_count(const Design *design) { return ((const LinearDesign *)design)->inputs; }

static bool adapt(Design *design, const Game *game, Error *error) {
  GameInfo info = game->type->info(game);
  ((LinearDesign *)design)->inputs = info.inputs;
  if (info.inputs > 0) return true;
  return error_set(error, ERROR_MISUSE,
                   "a linear model cannot play %s, which has no function inputs", info.name);
}

static bool fits(const Design *design, const Game *game, Error *error) {
  GameInfo info = game->type->info(game);
  if (info.inputs == parameter_count(design)) return true;
  return error_set(error, ERROR_FAILURE, "a linear model of %d inputs cannot play %s with %d",
                   parameter_count(design), info.name, info.inputs);
}

static size_t model_bytes(const Design *design) {
  return sizeof(Linear) + (size_t)parameter_count(design) * sizeof(double);
}

static void compile(Model *model, const Design *design, const double *parameters) {
  Linear *linear = (Linear *)model;
  model->scratch_bytes = 0;
  linear->inputs = parameter_count(design);
  memcpy(linear->weights, parameters, (size_t)linear->inputs * sizeof *parameters);
}

static bool find_value(const Linear *linear, const Game *game, int8_t inputs[GAME_MAX_INPUTS],
                       Prediction *prediction, Error *error) {
  if (!game->type->inputs(game, inputs, error)) return false;
  double value = 0;
  for (int i = 0; i < linear->inputs; i++) value += linear->weights[i] * inputs[i];
  prediction->value = value;
  return true;
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  int8_t inputs[GAME_MAX_INPUTS];
  return find_value((const Linear *)evaluator->model, game, inputs, prediction, error);
}

static int tensors(const Design *design, Tensor list[MODEL_MAX_TENSORS]) {
  list[0] = (Tensor){.rows = parameter_count(design), .columns = 1};
  return 1;
}

static bool add_gradient(Evaluator *evaluator, const Game *game, Loss *loss, void *context,
                         float *gradient, Error *error) {
  const Linear *linear = (const Linear *)evaluator->model;
  int8_t inputs[GAME_MAX_INPUTS];
  Prediction prediction, slopes;
  if (!find_value(linear, game, inputs, &prediction, error)) return false;
  loss(context, &prediction, &slopes);
  for (int i = 0; i < linear->inputs; i++) gradient[i] += (float)slopes.value * (float)inputs[i];
  return true;
}

const ModelType linear_model = {
    .name = "linear",
    .about = "one weight for each of the game's inputs; their sum is the position's value",
    .heads = MODEL_VALUE,
    .design_bytes = sizeof(LinearDesign),
    .from_game = FROM_GAME,
    .adapt = adapt,
    .fits = fits,
    .parameter_count = parameter_count,
    .model_bytes = model_bytes,
    .compile = compile,
    .predict = predict,
    .tensors = tensors,
    .add_gradient = add_gradient,
};
