/* Blackman's (2003, 3.6) summation network.
 *
 * Advisers give boards of values. Each hidden node is a weighted sum of them, divided by its total,
 * and the output is a weighted sum of the nodes. An adviser with genes of its own gives a board for
 * each, and its advice is their sum, weighted by those genes. So no board depends on the genome,
 * and each is stored once. Weights may be negative, and then a node's total is that of their sizes.
 *
 * A genome holds each adviser's weight in every node, then the nodes' weights, and then the
 * advisers' own genes.
 */
#pragma once

#include <stdatomic.h>

#include "net/lessons.h"
#include "os/pool.h"

enum { PANEL_MAX_ADVISERS = 64, PANEL_MAX_NODES = 16 };

/* Values and weights are within this of 0, so that no sum of their products is infinite. */
#define PANEL_LIMIT 1e9

typedef struct {
  int advisers, nodes, boards;
  int own_genes[PANEL_MAX_ADVISERS]; /* with none, an adviser gives one board */
  uint8_t adviser_of[PANEL_MAX_BOARDS];
} Panel;

/* Completes a panel that has the rest. False if it would have too many boards. */
bool panel_lay_out(Panel *panel);

int panel_gene_count(const Panel *panel);

/* The output for each legal move of one lesson, before it is normalised. Returns how many there
 * are, or -1 if memory is short. */
int summation_outputs(const Panel *panel, const Lessons *lessons, int lesson, const double *genes,
                      double *outputs);

/* Genomes to be judged on lessons `first` to `end`, which is not included. */
typedef struct {
  const Panel *panel;
  const Lessons *lessons;
  int first, end;
  const double *genes; /* one genome after another */
  int genome_count;
  const atomic_bool *cancelled;
} Examination;

/* Counts, for each genome, the lessons in which the first of its highest moves is the answer. False
 * if memory is short. */
bool summation_examine(const Examination *examination, Pool *pool, int threads, atomic_int *hits);
