/* An n-tuple network (Lucas 2008): each tuple of cells looks up a weight by what is on them, and
 * the value is the sum of those weights. It plays any game that has a grid and inputs.
 *
 * As in the literature, the sum is a board's value to a viewer. That is the side not to play, which
 * has usually just moved, or under `negation` always Black. A cell's state is the middle one if all
 * its inputs are 0. Otherwise it tells which plane has the first that is not, and that input's sign
 * for the viewer, and its size up to `levels`. With one plane and one level the states are 0 for
 * the viewer's opponent, 1 for empty and 2 for the viewer.
 *
 * Any inputs after the planes have a weight each, after the tables.
 */
#include "models/ntuple/model.h"

#include "base/board_features.h"
#include "models/ntuple/lookup.h"

typedef enum { INVERSION, NEGATION } WhitePlay;

typedef enum { BY_RESULT, BY_WEIGHTS } Endings;

typedef struct {
  Design design;
  Endings endings;
  int levels;
  WhitePlay white;
  int rows, columns, inputs, symmetries;
  const char *tuples;
  Tuples parsed;
} NtupleDesign;

/* The Lookup follows the weights, at the next aligned address. */
typedef struct {
  Model model;
  const NtupleDesign *design;
  const Lookup *lookup;
  double weights[]; /* and a 0 for the Lookup */
} Ntuple;

_Static_assert(TUPLES_MAX_IMAGES + GAME_MAX_INPUTS <= MODEL_MAX_TERMS, "each has a term");

static const Option SHAPE[] = {
    {OPTION(NtupleDesign, tuples, OPTION_TEXT),
     .help = "lines such as 4, blocks such as 2x2 or cells such as [1 2 9], joined by +",
     .choices = (const char *const[]){TUPLES_USUAL, NULL}},
    {OPTION(NtupleDesign, levels, OPTION_INTEGER), 1, 1, GAME_INPUT_LIMIT,
     "inputs are told apart up to this size"},
    {OPTION(NtupleDesign, white, OPTION_CHOICE), INVERSION,
     .help = "White swaps the colours, or takes the lowest of Black's values",
     .choices = (const char *const[]){"inversion", "negation", NULL}},
    {0},
};

