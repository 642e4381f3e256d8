#include "net/shared_player.h"

#include <math.h>

void shared_consider(const SharedStyle *style, const GoPosition *position, Opinion *opinion) {
  Survey *survey = &opinion->survey;
  const GoStatus *status = &position->status;
  survey_take(&(Outlook){&position->board, status->to_play, status->last, (int)position->rules.komi,
                         style->network->senses},
              survey);
  style->kernel->score_shared(style->network, survey, opinion->scores);
  for (int i = 0; i < survey->count; i++) {
    bool refused = survey->candidates[i].optional & (opinion->scores[i] <= 0);
    opinion->scores[i] = refused ? SHARED_REFUSED : opinion->scores[i];
  }
}

static int32_t best_score(const Opinion *opinion) {
  int32_t best = SHARED_REFUSED;
  for (int i = 0; i < opinion->survey.count; i++)
    best = opinion->scores[i] > best ? opinion->scores[i] : best;
  return best;
}

/* Powers of 2 are joined by straight lines, which is within 6% and needs only integers. */
uint32_t shared_odds(const Opinion *opinion, double temperature, uint32_t *odds) {
  enum { BITS = 21, STEPS = 256 };
  int32_t best = best_score(opinion);
  float rate = (float)fmin(STEPS * M_LOG2E / SHARED_SCORE_ONE / temperature, 1e9);
  uint32_t total = 0;
  for (int i = 0; i < opinion->survey.count; i++) {
    float fall = ((float)best - (float)opinion->scores[i]) * rate;
    bool refused = opinion->scores[i] == SHARED_REFUSED;
    uint32_t steps = (uint32_t)(int32_t)(fall < (BITS + 1) * STEPS ? fall : (BITS + 1) * STEPS);
    odds[i] = refused ? 0 : (2 * STEPS - steps % STEPS) << (BITS - 9) >> steps / STEPS;
    total += odds[i];
  }
  return total;
}

int shared_pick(const Opinion *opinion, double temperature, Rng *rng) {
  uint32_t odds[GO_MAX_POINTS], total = 0;
  if (temperature > 0) {
    total = shared_odds(opinion, temperature, odds);
  } else {
    int32_t best = best_score(opinion);
    for (int i = 0; i < opinion->survey.count; i++)
      total += odds[i] = (opinion->scores[i] == best) & (best != SHARED_REFUSED);
  }
  if (total == 0) return -1;
  int index = 0;
  uint32_t target = (uint32_t)rng_below(rng, (int)total), sum = 0;
  for (int i = 0; i < opinion->survey.count; i++) index += (sum += odds[i]) <= target;
  return index;
}

static bool wins_by_passing(const GoPosition *position) {
  double points[2];
  if (position->status.passes == 0) return false;
  go_score(&position->rules, &position->board, position->status.prisoners, points);
  return leader_of(points) == position->status.to_play;
}

Move shared_move(const SharedStyle *style, const GoPosition *position, Rng *rng) {
  if (wins_by_passing(position)) return GO_PASS;
  Opinion opinion;
  Colour colour = position->status.to_play;
  shared_consider(style, position, &opinion);
  for (;;) {
    int index = shared_pick(&opinion, style->temperature, rng);
    if (index < 0) return GO_PASS;
    Move point = opinion.survey.candidates[index].point;
    if (!go_position_refusal(position, point, colour)) return point;
    opinion.scores[index] = SHARED_REFUSED;
  }
}

static Decision decide(Player *self, const Game *game, Move *move, Error *error) {
  (void)error;
  SharedPlayer *player = (SharedPlayer *)self;
  *move = shared_move(&player->style, (const GoPosition *)game, &player->rng);
  return PLAYER_MOVES;
}

void shared_player_init(SharedPlayer *player, SharedStyle style, Rng rng) {
  *player = (SharedPlayer){.player = {.decide = decide}, .style = style, .rng = rng};
}
