#include "models/neat/model.h"

#include <math.h>
#include <string.h>

#include "games/go/game.h"
#include "models/blueprint/local/features.h"

static const Option FROM_GAME[] = {
    {OPTION(NeatDesign, inputs, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, GAME_MAX_INPUTS},
    {OPTION(NeatDesign, features, OPTION_FLAG)},
    {0},
};

static bool adapt(Design *design, const Game *game, Error *error) {
  NeatDesign *own = (NeatDesign *)design;
  GameInfo info = game->type->info(game);
  own->features = go_position_of(game) != NULL;
  own->inputs = own->features ? FEATURES_INPUTS : info.inputs;
  if (own->inputs > 0) return true;
  return error_set(error, ERROR_MISUSE,
                   "a NEAT network cannot play %s, which has no function inputs", info.name);
}

static bool fits(const Design *design, const Game *game, Error *error) {
  const NeatDesign *own = (const NeatDesign *)design;
  GameInfo info = game->type->info(game);
  if (own->features)
    return go_position_of(game) ||
           error_set(error, ERROR_FAILURE, "a network that sees Go's points cannot play %s",
                     info.name);
  return info.inputs == own->inputs ||
         error_set(error, ERROR_FAILURE, "a NEAT network of %d inputs cannot play %s with %d",
                   own->inputs, info.name, info.inputs);
}

static int parameter_count(const Design *design) {
  return ((const NeatDesign *)design)->inputs + 1;
}

static size_t bytes_for(const Design *design, const NeatGenome *genome) {
  size_t bytes = model_round_up(sizeof(Neat) + circuit_bytes(genome));
  return bytes + (((const NeatDesign *)design)->features ? neat_go_bytes(1 + genome->hidden) : 0);
}

static void compile_genome(Model *model, const Design *design, const NeatGenome *genome) {
  Neat *neat = (Neat *)model;
  const Circuit *circuit = circuit_compile(neat + 1, genome);
  *neat = (Neat){.model = {design->type, (size_t)circuit->slots * sizeof(double)},
                 .simd = design->simd,
                 .circuit = circuit};
  if (((const NeatDesign *)design)->features)
    neat_go_compile(neat, model_align((char *)(neat + 1) + circuit_bytes(genome)));
}

static size_t model_bytes(const Design *design) {
  return bytes_for(design, &(NeatGenome){.outputs = 1, .count = parameter_count(design)});
}

static void compile(Model *model, const Design *design, const double *parameters) {
  union {
    NeatGenome genome;
    char room[sizeof(NeatGenome) + (GAME_MAX_INPUTS + 1) * sizeof(NeatLink)];
  } first;
  int count = parameter_count(design);
  first.genome = (NeatGenome){.inputs = count - 1, .outputs = 1, .count = count};
  for (int i = 0; i < count; i++) {
    double weight = fmax(-NEAT_LIMIT, fmin(parameters[i], NEAT_LIMIT));
    first.genome.links[i] = (NeatLink){i + 1, (i + 1) % count, count, true, weight};
  }
  compile_genome(model, design, &first.genome);
}

static bool predict_value(Evaluator *evaluator, const Game *game, Prediction *prediction,
                          Error *error) {
  const Circuit *circuit = ((const Neat *)evaluator->model)->circuit;
  int8_t inputs[GAME_MAX_INPUTS];
  if (!game->type->inputs(game, inputs, error)) return false;
  double *values = memset(evaluator->scratch, 0, evaluator->model->scratch_bytes);
  for (int i = 0; i < circuit->inputs; i++) values[1 + i] = inputs[i];
  prediction->value = circuit_run(circuit, values);
  return true;
}

static const ModelType valuing_model = {
    .name = "neat",
    .heads = MODEL_VALUE,
    .fits = fits,
    .parameter_count = parameter_count,
    .model_bytes = model_bytes,
    .compile = compile,
    .predict = predict_value,
};

static bool complete(Design *design, Error *error) {
  const NeatDesign *own = (const NeatDesign *)design;
  if (!own->features) design->type = &valuing_model;
  return !own->features || own->inputs == FEATURES_INPUTS ||
         error_set(error, ERROR_FAILURE, "Go's features are %d inputs, not %d", FEATURES_INPUTS,
                   own->inputs);
}

const ModelType neat_model = {
    .name = "neat",
    .about = "a network whose nodes and links evolve (Stanley and Miikkulainen 2002)",
    .heads = MODEL_SCORES | MODEL_LOGITS,
    .go_features = GO_FEATURES_VERSION,
    .design_bytes = sizeof(NeatDesign),
    .from_game = FROM_GAME,
    .adapt = adapt,
    .complete = complete,
    .fits = fits,
    .parameter_count = parameter_count,
    .model_bytes = model_bytes,
    .compile = compile,
    .predict = neat_go_predict,
    .choose = neat_go_choose,
};

static size_t member_bytes(const Family *family, int member) {
  return bytes_for(family->design, ((const NeatFamily *)family)->genomes[member]);
}

static bool compile_member(const Family *family, int member, Model *model, Buffer *scratch) {
  (void)scratch;
  compile_genome(model, family->design, ((const NeatFamily *)family)->genomes[member]);
  return true;
}

NeatFamily neat_family(const Design *design, const NeatGenome *const *genomes, int count) {
  return (NeatFamily){.family = {.design = design,
                                 .count = count,
                                 .on_demand = count > 1,
                                 .bytes = member_bytes,
                                 .compile = compile_member},
                      .genomes = genomes};
}
