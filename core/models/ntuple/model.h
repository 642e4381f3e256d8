/* What an n-tuple network shows of its design, beyond the model interface. */
#pragma once

#include "models/model.h"
#include "models/ntuple/tuples.h"

/* Its tuples, which are a part of the design. It also sets how many states a cell has. */
const Tuples *ntuple_tuples(const Design *design, int *states);
