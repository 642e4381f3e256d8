#include "models/advisers/summation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "models/model.h"

bool panel_lay_out(Panel *panel) {
  panel->boards = 0;
  for (int adviser = 0; adviser < panel->advisers; adviser++) {
    int boards = panel->own_genes[adviser] ? panel->own_genes[adviser] : 1;
    if (boards > PANEL_MAX_BOARDS - panel->boards) return false;
    memset(panel->adviser_of + panel->boards, adviser, (size_t)boards);
    panel->boards += boards;
  }
  return true;
}

int panel_gene_count(const Panel *panel) {
  int count = (panel->advisers + 1) * panel->nodes;
  for (int adviser = 0; adviser < panel->advisers; adviser++) count += panel->own_genes[adviser];
  return count;
}

/* Genomes are worked on side by side, in loops that compilers turn into vector code. */
enum { LANES = 32 };

typedef struct {
  _Alignas(64) float at[LANES];
} Lanes;

/* A lane each of some genomes' weights, and of the factors that they give the boards. */
typedef struct {
  Lanes weights[PANEL_MAX_ADVISERS][PANEL_MAX_NODES], outputs[PANEL_MAX_NODES];
  Lanes own[PANEL_MAX_BOARDS], factors[PANEL_MAX_BOARDS];
} GenomeBlock;

/* The power of two that brings the largest of some genes to about 2^15. */
static int exponent_for(const double *genes, int count, int stride, double largest) {
  for (int i = 0; i < count; i++, genes += stride) largest = fmax(largest, fabs(*genes));
  return largest > 0 ? 15 - ilogb(largest) : 0;
}

static float as_weight(double gene, int exponent) {
  double weight = ldexp(gene, exponent);
  return fabs(weight) < PANEL_LEAST ? 0 : (float)weight;
}

static void load_genome(GenomeBlock *block, const Panel *panel, int lane, const double *genes) {
  int nodes = panel->nodes, own_genes = panel_gene_count(panel) - (panel->advisers + 1) * nodes;
  for (int node = 0; node < nodes; node++) {
    int exponent = exponent_for(genes + node, panel->advisers, nodes, 0);
    for (int adviser = 0; adviser < panel->advisers; adviser++)
      block->weights[adviser][node].at[lane] = as_weight(genes[adviser * nodes + node], exponent);
  }
  genes += (ptrdiff_t)panel->advisers * nodes;
  int exponent = exponent_for(genes, nodes, 1, 0);
  for (int node = 0; node < nodes; node++)
    block->outputs[node].at[lane] = as_weight(*genes++, exponent);
  /* A board that has no gene has a weight of 1. */
  exponent = exponent_for(genes, own_genes, 1, own_genes < panel->boards ? 1 : 0);
  for (int board = 0; board < panel->boards; board++)
    block->own[board].at[lane] =
        as_weight(panel->own_genes[panel->adviser_of[board]] ? *genes++ : 1, exponent);
}

/* The whole network is linear but for the nodes' totals. So once those are known, each board has a
 * factor, and a move's output is the sum of its votes times their boards' factors. */
static inline void find_factors(GenomeBlock *block, const Panel *panel, const Vote *totals,
                                uint32_t count) {
  Lanes advice[PANEL_MAX_ADVISERS], influence[PANEL_MAX_ADVISERS];
  for (int adviser = 0; adviser < panel->advisers; adviser++)
    for (int i = 0; i < LANES; i++) advice[adviser].at[i] = influence[adviser].at[i] = 0;
  for (const Vote *total = totals; total < totals + count; total++) {
    Lanes *sum = &advice[panel->adviser_of[total->board]];
    for (int i = 0; i < LANES; i++)
      sum->at[i] += fabsf(block->own[total->board].at[i]) * total->value;
  }
  for (int node = 0; node < panel->nodes; node++) {
    Lanes share = {{0}};
    for (int adviser = 0; adviser < panel->advisers; adviser++)
      for (int i = 0; i < LANES; i++)
        share.at[i] += fabsf(block->weights[adviser][node].at[i]) * advice[adviser].at[i];
    /* A node whose total is 0 has no output, so it is divided by 1. */
    for (int i = 0; i < LANES; i++)
      share.at[i] = block->outputs[node].at[i] / (share.at[i] + (float)(share.at[i] == 0));
    for (int adviser = 0; adviser < panel->advisers; adviser++)
      for (int i = 0; i < LANES; i++)
        influence[adviser].at[i] += share.at[i] * block->weights[adviser][node].at[i];
  }
  for (int i = 0; i < LANES; i++)
    block->factors[0].at[i] = 0; /* the board of a move that nobody voted for */
  for (const Vote *total = totals; total < totals + count; total++) {
    int board = total->board, adviser = panel->adviser_of[board];
    for (int i = 0; i < LANES; i++)
      block->factors[board].at[i] = influence[adviser].at[i] * block->own[board].at[i];
  }
}

