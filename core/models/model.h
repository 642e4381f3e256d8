/* The model interface. A model turns positions into a value, a score for each move, or both.
 *
 *   ModelType   one kind of model; list.c has them all
 *   Design      a type, with its shape and its options for play
 *   Model       a design with parameters, compiled. It is read-only, so threads share it.
 *               It may point to its Design, which must outlive it.
 *   Evaluator   one thread's use of a Model, with the scratch memory that it needs
 *   Family      many models of one design: a count, and a way to compile each member
 *
 * The arena and the searches know only these. None of them owns any memory: callers provide it, and
 * there is nothing to release.
 */
#pragma once

#include "base/buffer.h"
#include "base/game.h"
#include "base/option.h"
#include "base/rng.h"
#include "base/simd.h"

typedef struct ModelType ModelType;

/* Each type has a struct of its own that begins with this. */
typedef struct {
  const ModelType *type;
  Simd simd; /* the kernels to compile for */
} Design;

/* Each type has a struct of its own that begins with this, too. */
typedef struct {
  const ModelType *type;
  size_t scratch_bytes; /* for each Evaluator */
} Model;

typedef struct {
  const Model *model;
  void *scratch;
  /* A model that convolves the board looks at it turned by this symmetry (board_features.h), modulo
   * as many as the game has. What it predicts is always about the board as it is. */
  int symmetry;
} Evaluator;

/* What a type predicts, a bit each. */
enum {
  MODEL_VALUE = 1,
  MODEL_SCORES = 2,    /* a higher score is a better move */
  MODEL_LOGITS = 4,    /* the scores are logits: their softmax is a policy */
  MODEL_OWNERSHIP = 8, /* in a game that is planar or has `owners`; in the latter, the lead too */
};

typedef struct {
  /* For the side to play, with 0 for an even game. Its tanh is the expected result, from -1 to 1.
   */
  double value;
  /* The moves that the model would consider, with their scores. A model need not know the rules
   * against repetition, so whoever plays one of these moves must check that it is legal. */
  double scores[GAME_MAX_CHOICES];
  Move moves[GAME_MAX_CHOICES];
  int count;
  /* For each of `cells`, a number whose tanh is 1 if the side to play will own it, and -1 if its
   * opponent will. The lead, in points, follows from those. In a game without owners the lead is
   * 0, and what is predicted is the final board (board_features.h), if anything. */
  int cells;
  double lead;
  float ownership[GAME_MAX_CELLS];
} Prediction;

/* A value or an ownership, from -1 to 1. Weights that have run away can give NaN, which is 0. */
double prediction_squash(double value);

/* The softmax of the logits over the `legal` moves, with 0 for any that the model leaves out. If it
 * gives none of them a logit, they are all alike. */
void prediction_priors(const Prediction *prediction, unsigned heads, const Move *legal, int count,
                       double *priors);

/* Sets `slopes` to a loss's derivative by the value, scores and ownership of a position. */
typedef void Loss(void *context, const Prediction *prediction, Prediction *slopes);

/* A run of a model's parameters that has one role. */
typedef struct {
  int rows, columns;
  bool hidden;   /* a matrix between two hidden layers, with a row for each input */
  double spread; /* the standard deviation of its values before training */
} Tensor;

enum { MODEL_MAX_TENSORS = 256 };

/* A value that is a sum of parameters times factors. A parameter may be in several terms. */
enum { MODEL_MAX_TERMS = 8192 };

typedef struct {
  int parameter;
  float factor;
} ValueTerm;

typedef struct {
  int count;
  ValueTerm list[MODEL_MAX_TERMS];
} ValueTerms;

/* A whole game, as the slot `duel` reports it. */
typedef struct {
  int moves;
  double points[2];
} DuelResult;

struct ModelType {
  const char *name, *about;
  unsigned heads;
  int go_features; /* GO_FEATURES_VERSION if it sees those features in Go, and otherwise 0 */

  /* The design. Each list describes fields of the type's own struct, and may be NULL. */
  size_t design_bytes;
  const Option *shape;     /* what users choose, and what fixes the meaning of the parameters */
  const Option *from_game; /* the rest of the shape, which `adapt` fills in */
  const Option *options;   /* how it plays */
  /* Optional: fails if the type cannot play the game, and otherwise fills in `from_game`. */
  bool (*adapt)(Design *design, const Game *game, Error *error);
  /* Optional: fails if the fields, which are each in range, do not suit each other. It is called
   * last, and may work out more fields from them. It must not keep a text. */
  bool (*complete)(Design *design, Error *error);
  /* Fails, with the reason, unless models of this design can play the game. */
  bool (*fits)(const Design *design, const Game *game, Error *error);

  /* The parameters. These three are NULL in a type whose members are not vectors of numbers, and
   * which therefore has a Family of its own. `compile` sets everything but the Model's `type`. */
  int (*parameter_count)(const Design *design);
  size_t (*model_bytes)(const Design *design);
  void (*compile)(Model *model, const Design *design, const double *parameters);
  /* Optional: a form for files that is shorter than a double, and plays the same. */
  int stored_bytes;
  uint64_t (*store)(double parameter);
  double (*restore)(uint64_t stored);

