/* Networks with shared weights, behind the model interface. They play Go on any board, with one
 * extraction of features and one pass of the network for each move. */
#include "models/shared/choices.h"
#include "models/shared/network.h"

typedef struct {
  Design design;
  int neurons, shape_neurons, senses;
  double temperature;
} SharedDesign;

typedef struct {
  Model model;
  SharedKernel *kernel;
  double temperature;
  SharedNetwork network;
} Shared;

static const Option SHAPE[] = {
    {OPTION(SharedDesign, neurons, OPTION_INTEGER), 16, 0, SHARED_LINEAR, "hidden neurons"},
    {OPTION(SharedDesign, shape_neurons, OPTION_INTEGER), SHARED_BLOCK, 0,
     (SHARED_MAX_BLOCKS * SHARED_BLOCK),
     "those of them that see the 20 nearest points: 0, 8 or 16"},
    {OPTION(SharedDesign, senses, OPTION_INTEGER), SENSE_ALL, 0, SENSE_ALL, "a bit for each sense"},
    {0},
};

static const Option OPTIONS[] = {
    {OPTION(SharedDesign, temperature, OPTION_NUMBER), 0, 0, 1000,
     "above 0, moves are sampled from a softmax at this temperature"},
    {0},
};

static bool complete(Design *design, Error *error) {
  const SharedDesign *own = (const SharedDesign *)design;
  if (own->shape_neurons % SHARED_BLOCK == 0 && own->shape_neurons <= own->neurons) return true;
  return error_set(error, ERROR_MISUSE,
                   "shape_neurons must be 0, 8 or 16, and no more than neurons, not %d",
                   own->shape_neurons);
}

static bool fits(const Design *design, const Game *game, Error *error) {
  (void)design;
  if (go_position_of(game)) return true;
  return error_set(error, ERROR_FAILURE, "a network with shared weights plays only go, not %s",
                   game->type->info(game).name);
}

static SharedShape shape_of(const Design *design) {
  const SharedDesign *own = (const SharedDesign *)design;
  return (SharedShape){own->shape_neurons, own->neurons - own->shape_neurons,
                       (unsigned)own->senses};
}

static int parameter_count(const Design *design) {
  SharedShape shape = shape_of(design);
  return shared_gene_count(&shape);
}

static size_t model_bytes(const Design *design) {
  (void)design;
  return sizeof(Shared);
}

static void compile(Model *model, const Design *design, const double *parameters) {
  Shared *shared = (Shared *)model;
  SharedShape shape = shape_of(design);
  model->scratch_bytes = 0;
  shared->kernel = shared_kernel_for(design->simd);
  shared->temperature = ((const SharedDesign *)design)->temperature;
  shared_compile(&shared->network, &shape, parameters);
}

static uint64_t store(double parameter) { return (uint16_t)shared_weight(parameter); }

static double restore(uint64_t stored) { return (double)(int16_t)stored / SHARED_ONE; }

static void find_choices(const Evaluator *evaluator, const Game *game, GoChoices *choices) {
  const Shared *shared = (const Shared *)evaluator->model;
  go_choices_look(choices, go_position_of(game), shared->network.senses, false);
  shared->kernel(&shared->network, &choices->features, choices->logits);
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  (void)error;
  GoChoices choices;
  find_choices(evaluator, game, &choices);
  go_choices_list(&choices, SHARED_LOGIT_ONE, prediction);
  return true;
}

static bool choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error) {
  (void)error;
  *move = GO_PASS;
  if (go_wins_by_passing(go_position_of(game))) return true;
  GoChoices choices;
  find_choices(evaluator, game, &choices);
  *move = go_choices_choose(&choices, go_position_of(game),
                            ((const Shared *)evaluator->model)->temperature, SHARED_LOGIT_ONE, rng);
  return true;
}

const ModelType shared_model = {
    .name = "shared",
    .about = "a small Go network that scores every point with the same weights",
    .heads = MODEL_SCORES | MODEL_LOGITS,
    .go_features = GO_FEATURES_VERSION,
    .design_bytes = sizeof(SharedDesign),
    .shape = SHAPE,
    .options = OPTIONS,
    .complete = complete,
    .fits = fits,
    .parameter_count = parameter_count,
    .model_bytes = model_bytes,
    .compile = compile,
    .stored_bytes = sizeof(int16_t),
    .store = store,
    .restore = restore,
    .predict = predict,
    .choose = choose,
};
