#include "models/advisers/model.h"

#include <math.h>
#include <string.h>

#include "games/go/game.h"
#include "models/model.h"

enum { MOST_GENES = (PANEL_MAX_ADVISERS + 1) * PANEL_MAX_NODES + PANEL_MAX_BOARDS };

typedef struct {
  Design design;
  int genes;
  bool draw;
} AdvisedDesign;

typedef struct {
  Model model;
  int gene_count;
  bool draw;
  double genes[];
} Advised;

static const Option SHAPE[] = {
    {OPTION(AdvisedDesign, genes, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, MOST_GENES,
     "as many as its panel needs"},
    {0},
};

static const Option OPTIONS[] = {
    {OPTION(AdvisedDesign, draw, OPTION_FLAG),
     .help = "draw a move by its share of the output, instead of taking the first highest"},
    {0},
};

static bool fits(const Design *design, const Game *game, Error *error) {
  (void)design;
  if (go_position_of(game)) return true;
  return error_set(error, ERROR_FAILURE, "a panel of advisers plays only go, not %s",
                   game->type->info(game).name);
}

static int parameter_count(const Design *design) { return ((const AdvisedDesign *)design)->genes; }

static size_t model_bytes(const Design *design) {
  return sizeof(Advised) + (size_t)parameter_count(design) * sizeof(double);
}

static void compile(Model *model, const Design *design, const double *parameters) {
  Advised *advised = (Advised *)model;
  model->scratch_bytes = 0;
  advised->gene_count = parameter_count(design);
  advised->draw = ((const AdvisedDesign *)design)->draw;
  memcpy(advised->genes, parameters, (size_t)advised->gene_count * sizeof *parameters);
}

static void normalise(Prediction *prediction) {
  double total = 0;
  for (int i = 0; i < prediction->count; i++) total += fabs(prediction->scores[i]);
  if (total <= 0) return;
  for (int i = 0; i < prediction->count; i++) prediction->scores[i] /= total;
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  (void)game;
  const Advised *advised = (const Advised *)evaluator->model;
  const Advice *advice = evaluator->inputs;
  if (!advice || examples_count(&advice->examples) != 1 ||
      panel_gene_count(&advice->panel) != advised->gene_count)
    return error_set(error, ERROR_FAILURE, "the network has not been given its panel's advice");
  prediction->count = summation_outputs(&advice->panel, &advice->examples, advised->genes,
                                        prediction->moves, prediction->scores);
  if (prediction->count < 0) return error_no_memory(error);
  normalise(prediction);
  return true;
}

/* The thesis never finishes a game. So that golua can, the player spares its own eyes, and passes
 * when nothing else is left. A drawn move is picked by reservoir sampling. */
static bool choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error) {
  const GoPosition *position = (const GoPosition *)game;
  bool draw = ((const Advised *)evaluator->model)->draw;
  Prediction prediction;
  prediction.count = 0;
  if (!predict(evaluator, game, &prediction, error)) return false;
  int best = -1, drawn = -1;
  double total = 0;
  for (int i = 0; i < prediction.count; i++) {
    double share = prediction.scores[i];
    if (go_board_eye(&position->board, prediction.moves[i], position->status.to_play)) continue;
    if (best < 0 || share > prediction.scores[best]) best = i;
    if (!draw || share <= 0) continue;
    total += share;
    if (total * rng_float(rng) < share) drawn = i;
  }
  if (drawn >= 0) best = drawn;
  *move = best < 0 ? GO_PASS : prediction.moves[best];
  return true;
}

const ModelType advised_model = {
    .name = "advised",
    .about = "a network that sums the opinions of a panel of advisers (Blackman 2003)",
    .heads = MODEL_SCORES | MODEL_SHARES,
    .given_inputs = true,
    .design_bytes = sizeof(AdvisedDesign),
    .shape = SHAPE,
    .options = OPTIONS,
    .fits = fits,
    .parameter_count = parameter_count,
    .model_bytes = model_bytes,
    .compile = compile,
    .predict = predict,
    .choose = choose,
};