  /* Optional: readies an Evaluator's scratch memory. */
  void (*begin)(Evaluator *evaluator);
  /* Fills in its heads for an unfinished position that it fits. A prediction may not depend on
   * earlier ones. */
  bool (*predict)(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error);
  /* Optional, for a type with only a value: a fast way to the value of each move's result for the
   * mover, with the bits that `predict` would give. It may decline, with false. */
  bool (*value_successors)(Evaluator *evaluator, const Successors *moves, Colour mover,
                           double *values);
  /* Optional, likewise: whether this model ranks a move that ends the game by the value that it
   * predicts for the final board, as it does any other move, and not by who has won. */
  bool (*values_endings)(const Model *model);
  /* For a type that can be trained: lists the parameters' tensors in order, and counts them. Such
   * a type also has `add_gradient` or `value_terms`. */
  int (*tensors)(const Design *design, Tensor tensors[MODEL_MAX_TENSORS]);
  /* Predicts, asks `loss` about the prediction, and adds the loss's derivative by each parameter to
   * `gradient`. */
  bool (*add_gradient)(Evaluator *evaluator, const Game *game, Loss *loss, void *context,
                       float *gradient, Error *error);
  /* Together, for a value with few terms, which a learner changes after every move. The first gives
   * the terms of a position's value, which are also its gradient. The second gives the model's own
   * copy of the parameters, which a sole user may change without compiling again. */
  bool (*value_terms)(Evaluator *evaluator, const Game *game, ValueTerms *terms, Error *error);
  double *(*live_parameters)(Model *model);
  /* Optional: overwrites some of `parameters`, which are as before training, so that this design
   * plays as a smaller one of the same type does. False if it is not smaller, or is for another
   * game. */
  bool (*inherit)(const Design *design, double *parameters, const Design *smaller,
                  const double *smaller_parameters);

  /* Optional: its own way to choose a legal move, in place of evaluator_choose's. */
  bool (*choose)(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error);
  /* Optional: a fast way to play a whole game between two models of this type, from a start that
   * `can_duel` accepts. It appends each Move to `log`, and gives the result that the referee would.
   * False if memory is short. */
  bool (*can_duel)(const Game *start);
  bool (*duel)(const Model *const models[2], const Game *start, Buffer *log, DuelResult *result);
};

/* Models and scratch memory are aligned to this, which suits every vector kernel. */
enum { MODEL_ALIGNMENT = 64 };

/* Rounds an address up. Allocate MODEL_ALIGNMENT extra bytes to allow for that. */
static inline void *model_align(void *memory) {
  return (char *)memory + -(uintptr_t)memory % MODEL_ALIGNMENT;
}

static inline size_t model_round_up(size_t bytes) { return bytes + -bytes % MODEL_ALIGNMENT; }

/* Empties a buffer, and gives so many aligned bytes in it; NULL if memory is short. */
void *model_memory(Buffer *buffer, size_t bytes);

/* For a type that has parameters. `model` has its `model_bytes`, aligned. */
void model_compile(Model *model, const Design *design, const double *parameters);

typedef struct Family Family;

/* Each kind of family has a struct of its own that begins with this. Threads may share one. */
struct Family {
  const Design *design;
  int count;
  /* The members are many and each plays few games, so a caller should compile one when it is
   * needed, and not all of them beforehand. */
  bool on_demand;
  size_t (*bytes)(const Family *family, int member);
  /* Compiles a member into that many aligned bytes. `scratch` is the calling thread's, to use as it
   * likes. False if memory is short. */
  bool (*compile)(const Family *family, int member, Model *model, Buffer *scratch);
};

/* `scratch` is aligned, and has the model's scratch_bytes. */
Evaluator evaluator_start(const Model *model, void *scratch);

/* The same, with its scratch memory in a buffer. */
bool evaluator_open(Evaluator *evaluator, const Model *model, Buffer *scratch, Error *error);

static inline bool evaluator_predict(Evaluator *evaluator, const Game *game, Prediction *prediction,
                                     Error *error) {
  return evaluator->model->type->predict(evaluator, game, prediction, error);
}

/* The same for a model with scores, but it lists only legal moves, and at least one. */
bool evaluator_predict_legal(Evaluator *evaluator, const Game *game, Prediction *prediction,
                             Error *error);

/* The next three take an unfinished game. They may play moves on it, and take them back. */

/* A score for each legal move that the model would consider. If it has only a value, that is the
 * value of the move's result for the mover, where a won game is worth infinity and a drawn one 0.
 */
bool evaluator_rank(Evaluator *evaluator, Game *game, Prediction *ranking, Error *error);

/* The same by the values of the moves' results, for any model that has a value. */
bool evaluator_rank_by_value(Evaluator *evaluator, Game *game, Prediction *ranking, Error *error);

#define MODEL_TIE 1e-6

/* The model's move: by the type's own `choose`, or else the one that it ranks highest, with lots
 * drawn among equals. Values within MODEL_TIE of the highest count as equal; scores do not. */
bool evaluator_choose(Evaluator *evaluator, Game *game, Rng *rng, Move *move, Error *error);
