/* A NEAT network with one output, as a model. In Go it scores each move from the inputs of local
 * neurons (blueprint/local/features.h), and elsewhere it values a position from the game's inputs.
 * The score or the value is the output's sum, before any sigmoid. Nothing is kept between
 * positions, so a link that closes a loop reads 0.
 *
 * The type's parameters are the weights of the network that NEAT starts from, which links each
 * input and then the bias to the output. Networks that have grown are a NeatFamily. */
#pragma once

#include "models/model.h"
#include "models/neat/circuit.h"

typedef struct {
  Design design;
  int inputs;
  bool features; /* they are Go's */
} NeatDesign;

/* It points to the design and the genomes, which must outlive it and suit each other. */
typedef struct {
  Family family;
  const NeatGenome *const *genomes;
} NeatFamily;

NeatFamily neat_family(const Design *design, const NeatGenome *const *genomes, int count);

/* For the folder's own files: the compiled Model. */
typedef struct {
  Model model;
  Simd simd;
  const Circuit *circuit;
  void *go_units;
} Neat;

/* How go.c has it play Go. It needs so many aligned bytes besides. */
size_t neat_go_bytes(int units);
void neat_go_compile(Neat *neat, void *memory);
bool neat_go_predict(Evaluator *evaluator, const Game *game, Prediction *prediction, Error *error);
bool neat_go_choose(Evaluator *evaluator, const Game *game, Rng *rng, Move *move, Error *error);
