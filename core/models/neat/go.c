/* A NEAT network that scores Go's moves. What a node takes from the inputs is a set of tables, as
 * for a linear neuron, so each node is worked out for all the moves at once. */
#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "models/blueprint/local/features.h"
#include "models/neat/model.h"
#include "models/shared/choices.h"

typedef struct {
  Tables tables;
  float scale;     /* what a sum of 1 is in those */
  bool sees_risks; /* it, or a unit before it, reads FEATURE_RISK */
} GoUnit;

size_t neat_go_bytes(int units) { return (size_t)units * sizeof(GoUnit); }

void neat_go_compile(Neat *neat, void *memory) {
  const Circuit *circuit = neat->circuit;
  GoUnit *units = neat->go_units = memory;
  bool sees_risks = false;
  for (int k = 0; k < circuit->count; k++) {
    float row[FEATURES_INPUTS + 1] = {0}, from_nodes = 0;
    for (int i = circuit->units[k].first; i < circuit->units[k].end; i++) {
      Edge edge = circuit->edges[i];
      if (edge.slot > FEATURES_INPUTS)
        from_nodes += fabsf((float)edge.weight);
      else
        row[edge.slot ? edge.slot - 1 : FEATURES_INPUTS] += (float)edge.weight;
    }
    units[k].scale = features_tabulate(&units[k].tables, row, 1, from_nodes);
    for (int value = 0; value < FEATURE_VALUES; value++)
      sees_risks |= units[k].tables.terms[FEATURE_RISK][value] != 0;
    units[k].sees_risks = sees_risks;
  }
  neat->model.scratch_bytes =
      (size_t)(circuit->slots - FEATURES_INPUTS - 1) * GO_MAX_POINTS * sizeof(float);
}

/* The output is the last unit. */
static const GoUnit *output_of(const Neat *neat) {
  return (const GoUnit *)neat->go_units + neat->circuit->count - 1;
}

static void find_logits(Evaluator *evaluator, GoChoices *choices) {
  const Neat *neat = (const Neat *)evaluator->model;
  const Circuit *circuit = neat->circuit;
  size_t moves = (size_t)choices->features.count, nodes = circuit->slots - FEATURES_INPUTS - 1;
  float *values = memset(evaluator->scratch, 0, nodes * moves * sizeof *values);
  for (int k = 0; k < circuit->count; k++) {
    const GoUnit *own = (const GoUnit *)neat->go_units + k;
    const Unit *unit = &circuit->units[k];
    int32_t *sums = choices->logits;
    tables_sum(&own->tables, &choices->features, neat->simd, sums);
    for (const Edge *edge = circuit->edges + unit->first; edge < circuit->edges + unit->end;
         edge++) {
      if (edge->slot <= FEATURES_INPUTS) continue;
      const float *source = values + (size_t)(edge->slot - FEATURES_INPUTS - 1) * moves;
      float weight = (float)edge->weight * own->scale;
      for (size_t i = 0; i < moves; i++) sums[i] += (int32_t)(weight * source[i]);
    }
    if (own == output_of(neat)) return;
    float *value = values + (size_t)(unit->slot - FEATURES_INPUTS - 1) * moves;
    float slope = (float)NEAT_SLOPE / 2 / own->scale;
    for (size_t i = 0; i < moves; i++) value[i] = 0.5F + 0.5F * maths_tanh(slope * (float)sums[i]);
  }
}

bool neat_go_predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  (void)error;
  GoChoices choices;
  go_choices_look(&choices, go_position_of(game), SENSE_ALL, false);
  find_logits(evaluator, &choices);
  go_choices_list(&choices, output_of((const Neat *)evaluator->model)->tables.one, prediction);
  return true;
}

/* Unless a hidden node reads a risk, what that adds depends on nothing else, so the look is lazy.
 */
bool neat_go_choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error) {
  (void)error;
  const Neat *neat = (const Neat *)evaluator->model;
  const GoPosition *position = go_position_of(game);
  *move = GO_PASS;
  if (go_wins_by_passing(position)) return true;
  const GoUnit *output = output_of(neat);
  GoChoices choices;
  go_choices_look(&choices, position, SENSE_ALL,
                  neat->circuit->count == 1 || !output[-1].sees_risks);
  choices.risks = output->tables.terms[FEATURE_RISK];
  find_logits(evaluator, &choices);
  *move = go_choices_choose(&choices, position, 0, 1, rng);
  return true;
}
