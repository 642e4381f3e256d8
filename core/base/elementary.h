/* Powers and trigonometry with the same bits on every machine, which the C library's do not have.
 * Each takes what its namesake in <math.h> takes, and is within a few units in the last place. */
#pragma once

/* A result that a double can hold exactly is exact. */
double elementary_pow(double x, double y);
double elementary_log(double x, double base);

/* Past 1e6 these lose about as much as rounding the angle does. */
double elementary_sin(double x);
double elementary_cos(double x);

double elementary_atan2(double y, double x);
