/* Networks with shared weights, behind the model interface. They play Go on any board, with one
 * extraction of features and one pass of the network for each move. */
#include "models/model.h"

#include "games/go/game.h"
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

/* A position's candidate moves, and the logit of each in units of 1/SHARED_LOGIT_ONE. */
typedef struct {
  GoFeatures features;
  int32_t logits[GO_MAX_POINTS];
} Policy;

/* A move to which a pass may be preferable is masked, unless its logit is above 0. */
static void find_policy(const Shared *shared, const GoPosition *position, Policy *policy) {
  const GoStatus *status = &position->status;
  go_extract_features(&(GoView){&position->board, status->to_play, status->last,
                                (int)position->rules.komi, shared->network.senses},
                      &policy->features);
  shared->kernel(&shared->network, &policy->features, policy->logits);
  for (int i = 0; i < policy->features.count; i++) {
    bool masked = policy->features.candidates[i].optional & (policy->logits[i] <= 0);
    policy->logits[i] = masked ? SHARED_MASKED : policy->logits[i];
  }
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  (void)error;
  Policy policy;
  find_policy((const Shared *)evaluator->model, (const GoPosition *)game, &policy);
  int listed = 0;
  for (int i = 0; i < policy.features.count; i++) {
    prediction->moves[listed] = policy.features.candidates[i].point;
    prediction->scores[listed] = (double)policy.logits[i] / SHARED_LOGIT_ONE;
    listed += policy.logits[i] != SHARED_MASKED;
  }
  prediction->count = listed;
  return true;
}

static bool wins_by_passing(const GoPosition *position) {
  double points[2];
  if (position->status.passes == 0) return false;
  go_score(&position->rules, &position->board, position->status.prisoners, points);
  return leader_of(points) == position->status.to_play;
}

/* The network passes when no move is left, or when the opponent has passed and it leads with all
 * stones counted as alive. */
static bool choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error) {
  (void)error;
  const Shared *shared = (const Shared *)evaluator->model;
  const GoPosition *position = (const GoPosition *)game;
  *move = GO_PASS;
  if (wins_by_passing(position)) return true;
  Policy policy;
  find_policy(shared, position, &policy);
  for (;;) {
    int index = shared_sample(policy.logits, policy.features.count, shared->temperature, rng);
    if (index < 0) return true;
    Move point = policy.features.candidates[index].point;
    if (!go_position_refusal(position, point, position->status.to_play)) {
      *move = point;
      return true;
    }
    policy.logits[index] = SHARED_MASKED;
  }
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
