#include "net/summation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

/* Some genomes, and room to work. */
typedef struct {
  Lanes weights[PANEL_MAX_ADVISERS][PANEL_MAX_NODES], outputs[PANEL_MAX_NODES];
  Lanes own[PANEL_MAX_BOARDS], factors[PANEL_MAX_BOARDS];
} Bench;

static float as_weight(double gene) {
  return fabs(gene) < 1 / PANEL_LIMIT ? 0 : (float)fmax(-PANEL_LIMIT, fmin(gene, PANEL_LIMIT));
}

static void seat(Bench *bench, const Panel *panel, int lane, const double *genes) {
  for (int adviser = 0; adviser < panel->advisers; adviser++)
    for (int node = 0; node < panel->nodes; node++)
      bench->weights[adviser][node].at[lane] = as_weight(*genes++);
  for (int node = 0; node < panel->nodes; node++)
    bench->outputs[node].at[lane] = as_weight(*genes++);
  for (int board = 0; board < panel->boards; board++)
    bench->own[board].at[lane] =
        panel->own_genes[panel->adviser_of[board]] ? as_weight(*genes++) : 1;
}

/* The whole network is linear but for the nodes' totals. So once those are known, each board has a
 * factor, and a move's output is the sum of its votes times their boards' factors. */
static inline void find_factors(Bench *bench, const Panel *panel, const Vote *totals,
                                uint32_t count) {
  Lanes advice[PANEL_MAX_ADVISERS], say[PANEL_MAX_ADVISERS];
  for (int adviser = 0; adviser < panel->advisers; adviser++)
    for (int i = 0; i < LANES; i++) advice[adviser].at[i] = say[adviser].at[i] = 0;
  for (const Vote *total = totals; total < totals + count; total++) {
    Lanes *sum = &advice[panel->adviser_of[total->board]];
    for (int i = 0; i < LANES; i++)
      sum->at[i] += fabsf(bench->own[total->board].at[i]) * total->value;
  }
  for (int node = 0; node < panel->nodes; node++) {
    Lanes share = {{0}};
    for (int adviser = 0; adviser < panel->advisers; adviser++)
      for (int i = 0; i < LANES; i++)
        share.at[i] += fabsf(bench->weights[adviser][node].at[i]) * advice[adviser].at[i];
    /* A node with no total has nothing in it to share out. */
    for (int i = 0; i < LANES; i++)
      share.at[i] = bench->outputs[node].at[i] / (share.at[i] + (float)(share.at[i] == 0));
    for (int adviser = 0; adviser < panel->advisers; adviser++)
      for (int i = 0; i < LANES; i++)
        say[adviser].at[i] += share.at[i] * bench->weights[adviser][node].at[i];
  }
  for (int i = 0; i < LANES; i++)
    bench->factors[0].at[i] = 0; /* the board of a move that nobody voted for */
  for (const Vote *total = totals; total < totals + count; total++) {
    int board = total->board, adviser = panel->adviser_of[board];
    for (int i = 0; i < LANES; i++)
      bench->factors[board].at[i] = say[adviser].at[i] * bench->own[board].at[i];
  }
}

/* Sums the votes for one move, and returns where the next move's begin. */
static inline const Vote *find_output(const Bench *bench, const Vote *vote, const Vote *end,
                                      Lanes *output) {
  Move move = vote->move;
  for (int i = 0; i < LANES; i++) output->at[i] = vote->value * bench->factors[vote->board].at[i];
  for (vote++; vote < end && vote->move == move; vote++)
    for (int i = 0; i < LANES; i++)
      output->at[i] += vote->value * bench->factors[vote->board].at[i];
  return vote;
}

int summation_outputs(const Panel *panel, const Lessons *lessons, int lesson, const double *genes,
                      double *outputs) {
  Bench *bench = aligned_alloc(_Alignof(Bench), sizeof *bench);
  if (!bench) return -1;
  int count = 0;
  for (int lane = 0; lane < LANES; lane++) seat(bench, panel, lane, genes);
  const Lesson *at = (const Lesson *)lessons->lessons.bytes + lesson;
  const Vote *vote = (const Vote *)lessons->votes.bytes + at->first, *end = vote + at->count;
  find_factors(bench, panel, end, at->totals);
  while (vote < end) {
    Lanes output;
    vote = find_output(bench, vote, end, &output);
    outputs[count++] = output.at[0];
  }
  free(bench);
  return count;
}

static inline void examine_lesson(Bench *bench, const Examination *exam, int lesson,
                                  int hits[LANES]) {
  const Lesson *at = (const Lesson *)exam->lessons->lessons.bytes + lesson;
  const Vote *vote = (const Vote *)exam->lessons->votes.bytes + at->first, *end = vote + at->count;
  find_factors(bench, exam->panel, end, at->totals);
  /* The best output before the answer, the answer's, and the best after it. */
  Lanes best[3], output;
  for (int i = 0; i < LANES; i++) best[0].at[i] = best[1].at[i] = best[2].at[i] = -INFINITY;
  while (vote < end) {
    Lanes *most = &best[(vote->move >= at->answer) + (vote->move > at->answer)];
    vote = find_output(bench, vote, end, &output);
    for (int i = 0; i < LANES; i++)
      most->at[i] = output.at[i] > most->at[i] ? output.at[i] : most->at[i];
  }
  for (int i = 0; i < LANES; i++)
    hits[i] += (best[1].at[i] > best[0].at[i]) & (best[1].at[i] >= best[2].at[i]);
}

typedef struct {
  const Examination *exam;
  atomic_int *hits;
  atomic_long next;
  atomic_bool failed;
} Session;

/* A piece of work is some lessons, few enough to stay in the cache, for one benchful of genomes. */
static inline void examine_pieces(Session *session) {
  enum { LESSONS = 512 };
  const Examination *exam = session->exam;
  Bench *bench = aligned_alloc(_Alignof(Bench), sizeof *bench);
  if (!bench) atomic_store(&session->failed, true);
  long benches = (exam->genome_count - 1) / LANES + 1, genes = panel_gene_count(exam->panel);
  while (bench && !atomic_load(exam->cancelled)) {
    long piece = atomic_fetch_add(&session->next, 1);
    long first = exam->first + piece / benches * LESSONS, genome = piece % benches * LANES;
    if (first >= exam->end) break;
    int hits[LANES] = {0},
        used = exam->genome_count - genome < LANES ? (int)(exam->genome_count - genome) : LANES;
    for (int lane = 0; lane < LANES; lane++)
      seat(bench, exam->panel, lane, exam->genes + (genome + lane % used) * genes);
    for (long lesson = first; lesson < first + LESSONS && lesson < exam->end; lesson++)
      examine_lesson(bench, exam, (int)lesson, hits);
    for (int lane = 0; lane < used; lane++)
      atomic_fetch_add(&session->hits[genome + lane], hits[lane]);
  }
  free(bench);
}

#if defined(__x86_64__)
/* The same operations in the same order, and so the same bits, in vectors twice as wide. */
__attribute__((flatten, target("avx2"))) static void examine_widely(Session *session) {
  examine_pieces(session);
}
#endif

static void examine(void *session, int worker) {
  (void)worker;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) {
    examine_widely(session);
    return;
  }
#endif
  examine_pieces(session);
}

bool summation_examine(const Examination *examination, Pool *pool, int threads, atomic_int *hits) {
  Session session = {.exam = examination, .hits = hits};
  for (int i = 0; i < examination->genome_count; i++) atomic_init(&hits[i], 0);
  pool_run(pool, threads, examine, &session);
  return !atomic_load(&session.failed);
}
