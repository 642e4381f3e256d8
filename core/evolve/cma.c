#include "evolve/cma.h"

#include <math.h>
#include <string.h>

#include "base/maths.h"

/* The tutorial's table 1, for n genes and a population of lambda. */
typedef struct {
  double mu_eff;             /* the number of equal parents that the weights amount to */
  double c_sigma, d_sigma;   /* the rate of sigma's path, and the damping of sigma */
  double c_c;                /* the rate of the covariance's path */
  double c_1, c_mu;          /* the rates of the rank-one and rank-mu updates */
  double positive, negative; /* what turns the raw weights of each sign into weights */
} Rates;

/* It is above 0 for the better half. Ranks count from 0. */
static double raw_weight(int lambda, int rank) {
  return maths_log((lambda + 1) / 2.0 / (rank + 1));
}

static Rates rates_for(const Covariance *matrix, int lambda, bool active) {
  double n = matrix->size, sums[2] = {0, 0}, squares[2] = {0, 0};
  for (int rank = 0; rank < lambda; rank++) {
    double weight = raw_weight(lambda, rank);
    sums[weight < 0] += fabs(weight);
    squares[weight < 0] += weight * weight;
  }
  double mu_eff = sums[0] * sums[0] / squares[0], mu_eff_negative = sums[1] * sums[1] / squares[1];

  Rates rates = {.mu_eff = mu_eff, .positive = 1 / sums[0]};
  /* This has pycma's 3 for the tutorial's 5, which saves a few evaluations. */
  rates.c_sigma = (mu_eff + 2) / (n + mu_eff + 3);
  rates.d_sigma = 1 + 2 * fmax(0, sqrt(fmax(0, mu_eff - 1) / (n + 1)) - 1) + rates.c_sigma;
  rates.c_c = (4 + mu_eff / n) / (n + 4 + 2 * mu_eff / n);
  rates.c_1 = 2 / ((n + 1.3) * (n + 1.3) + mu_eff);
  /* The quarter, which pycma has too, keeps this rate above 0 when there is only one parent. */
  rates.c_mu = 2 * (0.25 + mu_eff - 2 + 1 / mu_eff) / ((n + 2) * (n + 2) + mu_eff);
  if (matrix->diagonal) {
    /* A diagonal has far fewer entries to learn, so it can learn them faster. */
    rates.c_1 *= (n + 2) / 3;
    rates.c_mu *= (n + 2) / 3;
  }
  rates.c_mu = fmin(rates.c_mu, 1 - rates.c_1);
  if (active) {
    double no_decay = 1 + rates.c_1 / rates.c_mu, by_mass = 1 + 2 * mu_eff_negative / (mu_eff + 2);
    double stays_positive = (1 - rates.c_1 - rates.c_mu) / (n * rates.c_mu);
    rates.negative = fmin(fmin(no_decay, by_mass), stays_positive) / sums[1];
  }
  return rates;
}

static double *vector_of(const Cma *cma, double *vectors, int member) {
  return vectors + (size_t)member * (size_t)cma->covariance.size;
}

static double squared_length(const double *vector, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += vector[i] * vector[i];
  return sum;
}

void cma_draw(const Cma *cma, CmaSample *sample, int member, Rng rng, double *genes) {
  int n = cma->covariance.size;
  double *z = vector_of(cma, sample->normals, member), *y = vector_of(cma, sample->steps, member);
  rng = rng_branch(rng, (uint64_t)member);
  rng_normals(&rng, z, n);
  covariance_transform(&cma->covariance, z, y);
  for (int i = 0; i < n; i++) genes[i] = genome_clamp(cma->mean[i] + cma->sigma * y[i]);
}

/* The weighted mean of the better half's vectors. */
static void recombine(const Cma *cma, const CmaSample *sample, double *vectors, double *mean) {
  memset(mean, 0, (size_t)cma->covariance.size * sizeof *mean);
  for (int member = 0; member < sample->members; member++) {
    double weight = sample->weights[member];
    if (weight <= 0) continue;
    const double *vector = vector_of(cma, vectors, member);
    for (int i = 0; i < cma->covariance.size; i++) mean[i] += weight * vector[i];
  }
}

/* A path is a fading sum of steps, scaled to keep their variance if selection is random. */
static void extend_path(double *path, double rate, double mass, const double *step, int count) {
  double take = sqrt(rate * (2 - rate) * mass);
  for (int i = 0; i < count; i++) path[i] = (1 - rate) * path[i] + take * step[i];
}

