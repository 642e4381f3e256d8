/* The hidden layer of the vector kernels. A kernel includes this after it has defined Vector,
 * BLOCK, INLINE, add_pair and activate. */
#pragma once

/* Applies the accumulator's changes, and gives a vector of activations for each block. */
INLINE void find_activations(Accumulator *accumulator, Vector *activations, int blocks) {
  const Network *network = accumulator->network;
  size_t width = (size_t)blocks * BLOCK;
  Vector(*sums)[2] = (Vector(*)[2])accumulator->sums;
  const Change *last = accumulator_take_last_four(accumulator);
  for (const Change *change = accumulator->changes; change < last; change += 2) {
    ChangePair pair = change_pair(network, change, width);
    for (int b = 0; b < blocks; b++) add_pair(sums[b], pair, b);
  }
  ChangePair first = change_pair(network, last, width);
  ChangePair second = change_pair(network, last + 2, width);
  for (int b = 0; b < blocks; b++) {
    Vector block[2] = {sums[b][0], sums[b][1]};
    add_pair(block, first, b);
    add_pair(block, second, b);
    sums[b][0] = block[0];
    sums[b][1] = block[1];
    activations[b] = activate(block);
  }
}
