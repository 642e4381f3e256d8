#include "evolve/bounds.h"

#include <math.h>

static double clamp(double gene, double lower, double upper) {
  return fmax(lower, fmin(gene, upper));
}

/* It is reckoned from the bound that was passed, since the other may be 1e100 away. */
static double reflect(double gene, double lower, double upper) {
  if (lower == upper) return lower;
  if (gene >= lower && gene <= upper) return gene;
  double width = upper - lower;
  double past = fmod(gene < lower ? lower - gene : gene - upper, 2 * width);
  if (past > width) past = 2 * width - past;
  return clamp(gene < lower ? lower + past : upper - past, lower, upper);
}

void bounds_reflect(const Bounds *bounds, Genome *genome) {
  for (int i = 0; i < genome->count; i++)
    genome->genes[i] = reflect(genome->genes[i], bounds->lower[i], bounds->upper[i]);
}

void bounds_step(const Bounds *bounds, Genome *genome, const Genome *origin, double size,
                 bool mirrored) {
  for (int i = 0; i < genome->count; i++) {
    double from = origin->genes[i], gene = genome->genes[i];
    double length = fmin(size, bounds_longest_step(bounds, i));
    double near = fmin(from - bounds->lower[i], bounds->upper[i] - from);
    if (mirrored) length = clamp(near / 2, length / 10, length); /* so it can leave a bound */
    if (length < size) gene = from + (gene - from) * (length / size);
    genome->genes[i] = clamp(gene, bounds->lower[i], bounds->upper[i]);
  }
}

/* The parabola at a bound reaches this far to each side of it. */
static double margin_at(double bound, double width) { return fmin(1 + fabs(bound), width) / 20; }

double bounds_turn_back(const Bounds *bounds, int gene, double value) {
  double lower = bounds->lower[gene], upper = bounds->upper[gene];
  return reflect(value, lower - margin_at(lower, upper - lower),
                 upper + margin_at(upper, upper - lower));
}

void bounds_fold(const Bounds *bounds, Genome *genome) {
  for (int i = 0; i < genome->count; i++) {
    double lower = bounds->lower[i], upper = bounds->upper[i];
    double below = margin_at(lower, upper - lower), above = margin_at(upper, upper - lower);
    double gene = bounds_turn_back(bounds, i, genome->genes[i]);
    if (gene < lower + below)
      gene = lower + (gene - (lower - below)) * (gene - (lower - below)) / (4 * below);
    else if (gene > upper - above)
      gene = upper - (gene - (upper + above)) * (gene - (upper + above)) / (4 * above);
    genome->genes[i] = clamp(gene, lower, upper);
  }
}

void bounds_unfold(const Bounds *bounds, Genome *genome) {
  for (int i = 0; i < genome->count; i++) {
    double lower = bounds->lower[i], upper = bounds->upper[i], gene = genome->genes[i];
    double below = margin_at(lower, upper - lower), above = margin_at(upper, upper - lower);
    if (gene < lower + below)
      gene = lower - below + 2 * sqrt(below * fmax(0, gene - lower));
    else if (gene > upper - above)
      gene = upper + above - 2 * sqrt(above * fmax(0, upper - gene));
    genome->genes[i] = genome_clamp(gene);
  }
}
