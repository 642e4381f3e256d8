/* Putting values in order, the same way on every machine. */
#pragma once

/* Fills `order` with 0 .. count - 1, greatest value first. Ties keep their order and NaN comes
 * last. `scratch` has room for `count` too. */
void order_descending(const double *values, int count, int *order, int *scratch);
