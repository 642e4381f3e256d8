/* The residual network of network.h, behind the model interface. It plays any game that has inputs,
 * and where a game says which cell each move lies on, the same parameters suit a board of any size.
 */
#include "models/model.h"

#include "base/softmax.h"
#include "games/go/features/features.h"
#include "models/resnet/growth.h"
#include "models/resnet/network.h"

typedef struct {
  Design design;
  int blocks, channels;
  int features, cell_moves, other_moves, symmetries, mixed_cells; /* the game's BoardLayout */
  double temperature;
  bool int8;
} ResnetDesign;

/* The Resnet follows, at the next aligned address. */
typedef struct {
  Model model;
  double temperature;
} ResnetModel;

enum { MOST_MOVES = UINT16_MAX + 1, MOST_MIXING = 1 << 22 };

static const Option SHAPE[] = {
    {OPTION(ResnetDesign, blocks, OPTION_INTEGER), 4, 1, RESNET_MAX_BLOCKS,
     "residual blocks, of two 3x3 convolutions each"},
    {OPTION(ResnetDesign, channels, OPTION_INTEGER), 32, RESNET_PANEL, RESNET_MAX_CHANNELS,
     "numbers for each cell in each layer: a multiple of 16"},
    {0},
};

static const Option FROM_GAME[] = {
    {OPTION(ResnetDesign, features, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, UINT16_MAX},
    {OPTION(ResnetDesign, cell_moves, OPTION_INTEGER), OPTION_NO_DEFAULT, 0, MOST_MOVES},
    {OPTION(ResnetDesign, other_moves, OPTION_INTEGER), OPTION_NO_DEFAULT, 0, MOST_MOVES},
    {OPTION(ResnetDesign, symmetries, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, 8},
    {OPTION(ResnetDesign, mixed_cells, OPTION_INTEGER), 0, 0, GAME_MAX_CELLS},
    {0},
};

static const Option OPTIONS[] = {
    {OPTION(ResnetDesign, temperature, OPTION_NUMBER), 0, 0, 1000,
     "above 0, moves are sampled from a softmax at this temperature"},
    {OPTION(ResnetDesign, int8, OPTION_FLAG), false,
     .help = "convolutions use 8-bit integers, which is quicker and a little less exact"},
    {0},
};

static ResnetShape shape_of(const Design *design) {
  const ResnetDesign *own = (const ResnetDesign *)design;
  return (ResnetShape){
      own->blocks,
      own->channels,
      {own->features, own->cell_moves, own->other_moves, own->symmetries, own->mixed_cells}};
}

static bool need_inputs(const Game *game, ErrorKind kind, Error *error) {
  GameInfo info = game->type->info(game);
  if (info.inputs > 0 || game->type->board_layout) return true;
  return error_set(error, kind, "a resnet cannot play %s, which has no function inputs", info.name);
}

static bool adapt(Design *design, const Game *game, Error *error) {
  if (!need_inputs(game, ERROR_MISUSE, error)) return false;
  ResnetDesign *own = (ResnetDesign *)design;
  BoardLayout board = board_layout_of(game);
  own->mixed_cells = board.mixed_cells;
  own->features = board.features;
  own->cell_moves = board.cell_moves;
  own->other_moves = board.other_moves;
  own->symmetries = board.symmetries;
  return true;
}

static bool complete(Design *design, Error *error) {
  BoardLayout board = shape_of(design).board;
  if ((int64_t)board.other_moves * resnet_mixed_width(&board) > MOST_MIXING)
    return error_set(error, ERROR_MISUSE,
                     "a resnet cannot learn where each of %d moves lies among %d cells; give the "
                     "game a function place",
                     board.other_moves, board.mixed_cells);
  int channels = shape_of(design).channels;
  if (channels % RESNET_PANEL == 0) return true;
  return error_set(error, ERROR_MISUSE, "channels must be a multiple of %d, not %d", RESNET_PANEL,
                   channels);
}

static bool fits(const Design *design, const Game *game, Error *error) {
  if (!need_inputs(game, ERROR_FAILURE, error)) return false;
  BoardLayout own = shape_of(design).board, board = board_layout_of(game);
  GameInfo info = game->type->info(game);
  if (memcmp(&own, &board, sizeof own) == 0) return true;
  if (own.mixed_cells > 0 && own.mixed_cells != info.columns * info.rows)
    return error_set(error, ERROR_FAILURE, "a resnet for %d cells cannot play %s with %d",
                     own.mixed_cells, info.name, info.columns * info.rows);
  return error_set(error, ERROR_FAILURE,
                   "a resnet for %d features, %d moves on a cell, %d others and %d symmetries "
                   "cannot play %s with %d, %d, %d and %d",
                   own.features, own.cell_moves, own.other_moves, own.symmetries, info.name,
                   board.features, board.cell_moves, board.other_moves, board.symmetries);
}

static int tensors(const Design *design, Tensor list[MODEL_MAX_TENSORS]) {
  ResnetShape shape = shape_of(design);
  ResnetLayout layout;
  return resnet_lay_out(&shape, &layout, list);
}

static int parameter_count(const Design *design) {
  ResnetShape shape = shape_of(design);
  ResnetLayout layout;
  Tensor list[MODEL_MAX_TENSORS];
  resnet_lay_out(&shape, &layout, list);
  return layout.count;
}

static bool inherit(const Design *design, double *parameters, const Design *smaller,
                    const double *smaller_parameters) {
  ResnetShape large = shape_of(design), small = shape_of(smaller);
  if (small.blocks > large.blocks || small.channels > large.channels ||
      memcmp(&small.board, &large.board, sizeof large.board) != 0)
    return false;
  resnet_grow(&large, parameters, &small, smaller_parameters);
  return true;
}

static Resnet *network_of(const Model *model) {
  return (Resnet *)((char *)model + model_round_up(sizeof(ResnetModel)));
}

static const ResnetKernel *kernel_of(const Design *design) {
  return resnet_kernel_for(design->simd, ((const ResnetDesign *)design)->int8);
}

static size_t model_bytes(const Design *design) {
  ResnetShape shape = shape_of(design);
  return model_round_up(sizeof(ResnetModel)) + sizeof(Resnet) +
         resnet_extra_bytes(&shape, kernel_of(design));
}

static void compile(Model *model, const Design *design, const double *parameters) {
  ResnetShape shape = shape_of(design);
  resnet_compile(network_of(model), &shape, kernel_of(design), parameters);
  model->scratch_bytes = resnet_pass_bytes(network_of(model));
  ((ResnetModel *)model)->temperature = ((const ResnetDesign *)design)->temperature;
}

static uint64_t store(double parameter) { return bits_of_float(round_parameter(parameter)) >> 16; }

static double restore(uint64_t stored) {
  return round_parameter(float_of_bits((uint32_t)stored << 16));
}

/* The tiling is kept from one position to the next, and at first suits no board. */
static void begin(Evaluator *evaluator) {
  Tiling *tiling = &((ResnetPass *)evaluator->scratch)->tiling;
  tiling->columns = tiling->rows = 0;
}

static void turn_board(const Resnet *network, ResnetPass *pass, int symmetry) {
  int columns = pass->features.columns, rows = pass->features.rows, cells = columns * rows;
  for (int cell = 0; cell < cells; cell++)
    pass->turned[cell] = (uint16_t)board_turn_cell(cell, columns, rows, symmetry);
  pass->turned[cells] = (uint16_t)cells;
  int width = symmetry & BOARD_TRANSPOSE ? rows : columns,
      height = symmetry & BOARD_TRANSPOSE ? columns : rows;
  if (pass->tiling.columns != width || pass->tiling.rows != height)
    tiling_plan(&pass->tiling, width, height, network->kernel->tile_cells);
}

static MoveSource source_of(const BoardLayout *board, const ResnetPass *pass, const Game *game,
                            const GameInfo *info, Move move) {
  if (board->cell_moves == 0) return (MoveSource){-1, move < board->other_moves ? 1 + move : -1};
  if (info->planar) {
    MovePlace place = game->type->place(game, move);
    return (MoveSource){place.cell == MOVE_NOWHERE ? -1 : pass->turned[place.cell],
                        1 + place.index};
  }
  bool is_pass = info->can_pass && move == info->pass;
  int cell = move / board->cell_moves;
  if (is_pass || cell >= pass->tiling.cells) return (MoveSource){-1, board->other_moves ? 1 : -1};
  return (MoveSource){pass->turned[cell], 1 + move % board->cell_moves};
}

/* The moves are the game's candidates, and the pass. */
static void list_moves(const Resnet *network, ResnetPass *pass, const Game *game,
                       const GameInfo *info, Prediction *prediction) {
  Move *moves = prediction->moves;
  int count = game_candidates(game, moves);
  bool listed = false;
  for (int i = 0; i < count; i++) listed |= moves[i] == info->pass;
  if (info->can_pass && !listed && count < GAME_MAX_CHOICES) moves[count++] = info->pass;
  for (int i = 0; i < count; i++)
    pass->sources[i] = source_of(&network->shape.board, pass, game, info, moves[i]);
  prediction->count = count;
}

static bool run_forward(Evaluator *evaluator, const Game *game, bool keep, Prediction *prediction,
                        Error *error) {
  const Resnet *network = network_of(evaluator->model);
  ResnetPass *pass = evaluator->scratch;
  GameInfo info = game->type->info(game);
  if (!board_features_of(game, &pass->features, error)) return false;
  unsigned symmetry = (unsigned)evaluator->symmetry % (unsigned)network->shape.board.symmetries;
  turn_board(network, pass, board_nth_symmetry(board_symmetries(game), (int)symmetry));
  list_moves(network, pass, game, &info, prediction);
  prediction->cells = game->type->owners || info.planar ? pass->tiling.cells : 0;
  network->kernel->forward(network, pass, keep, prediction);
  if (!game->type->owners) prediction->lead = 0;
  return true;
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  return run_forward(evaluator, game, false, prediction, error);
}

static bool add_gradient(Evaluator *evaluator, const Game *game, Loss *loss, void *context,
                         float *gradient, Error *error) {
  const Resnet *network = network_of(evaluator->model);
  Prediction prediction, slopes;
  if (!run_forward(evaluator, game, true, &prediction, error)) return false;
  loss(context, &prediction, &slopes);
  network->kernel->backward(network, evaluator->scratch, &prediction, &slopes, gradient);
  return true;
}

/* At a temperature of 0, lots are drawn among the best moves. */
static bool choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error) {
  double temperature = ((const ResnetModel *)evaluator->model)->temperature;
  Prediction policy; /* Its moves are all legal, since the game listed them. */
  if (!run_forward(evaluator, game, false, &policy, error)) return false;
  double best = best_score(policy.scores, policy.count);

  uint32_t ends[GAME_MAX_CHOICES] = {0}, total = 0; /* the running sum of the odds */
  for (int i = 0; i < policy.count; i++) {
    float gap = (float)(best - policy.scores[i]);
    total += temperature > 0 ? softmax_odds(gap, softmax_rate(temperature, 1)) : gap == 0;
    ends[i] = total;
  }
  uint32_t lot = (uint32_t)((rng_next(rng) >> 32) * total >> 32);
  int chosen = 0;
  while (chosen < policy.count - 1 && ends[chosen] <= lot) chosen++;
  *move = policy.moves[chosen];
  return true;
}

const ModelType resnet_model = {
    .name = "resnet",
    .about = "a residual convolutional network that predicts the policy, value and ownership",
    .heads = MODEL_VALUE | MODEL_SCORES | MODEL_LOGITS | MODEL_OWNERSHIP,
    .go_features = GO_FEATURES_VERSION,
    .design_bytes = sizeof(ResnetDesign),
    .shape = SHAPE,
    .from_game = FROM_GAME,
    .options = OPTIONS,
    .adapt = adapt,
    .complete = complete,
    .fits = fits,
    .parameter_count = parameter_count,
    .model_bytes = model_bytes,
    .compile = compile,
    .stored_bytes = sizeof(uint16_t),
    .store = store,
    .restore = restore,
    .begin = begin,
    .predict = predict,
    .tensors = tensors,
    .add_gradient = add_gradient,
    .inherit = inherit,
    .choose = choose,
};
