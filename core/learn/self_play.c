#include "learn/self_play.h"

#include "learn/episode.h"

const Option self_play_options[] = {
    {OPTION_IN(SelfPlay, search, simulations, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, 1e6,
     "simulations of the search, for each move"},
    {OPTION_IN(SelfPlay, search, considered, OPTION_INTEGER), OPTION_NO_DEFAULT, 1,
     GAME_MAX_CHOICES, "moves that share a search's simulations"},
    {OPTION_IN(SelfPlay, search, value_scale, OPTION_NUMBER), 20, 0, 1000,
     "logits that the search gives for a difference of 1 in value"},
    {OPTION_IN(SelfPlay, search, lead_weight, OPTION_NUMBER), 0.02, 0, 1,
     "the value of a point of the lead, beside 1 for a win"},
    {OPTION_IN(SelfPlay, search, doubt, OPTION_NUMBER), OPTION_NO_DEFAULT, 0, 1,
     "a search stops once its favourite move has all but this share of the policy; 0 for never"},
    {OPTION_IN(SelfPlay, search, proofs, OPTION_FLAG), OPTION_NO_DEFAULT,
     .help = "the search backs up results that are certain"},
    {OPTION_IN(SelfPlay, search, look_ahead, OPTION_FLAG), OPTION_NO_DEFAULT,
     .help = "the search tries every move of a position, for one that wins at once"},
    {OPTION(SelfPlay, opening, OPTION_INTEGER), OPTION_NO_DEFAULT, 0, 1000,
     "the most random moves that begin a game"},
    {OPTION(SelfPlay, epsilon, OPTION_NUMBER), OPTION_NO_DEFAULT, 0, 1,
     "the chance that a later move is random"},
    {OPTION(SelfPlay, decided, OPTION_NUMBER), OPTION_NO_DEFAULT, 0, 1,
     "a game is decided once its expected result is this far from 0"},
    {OPTION(SelfPlay, decided_share, OPTION_NUMBER), 0.15, 0, 1,
     "of the moves of a decided game, those that are searched and learned"},
    {0},
};

typedef struct {
  const Model *model;
  const SelfPlay *settings;
  Rng rng;
  SelfPlayGame *games;
} Job;

/* The next three choose a move. They leave a count of 0 if the position is not to be learned from.
 */

static void choose_at_random(const Search *search, GumbelResult *choice) {
  choice->move =
      choice->moves[rng_below(search->rng, game_candidates(search->game, choice->moves))];
  choice->value = NAN;
  choice->count = 0;
}

static bool choose_as_model(const Search *search, GumbelResult *choice) {
  if (!evaluator_choose(search->policy_model, search->game, search->rng, &choice->move,
                        search->error))
    return false;
  choice->value = NAN;
  choice->count = 1;
  choice->moves[0] = choice->move;
  choice->probabilities[0] = 1;
  return true;
}

static bool choose_by_search(const SelfPlay *settings, GumbelTree *tree, const Search *search,
                             GumbelResult *choice) {
  if (!gumbel_glance(tree, search, &settings->search, choice)) return false;
  bool decided = fabs(choice->value) > settings->decided;
  if (!decided || rng_float(search->rng) < settings->decided_share)
    return gumbel_search(tree, search, &settings->search, choice);
  choice->count = 0;
  return true;
}

/* The position keeps its targets, so the model also learns what follows a mistake. */
static void perhaps_stray(const SelfPlay *settings, const Search *search, GumbelResult *choice) {
  if (settings->epsilon == 0 || rng_float(search->rng) >= settings->epsilon) return;
  Move moves[GAME_MAX_CHOICES];
  choice->move = moves[rng_below(search->rng, game_candidates(search->game, moves))];
}

static bool play_moves(const Job *job, GumbelTree *tree, Buffer *moves, const Search *search,
                       SelfPlayGame *record) {
  const unsigned needed = MODEL_VALUE | MODEL_LOGITS;
  bool searches = (job->model->type->heads & needed) == needed;
  const Game *game = search->game;
  for (int random = rng_below(search->rng, job->settings->opening + 1); !game->type->over(game);
       random--) {
    GumbelResult choice;
    bool chosen = true;
    if (random > 0)
      choose_at_random(search, &choice);
    else if (searches)
      chosen = choose_by_search(job->settings, tree, search, &choice);
    else
      chosen = choose_as_model(search, &choice);
    if (!chosen) return false;
    perhaps_stray(job->settings, search, &choice);
    if (!search_finish(search) || !search_play(search, choice.move)) return false;

    record->examples += choice.count > 0;
    if (!episode_add_move(moves, choice.move, choice.moves, choice.probabilities, choice.count) ||
        !episode_add_memo(&record->memos, game, record->values.length == 0) ||
        !buffer_append(&record->values, &(double){(float)choice.value}, sizeof(double)) ||
        !gumbel_advance(tree, choice.move))
      return error_no_memory(search->error);
  }
  return true;
}

static bool play_game(void *context, long index, Worker *worker, Error *error) {
  const Job *job = context;
  SelfPlayGame *record = &job->games[index];
  Rng rng = rng_branch(job->rng, (uint64_t)index);
  Evaluator evaluator;
  Search search = {.game = worker_copy_game(worker, record->start, error),
                   .rng = &rng,
                   .cancelled = worker->executor->cancelled,
                   .policy_model = &evaluator,
                   .error = error};
  if (!search.game || !evaluator_open(&evaluator, job->model, &worker->scratch[0], error))
    return false;

  GumbelTree tree = {0};
  Buffer *moves = &worker->scratch[1];
  moves->length = 0;
  record->played = play_moves(job, &tree, moves, &search, record);
  gumbel_release(&tree);
  record->winner = game_winner(search.game);
  if (!record->played || !episode_add_owners(&record->bytes, search.game, error)) return false;
  return buffer_append(&record->bytes, moves->bytes, moves->length) || error_no_memory(error);
}

bool self_play(Executor *executor, const Model *model, const SelfPlay *settings, Rng rng,
               SelfPlayGame *games, int count, Error *error) {
  return parallel_for(executor, count, 1, play_game, &(Job){model, settings, rng, games}, error);
}
