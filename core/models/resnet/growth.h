/* Growing a trained network into a wider or deeper one that plays the same (after Chen, Goodfellow
 * and Shlens 2016). */
#pragma once

#include "models/resnet/network.h"

/* `parameters` come with their values before training, which the new parts keep. What those parts
 * pass on to the old ones starts at 0. `smaller` has the same board, and no more of anything. */
void resnet_grow(const ResnetShape *shape, double *parameters, const ResnetShape *smaller,
                 const double *smaller_parameters);
