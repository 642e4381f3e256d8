#include "base/order.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

static bool outranks(double a, double b) { return (a > b) | (isnan(b) & !isnan(a)); }

/* A merge sort, because qsort is not stable. */
void order_descending(const double *values, int count, int *order, int *scratch) {
  for (int i = 0; i < count; i++) order[i] = i;
  for (int run = 1; run < count; run *= 2) {
    memcpy(scratch, order, (size_t)count * sizeof *order);
    for (int start = 0; start + run < count; start += 2 * run) {
      int middle = start + run, end = count - middle < run ? count : middle + run;
      int left = start, right = middle, out = start;
      while (left < middle && right < end) {
        bool overtakes = outranks(values[scratch[right]], values[scratch[left]]);
        order[out++] = scratch[overtakes ? right : left];
        right += overtakes;
        left += !overtakes;
      }
      while (left < middle) order[out++] = scratch[left++];
    }
  }
}
