/* A multilayer perceptron with one hidden layer, for any game that has inputs:
 *
 *   value = tanh(inputs * W + b) . v + c
 *
 * The parameters are W, with a row for each input, and then b, v and c. Each is kept as a float of
 * at most LIMIT in size. W and b are also rounded to multiples of 2^-24, so that their sums are
 * exact in doubles and have no order. A move's result is therefore valued from the few rows that it
 * changes, and gets the same bits as it would alone.
 */
#include "models/model.h"

#include <string.h>

enum { MAX_HIDDEN = 1024, LIMIT = 1 << 15, PANEL = 32, LANES = 8 };

typedef struct {
  Design design;
  int hidden, inputs;
} MlpDesign;

typedef struct {
  Model model;
  int inputs, hidden;
  int width; /* `hidden`, rounded up to whole panels. The spare units' weights are 0. */
  bool has_avx2;
  float output_bias;
  _Alignas(MODEL_ALIGNMENT) float outputs[MAX_HIDDEN];
  double rows[]; /* W, and then b */
} Mlp;

/* The inputs that are not 0, or those that a move changes. */
typedef struct {
  int count;
  int index[GAME_MAX_INPUTS];
  double amount[GAME_MAX_INPUTS];
} Inputs;

/* The scratch memory. */
typedef struct {
  double shared[MAX_HIDDEN]; /* the part of the sums that all of a position's successors have */
  double sums[MAX_HIDDEN];
  float units[MAX_HIDDEN];
  Inputs inputs;
} Pass;

static const Option SHAPE[] = {
    {OPTION(MlpDesign, hidden, OPTION_INTEGER), 32, 1, MAX_HIDDEN, "units in its hidden layer"},
    {0},
};