static const Option FROM_GAME[] = {
    {OPTION(NtupleDesign, rows, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, GAME_MAX_CELLS},
    {OPTION(NtupleDesign, columns, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, GAME_MAX_CELLS},
    {OPTION(NtupleDesign, inputs, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, GAME_MAX_INPUTS},
    {OPTION(NtupleDesign, symmetries, OPTION_INTEGER), OPTION_NO_DEFAULT, 1, BOARD_ALL_SYMMETRIES},
    {0},
};

static const Option OPTIONS[] = {
    {OPTION(NtupleDesign, endings, OPTION_CHOICE), BY_RESULT,
     .help = "what a move that ends the game is valued by",
     .choices = (const char *const[]){"result", "weights", NULL}},
    {0},
};

static const NtupleDesign *own(const Design *design) { return (const NtupleDesign *)design; }

static int cell_count(const NtupleDesign *design) { return design->rows * design->columns; }

static int plane_count(const NtupleDesign *design) { return design->inputs / cell_count(design); }

static TupleBoard board_of(const NtupleDesign *design) {
  return (TupleBoard){design->rows, design->columns, (unsigned)design->symmetries,
                      1 + 2 * plane_count(design) * design->levels};
}

static bool need_grid(const GameInfo *info, ErrorKind kind, Error *error) {
  if (info->inputs > 0 && info->columns > 0) return true;
  return error_set(error, kind, "an ntuple cannot play %s, which has no function %s", info->name,
                   info->inputs > 0 ? "grid; give it one, or use mlp or linear" : "inputs");
}

static bool adapt(Design *design, const Game *game, Error *error) {
  GameInfo info = game->type->info(game);
  NtupleDesign *adapted = (NtupleDesign *)design;
  adapted->rows = info.rows;
  adapted->columns = info.columns;
  adapted->inputs = info.inputs;
  adapted->symmetries = (int)board_symmetries(game);
  return need_grid(&info, ERROR_MISUSE, error);
}

static bool complete(Design *design, Error *error) {
  NtupleDesign *shape = (NtupleDesign *)design;
  bool transposes = shape->symmetries > BOARD_RECTANGLE_SYMMETRIES;
  if (plane_count(shape) == 0 || (transposes && shape->rows != shape->columns))
    return error_set(error, ERROR_MISUSE, "ntuple: its inputs and symmetries must suit its grid");
  if (shape->white == NEGATION && plane_count(shape) > 1)
    return error_set(error, ERROR_MISUSE,
                     "ntuple: white=negation needs a game whose inputs are one plane, not %d; use "
                     "white=inversion",
                     plane_count(shape));
  TupleBoard board = board_of(shape);
  return tuples_read(&shape->parsed, shape->tuples, &board, error);
}

static bool fits(const Design *design, const Game *game, Error *error) {
  const NtupleDesign *shape = own(design);
  GameInfo info = game->type->info(game);
  if (!need_grid(&info, ERROR_FAILURE, error)) return false;
  if (info.rows == shape->rows && info.columns == shape->columns && info.inputs == shape->inputs)
    return true;
  return error_set(
      error, ERROR_FAILURE,
      "an ntuple for %d rows, %d columns and %d inputs cannot play %s with %d, %d and %d",
      shape->rows, shape->columns, shape->inputs, info.name, info.rows, info.columns, info.inputs);
}

const Tuples *ntuple_tuples(const Design *design, int *states) {
  *states = board_of(own(design)).states;
  return &own(design)->parsed;
}

static int parameter_count(const Design *design) {
  return own(design)->parsed.weight_count + own(design)->inputs % cell_count(own(design));
}

static size_t lookup_offset(const Design *design) {
  return model_round_up(sizeof(Ntuple) + ((size_t)parameter_count(design) + 1) * sizeof(double));
}

static size_t model_bytes(const Design *design) {
  TupleBoard board = board_of(own(design));
  return lookup_offset(design) + lookup_bytes(&own(design)->parsed, &board);
}

/* The scratch memory is a LookupView for each Colour. */
static void compile(Model *model, const Design *design, const double *parameters) {
  Ntuple *network = (Ntuple *)model;
  TupleBoard board = board_of(own(design));
  Lookup *lookup = (Lookup *)((char *)model + lookup_offset(design));
  lookup_build(lookup, &own(design)->parsed, &board, network->weights, design->simd);
  *network = (Ntuple){{.scratch_bytes = 2 * sizeof(LookupView)}, own(design), lookup};
  int count = parameter_count(design);
  memcpy(network->weights, parameters, (size_t)count * sizeof *parameters);
  network->weights[count] = 0;
}

static const Ntuple *network_of(const Evaluator *evaluator) {
  return (const Ntuple *)evaluator->model;
}

static void begin(Evaluator *evaluator) {
  for (Colour colour = BLACK; colour <= WHITE; colour++)
    lookup_clear(network_of(evaluator)->lookup, (LookupView *)evaluator->scratch + colour);
}

/* 1 if the side to play is the viewer, and -1 if its opponent is. */
static int sign_for(const NtupleDesign *design, Colour to_play) {
  return design->white == NEGATION && to_play == BLACK ? 1 : -1;
}

/* The view of `pieces` for their owner if `sign` is 1, and otherwise for its opponent. */
static LookupView *view_of(Evaluator *evaluator, PieceBits pieces, Colour owner, int sign) {
  LookupView *view = (LookupView *)evaluator->scratch + (sign > 0 ? owner : opponent_of(owner));
  lookup_move_to(network_of(evaluator)->lookup, view,
                 sign > 0 ? pieces : (PieceBits){pieces.opposing, pieces.own});
  return view;
}

/* NULL if the fast way does not serve. */
static const LookupView *present_view(Evaluator *evaluator, const Game *game, int sign) {
  PieceBits pieces;
  if (network_of(evaluator)->lookup->lanes == 0 || !game->type->bitboards ||
      !game->type->bitboards(game, &pieces))
    return NULL;
  return view_of(evaluator, pieces, game->type->to_play(game), sign);
}

static void find_states(const NtupleDesign *design, const int8_t *inputs, int sign, int *states) {
  int cells = cell_count(design), planes = plane_count(design), levels = design->levels;
  for (int cell = 0; cell < cells; cell++) {
    int plane = 0;
    while (plane + 1 < planes && inputs[plane * cells + cell] == 0) plane++;
    int input = sign * inputs[plane * cells + cell], size = input < 0 ? -input : input;
    int distance = plane * levels + (size < levels ? size : levels);
    states[cell] = planes * levels + ((input > 0) - (input < 0)) * distance;
  }
}

/* The plain way, for any game. */
static bool terms_from_inputs(const NtupleDesign *design, const Game *game, int sign,
                              ValueTerms *terms, Error *error) {
  int8_t inputs[GAME_MAX_INPUTS];
  int states[GAME_MAX_CELLS] = {0}, radix = board_of(design).states, first_weight = 0, count = 0;
  if (!game->type->inputs(game, inputs, error)) return false;
  find_states(design, inputs, sign, states);
  const Tuples *tuples = &design->parsed;
  const uint16_t *cell = tuples->cells;
  for (const TupleTable *table = tuples->tables; count < tuples->image_count; table++) {
    for (int image = 0; image < table->images; image++) {
      int index = 0;
      for (int i = 0; i < table->length; i++) index = index * radix + states[*cell++];
      terms->list[count++] = (ValueTerm){first_weight + index, (float)sign};
    }
    first_weight += (int)tuples_table_size(radix, table->length);
  }
  for (int i = plane_count(design) * cell_count(design); i < design->inputs; i++)
    terms->list[count++] = (ValueTerm){first_weight++, inputs[i]};
  terms->count = count;
  return true;
}

static bool value_terms(Evaluator *evaluator, const Game *game, ValueTerms *terms, Error *error) {
  const Ntuple *network = network_of(evaluator);
  int sign = sign_for(network->design, game->type->to_play(game));
  const LookupView *view = present_view(evaluator, game, sign);
  if (!view) return terms_from_inputs(network->design, game, sign, terms, error);
  int count = terms->count = network->design->parsed.image_count;
  for (int i = 0; i < count; i++) {
    int base = (int)(network->lookup->bases[i / LOOKUP_BLOCK] - network->weights);
    terms->list[i] = (ValueTerm){base + view->indices[i], (float)sign};
  }
  return true;
}

/* Adding 0 turns -0 into 0, so that the fast way gives the same bits. */
static double value_of(const Ntuple *network, const ValueTerms *terms) {
  double sums[LOOKUP_BLOCK] = {0};
  for (int i = 0; i < terms->count; i++)
    sums[i % LOOKUP_BLOCK] += network->weights[terms->list[i].parameter] * terms->list[i].factor;
  return lookup_fold(sums) + 0;
}

static bool predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error) {
  const Ntuple *network = network_of(evaluator);
  int sign = sign_for(network->design, game->type->to_play(game));
  const LookupView *view = present_view(evaluator, game, sign);
  ValueTerms terms;
  if (!view && !terms_from_inputs(network->design, game, sign, &terms, error)) return false;
  prediction->value =
      view ? sign * lookup_sum(network->lookup, view) + 0 : value_of(network, &terms);
  return true;
}

static bool value_successors(Evaluator *evaluator, const Successors *moves, Colour mover,
                             double *values) {
  const Ntuple *network = network_of(evaluator);
  if (network->lookup->lanes == 0) return false;
  int sign = -sign_for(network->design, opponent_of(mover));
  LookupView *view = view_of(evaluator, moves->before, mover, sign);
  lookup_sums_after(network->lookup, view, moves, sign, values);
  for (int i = 0; i < moves->count; i++) values[i] = sign * values[i] + 0;
  return true;
}

static bool values_endings(const Model *model) {
  return ((const Ntuple *)model)->design->endings == BY_WEIGHTS;
}

static int tensors(const Design *design, Tensor list[MODEL_MAX_TENSORS]) {
  list[0] = (Tensor){.rows = parameter_count(design), .columns = 1};
  return 1;
}

static double *live_parameters(Model *model) { return ((Ntuple *)model)->weights; }

const ModelType ntuple_model = {
    .name = "ntuple",
    .about = "tables of weights for small groups of cells; their sum is the position's value",
    .heads = MODEL_VALUE,
    .design_bytes = sizeof(NtupleDesign),
    .shape = SHAPE,
    .from_game = FROM_GAME,
    .options = OPTIONS,
    .adapt = adapt,
    .complete = complete,
    .fits = fits,
    .parameter_count = parameter_count,
    .model_bytes = model_bytes,
    .compile = compile,
    .begin = begin,
    .predict = predict,
    .value_successors = value_successors,
    .values_endings = values_endings,
    .tensors = tensors,
    .value_terms = value_terms,
    .live_parameters = live_parameters,
};