/* The rank-one and rank-mu updates, as one blend of the members' steps and the path. */
static void adapt_covariance(Cma *cma, CmaSample *sample, const Rates *rates, bool path_held) {
  int n = cma->covariance.size, lambda = sample->members;
  double keep = 1 - rates->c_1;
  if (path_held) keep += rates->c_1 * rates->c_c * (2 - rates->c_c);
  for (int member = 0; member < lambda; member++) {
    double weight = rates->c_mu * sample->weights[member];
    keep -= weight;
    /* A bad step counts as one of ordinary length, so that no variance can become negative. */
    if (weight < 0)
      weight *= n / fmax(squared_length(vector_of(cma, sample->normals, member), n), 0x1p-100);
    sample->weights[member] = weight;
  }
  memcpy(vector_of(cma, sample->steps, lambda), cma->covariance_path, (size_t)n * sizeof(double));
  sample->weights[lambda] = rates->c_1;
  covariance_blend(&cma->covariance, keep, sample->steps, sample->weights, lambda + 1);
}

/* Sigma grows by a factor, and takes over any drift in the covariance's size. */
static void adapt_sigma(Cma *cma, double growth) {
  double drift = covariance_rescale(&cma->covariance);
  for (int i = 0; i < cma->covariance.size; i++) cma->covariance_path[i] /= drift;
  cma->sigma = fmax(CMA_LEAST_SIGMA, fmin(cma->sigma * growth * drift, GENOME_LIMIT));
}

void cma_update(Cma *cma, CmaSample *sample, const int *order, bool active) {
  int n = cma->covariance.size, lambda = sample->members;
  Rates rates = rates_for(&cma->covariance, lambda, active);
  for (int rank = 0; rank < lambda; rank++) {
    double weight = raw_weight(lambda, rank);
    sample->weights[order[rank]] = weight * (weight > 0 ? rates.positive : rates.negative);
  }
  double *step = vector_of(cma, sample->steps, lambda);
  cma->updates++;

  /* 1. Sigma's path follows the parents' normals. It is long if their steps have agreed. */
  recombine(cma, sample, sample->normals, step);
  extend_path(cma->sigma_path, rates.c_sigma, rates.mu_eff, step, n);
  double expected = sqrt(n) * (1 - 1 / (4.0 * n) + 1 / (21.0 * n * n));
  double length = sqrt(squared_length(cma->sigma_path, n)) / expected;

  /* 2. The mean moves to the parents' mean. */
  recombine(cma, sample, sample->steps, step);
  for (int i = 0; i < n; i++) cma->mean[i] = genome_clamp(cma->mean[i] + cma->sigma * step[i]);

  /* 3. The covariance's path follows the mean, but is held back while sigma is growing fast. */
  double filled = 1 - maths_exp(2.0 * cma->updates * maths_log(1 - rates.c_sigma));
  bool held = length / sqrt(filled) >= 1.4 + 2.0 / (n + 1);
  extend_path(cma->covariance_path, rates.c_c, held ? 0 : rates.mu_eff, step, n);

  /* 4. The covariance and sigma adapt. */
  adapt_covariance(cma, sample, &rates, held);
  adapt_sigma(cma, maths_exp(fmin(1, rates.c_sigma / rates.d_sigma * (length - 1))));

  /* 5. A large matrix changes slowly, and takes cubic time to factorise, so that is done seldom. */
  int period = (int)fmax(1, fmin(0.25 / (n * (rates.c_1 + rates.c_mu)), 1000));
  if (cma->covariance.diagonal || cma->updates % period == 0)
    covariance_factorise(&cma->covariance);
}

void cma_narrow(Cma *cma, const Bounds *bounds, double *scratch) {
  covariance_deviations(&cma->covariance, scratch);
  for (int i = 0; i < cma->covariance.size; i++) {
    double step = cma->sigma * scratch[i], room = bounds_longest_step(bounds, i);
    scratch[i] = room > 0 && step > room ? room / step : 1;
    double mean = bounds_turn_back(bounds, i, cma->mean[i]), sign = mean == cma->mean[i] ? 1 : -1;
    cma->mean[i] = genome_clamp(mean);
    cma->sigma_path[i] *= sign;
    scratch[i] *= sign;
    cma->covariance_path[i] *= scratch[i];
  }
  covariance_scale(&cma->covariance, scratch);
  adapt_sigma(cma, 1);
}