static const Option FROM_GAME[] = {
    {OPTION(MlpDesign, inputs, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, GAME_MAX_INPUTS},
    {0},
};

static const MlpDesign *own(const Design *design) { return (const MlpDesign *)design; }

static bool adapt(Design *design, const Game *game, Error *error) {
  GameInfo info = game->type->info(game);
  ((MlpDesign *)design)->inputs = info.inputs;
  if (info.inputs > 0) return true;
  return error_set(error, ERROR_MISUSE, "an mlp cannot play %s, which has no function inputs",
                   info.name);
}

static bool fits(const Design *design, const Game *game, Error *error) {
  GameInfo info = game->type->info(game);
  if (info.inputs == own(design)->inputs) return true;
  return error_set(error, ERROR_FAILURE, "an mlp of %d inputs cannot play %s with %d",
                   own(design)->inputs, info.name, info.inputs);
}

static int parameter_count(const Design *design) {
  return (own(design)->inputs + 2) * own(design)->hidden + 1;
}

static int tensors(const Design *design, Tensor list[MODEL_MAX_TENSORS]) {
  int inputs = own(design)->inputs, hidden = own(design)->hidden;
  list[0] = (Tensor){inputs, hidden, .spread = 1 / sqrt(inputs)};
  list[1] = (Tensor){1, hidden, .spread = 0};
  list[2] = (Tensor){hidden, 1, .spread = 0.5 / sqrt(hidden)};
  list[3] = (Tensor){1, 1, .spread = 0};
  return 4;
}

static int width_of(const Design *design) {
  return (own(design)->hidden + PANEL - 1) / PANEL * PANEL;
}

static size_t model_bytes(const Design *design) {
  return sizeof(Mlp) +
         ((size_t)own(design)->inputs + 1) * (size_t)width_of(design) * sizeof(double);
}

/* NaN becomes -LIMIT. */
static float narrow(double parameter) {
  float single = (float)parameter;
  single = single > -LIMIT ? single : -LIMIT;
  return single < LIMIT ? single : LIMIT;
}

static uint64_t store(double parameter) {
  float single = narrow(parameter);
  uint32_t bits = 0;
  memcpy(&bits, &single, sizeof bits);
  return bits;
}

static double restore(uint64_t stored) {
  float single = 0;
  memcpy(&single, &(uint32_t){(uint32_t)stored}, sizeof single);
  return single;
}

static void compile(Model *model, const Design *design, const double *parameters) {
  const double rounder = 0x1.8p28; /* a double of this size has no bit below 2^-24 */
  Mlp *mlp = (Mlp *)model;
  int hidden = mlp->hidden = own(design)->hidden, width = mlp->width = width_of(design);
  model->scratch_bytes = sizeof(Pass);
  mlp->inputs = own(design)->inputs;
  mlp->has_avx2 = design->simd >= SIMD_AVX2;
  for (ptrdiff_t row = 0; row <= mlp->inputs; row++, parameters += hidden) {
    double *weights = mlp->rows + row * width;
    for (int i = 0; i < hidden; i++) weights[i] = (narrow(parameters[i]) + rounder) - rounder;
    for (int i = hidden; i < width; i++) weights[i] = 0;
  }
  for (int i = 0; i < width; i++) mlp->outputs[i] = i < hidden ? narrow(parameters[i]) : 0;
  mlp->output_bias = narrow(parameters[hidden]);
}

/* The forward pass. It is compiled twice, and once for AVX2. */

static const double *biases_of(const Mlp *mlp) {
  return mlp->rows + (ptrdiff_t)mlp->inputs * mlp->width;
}

ALWAYS_INLINE void list_cells(Inputs *inputs, uint64_t cells, double amount) {
  int count = inputs->count;
  for (; cells; cells &= cells - 1, count++) {
    inputs->index[count] = __builtin_ctzll(cells);
    inputs->amount[count] = amount;
  }
  inputs->count = count;
}

/* to = from + inputs * W */
ALWAYS_INLINE void add_rows(const Mlp *mlp, double *to, const double *from, const Inputs *inputs) {
  typedef double Four __attribute__((vector_size(4 * sizeof(double)), may_alias));
  for (int first = 0; first < mlp->width; first += PANEL) {
    Four sums[PANEL / 4];
    for (int k = 0; k < PANEL / 4; k++) sums[k] = ((const Four *)(from + first))[k];
    for (int i = 0; i < inputs->count; i++) {
      const Four *row =
          (const Four *)(mlp->rows + (ptrdiff_t)inputs->index[i] * mlp->width + first);
      for (int k = 0; k < PANEL / 4; k++) sums[k] += inputs->amount[i] * row[k];
    }
    for (int k = 0; k < PANEL / 4; k++) ((Four *)(to + first))[k] = sums[k];
  }
}

typedef float Eight __attribute__((vector_size(LANES * sizeof(float)), may_alias));
typedef double EightDoubles __attribute__((vector_size(LANES * sizeof(double)), may_alias));
typedef int32_t EightMasks __attribute__((vector_size(LANES * sizeof(int32_t))));

/* maths_tanh, which compilers do not vectorise. */
ALWAYS_INLINE void apply_tanh(Eight *units) {
  EightMasks bits = (EightMasks)*units, limit = (EightMasks)(4.97F + (Eight){0});
  EightMasks size = bits & INT32_MAX, beyond = size > limit;
  Eight x = (Eight)(bits ^ (beyond & (size ^ limit))), s = x * x;
  *units =
      x * (135135 + s * (17325 + s * (378 + s))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}

/* The value for the sums that are `from` plus those of the pass's inputs. */
ALWAYS_INLINE double forward(const Mlp *mlp, Pass *pass, const double *from) {
  add_rows(mlp, pass->sums, from, &pass->inputs);
  Eight sums = {0};
  for (ptrdiff_t i = 0; i < mlp->hidden; i += LANES) {
    Eight *units = (Eight *)(pass->units + i);
    *units = __builtin_convertvector(*(const EightDoubles *)(pass->sums + i), Eight);
    apply_tanh(units);
    sums += *units * *(const Eight *)(mlp->outputs + i);
  }
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7])) +
         mlp->output_bias;
}

/* After a move the opponent is to play, so the mover's pieces count -1. */
ALWAYS_INLINE void forward_each(const Mlp *mlp, Pass *pass, const Successors *moves,
                                double *values) {
  pass->inputs.count = 0;
  list_cells(&pass->inputs, moves->before.own, -1);
  list_cells(&pass->inputs, moves->before.opposing, 1);
  add_rows(mlp, pass->shared, biases_of(mlp), &pass->inputs);
  for (int i = 0; i < moves->count; i++) {
    pass->inputs.count = 0;
    list_cells(&pass->inputs, UINT64_C(1) << moves->list[i].cell, -1);
    list_cells(&pass->inputs, moves->list[i].flipped, -2);
    values[i] = 0 - forward(mlp, pass, pass->shared);
  }
}

