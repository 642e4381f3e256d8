#include "arena/ratings.h"

#include <math.h>
#include <stdbool.h>

#include "base/maths.h"

/* Four sums in a fixed order are as repeatable as one, and can be worked out side by side. */
static double dot(const double *a, const double *b, size_t count) {
  double sums[4] = {0};
  size_t i = 0;
  for (; i + 4 <= count; i += 4)
    for (size_t k = 0; k < 4; k++) sums[k] += a[i + k] * b[i + k];
  for (; i < count; i++) sums[0] += a[i] * b[i];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static double games_between(size_t n, const double *points, size_t i, size_t j) {
  return points[i * n + j] + points[j * n + i];
}

/* The log-likelihood's gradient, and Fisher's information. The games say nothing about the mean
 * rating, so 1 / n is added to every entry, which fixes that mean at 0. */
static void differentiate(size_t n, const double *points, const double *ratings, double *gradient,
                          double *information) {
  for (size_t i = 0; i < n; i++) {
    gradient[i] = 0;
    information[i * n + i] = 1 / (double)n;
    for (size_t j = 0; j < i; j++) {
      double games = games_between(n, points, i, j);
      double rate = games > 0 ? 1 / (1 + maths_exp(ratings[j] - ratings[i])) : 0;
      double variance = games * rate * (1 - rate), excess = points[i * n + j] - games * rate;
      gradient[i] += excess;
      gradient[j] -= excess;
      information[i * n + i] += variance;
      information[j * n + j] += variance;
      information[i * n + j] = information[j * n + i] = 1 / (double)n - variance;
    }
  }
}

/* Solves `matrix` x = `residual` by conjugate gradients, and uses up the residual. */
static void solve(size_t n, const double *matrix, double *residual, double *x, double *direction,
                  double *product) {
  double size = dot(residual, residual, n), enough = size * 1e-12;
  for (size_t i = 0; i < n; i++) {
    x[i] = 0;
    direction[i] = residual[i];
  }
  for (size_t round = 0; round < 2 * n && size > enough; round++) {
    for (size_t i = 0; i < n; i++) product[i] = dot(matrix + i * n, direction, n);
    double step = size / dot(direction, product, n), before = size;
    for (size_t i = 0; i < n; i++) {
      x[i] += step * direction[i];
      residual[i] -= step * product[i];
    }
    size = dot(residual, residual, n);
    for (size_t i = 0; i < n; i++) direction[i] = residual[i] + size / before * direction[i];
  }
}

/* The most that a step changes the difference between two entrants who have met. */
static double widest_change(size_t n, const double *points, const double *step) {
  double widest = 0;
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < i; j++) {
      double change = fabs(step[i] - step[j]);
      if (change > widest && games_between(n, points, i, j) > 0) widest = change;
    }
  return widest;
}

/* Replaces a matrix's lower triangle with its Cholesky factor. */
static void factorise(size_t n, double *matrix) {
  for (size_t i = 0; i < n; i++) {
    double *row = matrix + i * n;
    for (size_t j = 0; j < i; j++)
      row[j] = (row[j] - dot(row, matrix + j * n, j)) / matrix[j * n + j];
    row[i] = sqrt(row[i] - dot(row, row, i));
  }
}

/* Column j of the factor's inverse. Its square is entry j of the diagonal of the matrix's inverse.
 */
static void invert_column(size_t n, const double *factor, size_t j, double *column) {
  for (size_t i = 0; i < j; i++) column[i] = 0;
  for (size_t i = j; i < n; i++)
    column[i] = ((i == j) - dot(factor + i * n + j, column + j, i - j)) / factor[i * n + i];
}

void ratings_fit(int count, const double *points, int anchor, double *ratings, double *variances,
                 double *scratch) {
  enum { MOST_STEPS = 500 };
  size_t n = (size_t)count;
  double *step = scratch, *gradient = step + n, *direction = gradient + n;
  double *product = direction + n, *information = product + n;
  for (size_t i = 0; i < n; i++) ratings[i] = 0;
  /* Newton's method. A long step is shortened, since one-sided results can make it overshoot. */
  for (int taken = 0; taken < MOST_STEPS; taken++) {
    differentiate(n, points, ratings, gradient, information);
    solve(n, information, gradient, step, direction, product);
    double widest = widest_change(n, points, step);
    double share = widest > 1 ? (1 + maths_log(widest)) / widest : 1;
    for (size_t i = 0; i < n; i++) ratings[i] += share * step[i];
    if (widest < 1e-7) break;
  }
  factorise(n, information);
  bool anchored = anchor != RATINGS_NO_ANCHOR;
  double origin = anchored ? ratings[anchor] : 0, *column = direction, *of_anchor = product;
  if (anchored) invert_column(n, information, (size_t)anchor, of_anchor);
  for (size_t i = 0; i < n; i++) {
    invert_column(n, information, i, column);
    for (size_t k = 0; anchored && k < n; k++) column[k] -= of_anchor[k];
    /* The 1 / n that fixes the mean cancels in a difference. */
    variances[i] = fmax(0, dot(column, column, n) - (anchored ? 0 : 1 / (double)n));
    ratings[i] -= origin;
  }
}
