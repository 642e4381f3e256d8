#include "models/blueprint/go_player.h"

/* Sets a tagged logit for each empty point, and returns the greatest. */
static int32_t evaluate(Evaluator *evaluator, const GoPosition *position,
                        int32_t logits[GO_SLOTS]) {
  const Blueprint *blueprint = (const Blueprint *)evaluator->model;
  BlueprintScratch *scratch = evaluator->scratch;
  const GoBoard *board = &position->board;
  const GoStatus *status = &position->status;
  for (int point = 0; point < board->points; point++)
    blueprint_set_input(scratch, point,
                        blueprint_go_input(board, status->last, status->to_play, point));
  return blueprint->kernel->evaluate(&scratch->accumulator, board->empties, board->empty_count,
                                     logits);
}

void blueprint_go_predict(Evaluator *evaluator, const GoPosition *position,
                          Prediction *prediction) {
  const Network *network = &((const Blueprint *)evaluator->model)->network;
  int32_t logits[GO_SLOTS];
  evaluate(evaluator, position, logits);
  prediction->count = go_game.moves(&position->game, prediction->moves);
  for (int i = 0; i < prediction->count; i++) {
    Move move = prediction->moves[i];
    prediction->scores[i] =
        move == GO_PASS ? 0 : logit_value(network, logits[position->board.slot[move]]);
  }
}

Move blueprint_go_choose(Evaluator *evaluator, const GoPosition *position) {
  const Blueprint *blueprint = (const Blueprint *)evaluator->model;
  int32_t logits[GO_SLOTS];
  Colour colour = position->status.to_play;
  for (int32_t logit = evaluate(evaluator, position, logits); logit >= LOGIT_POSITIVE;
       logit = blueprint->kernel->next_best(logits, position->board.empty_count, logit)) {
    Move move = (Move)(logit & LOGIT_TAG);
    if (blueprint->spare_eyes && go_board_eye(&position->board, move, colour)) continue;
    if (!go_position_refusal(position, move, colour)) return move;
  }
  return GO_PASS;
}