#ifdef SIMD_X86
static AVX2 double forward_avx2(const Mlp *mlp, Pass *pass, const double *from) {
  return forward(mlp, pass, from);
}

static AVX2 void forward_each_avx2(const Mlp *mlp, Pass *pass, const Successors *moves,
                                   double *values) {
  forward_each(mlp, pass, moves, values);
}
#else
#define forward_avx2 forward
#define forward_each_avx2 forward_each
#endif

static bool read_inputs(const Mlp *mlp, const Game *game, Inputs *inputs, Error *error) {
  PieceBits pieces;
  inputs->count = 0;
  if (game->type->bitboards && game->type->bitboards(game, &pieces)) {
    list_cells(inputs, pieces.own, 1);
    list_cells(inputs, pieces.opposing, -1);
    return true;
  }
  int8_t all[GAME_MAX_INPUTS];
  if (!game->type->inputs(game, all, error)) return false;
  for (int i = 0; i < mlp->inputs; i++) {
    inputs->index[inputs->count] = i;
    inputs->amount[inputs->count] = all[i];
    inputs->count += all[i] != 0;
  }
  return true;
}

/* Leaves the position's inputs and units in the Pass. */
static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  const Mlp *mlp = (const Mlp *)evaluator->model;
  Pass *pass = evaluator->scratch;
  if (!read_inputs(mlp, game, &pass->inputs, error)) return false;
  prediction->value =
      mlp->has_avx2 ? forward_avx2(mlp, pass, biases_of(mlp)) : forward(mlp, pass, biases_of(mlp));
  return true;
}

static bool value_successors(Evaluator *evaluator, const Successors *moves, Colour mover,
                             double *values) {
  (void)mover;
  const Mlp *mlp = (const Mlp *)evaluator->model;
  if (mlp->has_avx2)
    forward_each_avx2(mlp, evaluator->scratch, moves, values);
  else
    forward_each(mlp, evaluator->scratch, moves, values);
  return true;
}

static void backward(const Mlp *mlp, const Pass *pass, float slope, float *gradient) {
  ptrdiff_t hidden = mlp->hidden;
  float by_sums[MAX_HIDDEN], *biases = gradient + mlp->inputs * hidden, *outputs = biases + hidden;
  for (ptrdiff_t i = 0; i < hidden; i++) {
    by_sums[i] = slope * mlp->outputs[i] * (1 - pass->units[i] * pass->units[i]);
    biases[i] += by_sums[i];
    outputs[i] += slope * pass->units[i];
  }
  outputs[hidden] += slope;
  for (int k = 0; k < pass->inputs.count; k++) {
    float *row = gradient + pass->inputs.index[k] * hidden, input = (float)pass->inputs.amount[k];
    for (ptrdiff_t i = 0; i < hidden; i++) row[i] += input * by_sums[i];
  }
}

static bool add_gradient(Evaluator *evaluator, const Game *game, Loss *loss, void *context,
                         float *gradient, Error *error) {
  Prediction prediction, slopes;
  if (!predict(evaluator, game, &prediction, error)) return false;
  loss(context, &prediction, &slopes);
  backward((const Mlp *)evaluator->model, evaluator->scratch, (float)slopes.value, gradient);
  return true;
}

const ModelType mlp_model = {
    .name = "mlp",
    .about = "a perceptron with one hidden layer, from the game's inputs to the position's value",
    .heads = MODEL_VALUE,
    .design_bytes = sizeof(MlpDesign),
    .shape = SHAPE,
    .from_game = FROM_GAME,
    .adapt = adapt,
    .fits = fits,
    .parameter_count = parameter_count,
    .model_bytes = model_bytes,
    .compile = compile,
    .stored_bytes = sizeof(float),
    .store = store,
    .restore = restore,
    .predict = predict,
    .value_successors = value_successors,
    .tensors = tensors,
    .add_gradient = add_gradient,
};
