#include "evolve/covariance.h"

#include <math.h>
#include <string.h>

/* A column starts on the diagonal, and has this many entries. */
static int height(const Covariance *matrix, int column) {
  return matrix->diagonal ? 1 : matrix->size - column;
}

static size_t length_of(const Covariance *matrix) {
  return covariance_length(matrix->size, matrix->diagonal);
}

static void add_multiple(double *restrict sum, double multiple, const double *restrict term,
                         int count) {
  for (int i = 0; i < count; i++) sum[i] += multiple * term[i];
}

void covariance_set_identity(Covariance *matrix) {
  memset(matrix->entries, 0, length_of(matrix) * sizeof(double));
  double *column = matrix->entries;
  for (int j = 0; j < matrix->size; column += height(matrix, j++)) column[0] = 1;
  memcpy(matrix->factor, matrix->entries, length_of(matrix) * sizeof(double));
}

void covariance_deviations(const Covariance *matrix, double *deviations) {
  const double *column = matrix->entries;
  for (int j = 0; j < matrix->size; column += height(matrix, j++)) deviations[j] = sqrt(column[0]);
}

void covariance_transform(const Covariance *matrix, const double *z, double *y) {
  if (matrix->diagonal) {
    for (int j = 0; j < matrix->size; j++) y[j] = z[j] * matrix->factor[j];
    return;
  }
  memset(y, 0, (size_t)matrix->size * sizeof *y);
  const double *column = matrix->factor;
  for (int j = 0; j < matrix->size; column += height(matrix, j++))
    add_multiple(y + j, z[j], column, height(matrix, j));
}

void covariance_blend(Covariance *matrix, double keep, const double *vectors, const double *weights,
                      int count) {
  for (size_t i = 0; i < length_of(matrix); i++) matrix->entries[i] *= keep;
  double *column = matrix->entries;
  for (int j = 0; j < matrix->size; column += height(matrix, j++)) {
    for (int k = 0; k < count; k++) {
      const double *from_j = vectors + (size_t)k * (size_t)matrix->size + j;
      add_multiple(column, weights[k] * from_j[0], from_j, height(matrix, j));
    }
  }
}

void covariance_scale(Covariance *matrix, const double *factors) {
  size_t at = 0;
  for (int j = 0; j < matrix->size; j++) {
    for (int i = j; i < j + height(matrix, j); i++, at++) {
      matrix->entries[at] *= factors[i] * factors[j];
      matrix->factor[at] *= factors[i] * copysign(1, factors[j]);
    }
  }
}

double covariance_rescale(Covariance *matrix) {
  static const double LEAST_VARIANCE = 0x1p-400;
  double largest = 0, *column = matrix->entries;
  for (int j = 0; j < matrix->size; column += height(matrix, j++)) {
    if (column[0] < LEAST_VARIANCE) column[0] = LEAST_VARIANCE;
    if (column[0] > largest) largest = column[0];
  }
  if (largest >= 0x1p-16 && largest <= 0x1p16) return 1;
  double divisor = ldexp(1, ilogb(largest) / 2);
  for (size_t i = 0; i < length_of(matrix); i++) {
    matrix->entries[i] /= divisor * divisor;
    matrix->factor[i] /= divisor;
  }
  return divisor;
}

/* Each column of A is that of C, less its multiples of the earlier columns. This fails if rounding
 * error is all that is left of a variance. */
static bool try_to_factorise(Covariance *matrix) {
  memcpy(matrix->factor, matrix->entries, length_of(matrix) * sizeof(double));
  double *column = matrix->factor;
  for (int j = 0; j < matrix->size; column += height(matrix, j++)) {
    double variance = column[0];
    const double *earlier = matrix->factor;
    for (int k = 0; k < j && !matrix->diagonal; earlier += height(matrix, k++))
      add_multiple(column, -earlier[j - k], earlier + j - k, height(matrix, j));
    if (!(column[0] > 0x1p-50 * variance)) return false;
    double root = sqrt(column[0]);
    for (int i = 0; i < height(matrix, j); i++) column[i] /= root;
  }
  return true;
}

/* The last resort takes the correlations away altogether, which cannot fail. */
void covariance_factorise(Covariance *matrix) {
  for (int exponent = -48; exponent <= 0; exponent += 6) {
    if (try_to_factorise(matrix)) return;
    double keep = 1 - ldexp(1, exponent), *column = matrix->entries;
    for (int j = 0; j < matrix->size; column += height(matrix, j++))
      for (int i = 1; i < height(matrix, j); i++) column[i] *= keep;
  }
  try_to_factorise(matrix);
}