/* Sums the votes for one move, and returns where the next move's begin. */
static inline const Vote *find_output(const GenomeBlock *block, const Vote *vote, const Vote *end,
                                      Lanes *output) {
  Move move = vote->move;
  for (int i = 0; i < LANES; i++) output->at[i] = vote->value * block->factors[vote->board].at[i];
  for (vote++; vote < end && vote->move == move; vote++)
    for (int i = 0; i < LANES; i++)
      output->at[i] += vote->value * block->factors[vote->board].at[i];
  return vote;
}

int summation_shares(const Panel *panel, const Examples *examples, const double *genes,
                     double *shares) {
  GenomeBlock *block = aligned_alloc(_Alignof(GenomeBlock), sizeof *block);
  if (!block) return -1;
  int count = 0;
  for (int lane = 0; lane < LANES; lane++) load_genome(block, panel, lane, genes);
  const Example *at = examples->list.bytes;
  const Vote *vote = (const Vote *)examples->votes.bytes + at->first, *end = vote + at->count;
  find_factors(block, panel, end, at->totals);
  double total = 0;
  for (Lanes output; vote < end; count++) {
    vote = find_output(block, vote, end, &output);
    shares[count] = output.at[0];
    total += fabs(shares[count]);
  }
  for (int i = 0; i < count && total > 0; i++) shares[i] /= total;
  free(block);
  return count;
}

static inline void score_example(GenomeBlock *block, const Scoring *scoring, int example,
                                 int hits[LANES]) {
  const Example *at = (const Example *)scoring->examples->list.bytes + example;
  const Vote *vote = (const Vote *)scoring->examples->votes.bytes + at->first,
             *end = vote + at->count;
  find_factors(block, scoring->panel, end, at->totals);
  /* The best output before the target, the target's, and the best after it. */
  Lanes best[3], output;
  for (int i = 0; i < LANES; i++) best[0].at[i] = best[1].at[i] = best[2].at[i] = -INFINITY;
  while (vote < end) {
    Lanes *most = &best[(vote->move >= at->target) + (vote->move > at->target)];
    vote = find_output(block, vote, end, &output);
    for (int i = 0; i < LANES; i++)
      most->at[i] = output.at[i] > most->at[i] ? output.at[i] : most->at[i];
  }
  for (int i = 0; i < LANES; i++)
    hits[i] += (best[1].at[i] > best[0].at[i]) & (best[1].at[i] >= best[2].at[i]);
}

/* A piece of work is some examples, few enough to stay in the cache, for one block of genomes. */
enum { EXAMPLES = 512 };

static long block_count(const Scoring *scoring) { return (scoring->genome_count - 1) / LANES + 1; }

static inline void score_piece(const Scoring *scoring, long piece, GenomeBlock *block) {
  long first = scoring->first + piece / block_count(scoring) * EXAMPLES;
  long genome = piece % block_count(scoring) * LANES, genes = panel_gene_count(scoring->panel);
  long used = scoring->genome_count - genome < LANES ? scoring->genome_count - genome : LANES;
  int hits[LANES] = {0};
  for (int lane = 0; lane < LANES; lane++)
    load_genome(block, scoring->panel, lane, scoring->genes + (genome + lane % used) * genes);
  for (long example = first; example < first + EXAMPLES && example < scoring->end; example++)
    score_example(block, scoring, (int)example, hits);
  for (int lane = 0; lane < used; lane++)
    atomic_fetch_add(&scoring->hits[genome + lane], hits[lane]);
}

#ifdef SIMD_X86
/* The same operations in the same order, and so the same bits, in vectors twice as wide. */
__attribute__((flatten)) AVX2 static void score_piece_avx2(const Scoring *scoring, long piece,
                                                           GenomeBlock *block) {
  score_piece(scoring, piece, block);
}
#else
#define score_piece_avx2 score_piece
#endif

static bool score(void *context, long piece, Worker *worker, Error *error) {
  const Scoring *scoring = context;
  GenomeBlock *block = model_memory(worker->scratch, sizeof *block);
  if (!block) return error_no_memory(error);
  (scoring->simd >= SIMD_AVX2 ? score_piece_avx2 : score_piece)(scoring, piece, block);
  return true;
}

bool summation_count_hits(Executor *executor, Scoring *scoring, Error *error) {
  long runs = (scoring->end - scoring->first + EXAMPLES - 1) / EXAMPLES;
  for (int i = 0; i < scoring->genome_count; i++) atomic_init(&scoring->hits[i], 0);
  return parallel_for(executor, runs * block_count(scoring), 1, score, scoring, error);
}
