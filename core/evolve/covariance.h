/* A covariance matrix C, with a triangular factor A such that A A' = C (Cholesky's).
 *
 * Only the lower triangle of each is stored, column after column; or of a diagonal matrix, only the
 * diagonal. A Covariance borrows both arrays. Every loop over a column adds to separate outputs, so
 * each sum has one order, however wide the processor's vectors are. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  int size; /* rows */
  bool diagonal;
  double *entries, *factor;
} Covariance;

/* The length of `entries`, and of `factor`. */
static inline size_t covariance_length(int size, bool diagonal) {
  return diagonal ? (size_t)size : (size_t)size * ((size_t)size + 1) / 2;
}

void covariance_set_identity(Covariance *matrix);

/* Writes the square roots of C's diagonal. */
void covariance_deviations(const Covariance *matrix, double *deviations);

/* Writes y = A z. If z is standard normal, y has covariance C. */
void covariance_transform(const Covariance *matrix, const double *z, double *y);

/* Sets C = keep * C + the sum of weights[k] * v v', for `count` vectors v that lie end to end. The
 * factor stays as it was. */
void covariance_blend(Covariance *matrix, double keep, const double *vectors, const double *weights,
                      int count);

/* Multiplies each coordinate by its factor, in C and in A. A negative one negates that of z too. */
void covariance_scale(Covariance *matrix, const double *factors);

/* If C's largest variance has drifted far from 1, brings it back by dividing A by a power of two,
 * and C by its square. Returns that power of two, or 1. No variance is left at 0 or below. */
double covariance_rescale(Covariance *matrix);

/* Brings the factor up to date. If C is not positive definite, as rounding may leave it, its
 * correlations are first weakened until it is. */
void covariance_factorise(Covariance *matrix);
