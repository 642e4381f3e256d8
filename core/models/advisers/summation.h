/* Blackman's (2003, 3.6) summation network.
 *
 * Advisers give boards of values. Each hidden node is a weighted sum of them, divided by its total,
 * and the output is a weighted sum of the nodes. An adviser with genes of its own gives a board for
 * each, and its advice is their sum, weighted by those genes. So no board depends on the genome,
 * and each is stored once. Weights may be negative, and then a node's total is that of their sizes.
 *
 * The shares of the output do not depend on the scale of the values, of a node's weights, of the
 * nodes' weights, or of the boards' weights. So each of those is brought by a power of two to a
 * size that suits single precision.
 *
 * A genome holds each adviser's weight in every node, then the nodes' weights, and then the
 * advisers' own genes.
 */
#pragma once

#include "base/parallel.h"
#include "base/simd.h"
#include "models/advisers/examples.h"

enum { PANEL_MAX_ADVISERS = 64, PANEL_MAX_NODES = 16 };

typedef struct {
  int advisers, nodes, boards;
  int own_genes[PANEL_MAX_ADVISERS]; /* with none, an adviser gives one board */
  uint8_t adviser_of[PANEL_MAX_BOARDS];
} Panel;

/* Completes a panel that has the rest. False if it would have too many boards. */
bool panel_lay_out(Panel *panel);

int panel_gene_count(const Panel *panel);

/* Writes the share of the output that each legal move of the first example gets, in order of move.
 * Their sizes add up to 1, unless all are 0. Returns how many there are, or -1 if memory is short.
 */
int summation_shares(const Panel *panel, const Examples *examples, const double *genes,
                     double *shares);

/* Genomes to be judged on examples `first` to `end`, which is not included. */
typedef struct {
  const Panel *panel;
  const Examples *examples;
  int first, end;
  const double *genes; /* one genome after another */
  int genome_count;
  Simd simd;
  atomic_int *hits; /* by genome */
} Scoring;

/* Sets each genome's hits: the examples in which the first of its highest moves is the target. */
bool summation_count_hits(Executor *executor, Scoring *scoring, Error *error);
