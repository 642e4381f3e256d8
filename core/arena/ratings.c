#include "arena/ratings.h"

#include <math.h>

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

/* The log-likelihood's gradient, and Fisher's information. The games say nothing about the mean
 * rating, so 1 / n is added to every entry, which fixes that mean at 0. */
static void differentiate(size_t n, const double *points, const double *strengths, double *gradient,
                          double *information) {
  for (size_t i = 0; i < n; i++) {
    double *row = information + i * n, total = 0;
    gradient[i] = 0;
    for (size_t j = 0; j < n; j++) {
      row[j] = 1 / (double)n;
      if (i == j) continue;
      double games = points[i * n + j] + points[j * n + i] + 1;
      double rate = strengths[i] / (strengths[i] + strengths[j]);
      double variance = games * rate * (1 - rate);
      gradient[i] += points[i * n + j] + 0.5 - games * rate;
      row[j] -= variance;
      total += variance;
    }
    row[i] += total;
  }
}

/* Adds the solution x of `matrix` x = `residual` to `ratings`, by conjugate gradients. It uses up
 * the residual, and returns the largest change that it has made in one go. */
static double add_solution(size_t n, const double *matrix, double *residual, double *ratings,
                           double *direction, double *product) {
  double size = dot(residual, residual, n), enough = size * 1e-12, largest = 0;
  for (size_t i = 0; i < n; i++) direction[i] = residual[i];
  for (size_t round = 0; round < 2 * n && size > enough; round++) {
    for (size_t i = 0; i < n; i++) product[i] = dot(matrix + i * n, direction, n);
    double step = size / dot(direction, product, n), before = size;
    for (size_t i = 0; i < n; i++) {
      ratings[i] += step * direction[i];
      residual[i] -= step * product[i];
      largest = fmax(largest, fabs(step * direction[i]));
    }
    size = dot(residual, residual, n);
    for (size_t i = 0; i < n; i++) direction[i] = residual[i] + size / before * direction[i];
  }
  return largest;
}

/* The diagonal of a matrix's inverse, by its Cholesky factor, which replaces its lower triangle. */
static void invert_diagonal(size_t n, double *matrix, double *diagonal, double *column) {
  for (size_t i = 0; i < n; i++) {
    double *row = matrix + i * n;
    for (size_t j = 0; j < i; j++)
      row[j] = (row[j] - dot(row, matrix + j * n, j)) / matrix[j * n + j];
    row[i] = sqrt(row[i] - dot(row, row, i));
  }
  for (size_t j = 0; j < n; j++) {
    for (size_t i = j; i < n; i++)
      column[i] = ((i == j) - dot(matrix + i * n + j, column + j, i - j)) / matrix[i * n + i];
    diagonal[j] = dot(column + j, column + j, n - j);
  }
}

void ratings_fit(int count, const double *points, double *ratings, double *variances,
                 double *scratch) {
  enum { MOST_STEPS = 50 };
  size_t n = (size_t)count;
  double *strengths = scratch, *gradient = strengths + n, *direction = gradient + n;
  double *product = direction + n, *information = product + n;
  for (size_t i = 0; i < n; i++) ratings[i] = 0;
  for (int step = 0; step < MOST_STEPS; step++) { /* Newton's method */
    for (size_t i = 0; i < n; i++) strengths[i] = maths_exp(ratings[i]);
    differentiate(n, points, strengths, gradient, information);
    if (add_solution(n, information, gradient, ratings, direction, product) < 1e-11) break;
  }
  invert_diagonal(n, information, variances, direction);
  for (size_t i = 0; i < n; i++) variances[i] = fmax(0, variances[i] - 1 / (double)n);
}
