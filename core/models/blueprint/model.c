#include "models/blueprint/model.h"

#include <math.h>
#include <string.h>

#include "models/blueprint/go_duel.h"
#include "models/blueprint/local/model.h"

static const Option FROM_GAME[] = {
    {OPTION(BlueprintDesign, inputs, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, NET_MAX_INPUTS},
    {OPTION(BlueprintDesign, outputs, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, NET_MAX_OUTPUTS},
    {0},
};

static const Option OPTIONS[] = {
    {OPTION(BlueprintDesign, spare_eyes, OPTION_FLAG), .help = "in Go, never fill an own eye"},
    {0},
};

/* In Go there is an output for each point, and none for the pass. */
static int outputs_for(const Game *game, const GameInfo *info) {
  return go_position_of(game) ? info->inputs : info->move_range;
}

static bool adapt(Design *design, const Game *game, Error *error) {
  BlueprintDesign *own = (BlueprintDesign *)design;
  GameInfo info = game->type->info(game);
  own->inputs = info.inputs;
  own->outputs = outputs_for(game, &info);
  if (own->inputs == 0)
    return error_set(error, ERROR_MISUSE, "networks cannot play %s, which has no function inputs",
                     info.name);
  if (own->outputs > NET_MAX_OUTPUTS)
    return error_set(error, ERROR_MISUSE,
                     "%s has %d moves in all, and a network at most %d outputs", info.name,
                     own->outputs, NET_MAX_OUTPUTS);
  return true;
}

static bool fits(const Design *design, const Game *game, Error *error) {
  const BlueprintDesign *own = (const BlueprintDesign *)design;
  GameInfo info = game->type->info(game);
  if (own->sees != SEES_BOARD) return local_fits(own->sees, own->inputs, game, error);
  if (own->inputs == info.inputs && own->outputs == outputs_for(game, &info)) return true;
  if (info.inputs == 0)
    return error_set(error, ERROR_FAILURE, "this game declares no inputs for a network");
  if (!go_position_of(game))
    return error_set(
        error, ERROR_FAILURE,
        "a network with %d inputs and %d outputs cannot play a game that has %d and %d",
        own->inputs, own->outputs, info.inputs, info.move_range);
  int size = (int)sqrt(own->inputs);
  if (own->inputs != size * size || own->outputs != own->inputs)
    return error_set(error, ERROR_FAILURE, "a network made for another game cannot play Go");
  return error_set(error, ERROR_FAILURE, "a network made for %dx%d cannot play on %dx%d", size,
                   size, info.columns, info.rows);
}

static void begin(Evaluator *evaluator) {
  const Network *network = &((const Blueprint *)evaluator->model)->network;
  BlueprintScratch *scratch = evaluator->scratch;
  memset(scratch->inputs, 0, (size_t)network->inputs);
  accumulator_reset(&scratch->accumulator, network);
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  if (!go_position_of(game)) return blueprint_predict(evaluator, game, prediction, error);
  blueprint_go_predict(evaluator, go_position_of(game), prediction);
  return true;
}

static bool choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error) {
  (void)rng;
  if (!go_position_of(game)) return blueprint_choose(evaluator, game, move, error);
  *move = blueprint_go_choose(evaluator, go_position_of(game));
  return true;
}

const ModelType blueprint_model = {
    .name = "blueprint",
    .about = "a network assembled from a population's neurons (Zela 2013)",
    .heads = MODEL_SCORES,
    .design_bytes = sizeof(BlueprintDesign),
    .from_game = FROM_GAME,
    .options = OPTIONS,
    .adapt = adapt,
    .fits = fits,
    .begin = begin,
    .predict = predict,
    .choose = choose,
    .can_duel = blueprint_can_duel,
    .duel = blueprint_duel,
};

static size_t member_bytes(const Family *family, int member) {
  const Population *population = ((const BlueprintFamily *)family)->population;
  return model_round_up(sizeof(Blueprint)) +
         network_bytes(population, member, blueprint_kernel(family->design->simd)->block);
}

static bool compile_member(const Family *family, int member, Model *model, Buffer *scratch) {
  const BlueprintFamily *own = (const BlueprintFamily *)family;
  Blueprint *blueprint = (Blueprint *)model;
  *blueprint = (Blueprint){.model = {&blueprint_model, sizeof(BlueprintScratch)},
                           .kernel = blueprint_kernel(family->design->simd),
                           .spare_eyes = own->design.spare_eyes};
  return network_compile(&blueprint->network, model_align(blueprint + 1), own->population, member,
                         blueprint->kernel->block, scratch);
}

void blueprint_family_init(BlueprintFamily *family, const Population *population, bool spare_eyes,
                           Simd simd) {
  const PopulationShape *shape = &population->shape;
  bool local = shape->sees != SEES_BOARD;
  *family = (BlueprintFamily){
      .family = {.design = &family->design.design,
                 .count = shape->blueprints,
                 .on_demand = shape->linear,
                 .bytes = local ? local_bytes : member_bytes,
                 .compile = local ? local_compile : compile_member},
      .design = {{&blueprint_model, simd}, shape->inputs, shape->outputs, shape->sees, spare_eyes},
      .population = population,
  };
}
