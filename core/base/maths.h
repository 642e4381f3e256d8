/* exp and log that give the same bits on every processor, which libm's do not. They use only
 * operations that IEEE 754 rounds exactly, and are within a few units in the last place. */
#pragma once

double maths_exp(double x);
double maths_log(double x);
