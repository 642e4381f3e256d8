/* A blueprint shares its neurons with the rest of its population, so it is no vector of parameters,
 * and the population itself is the Family. */
#pragma once

#include "models/blueprint/population.h"
#include "models/model.h"

typedef struct {
  Design design;
  int inputs, outputs;
  Sight sees;
  bool spare_eyes;
} BlueprintDesign;

/* It points to the population, which must outlive it, and to itself, so it must not be copied. */
typedef struct {
  Family family;
  BlueprintDesign design;
  const Population *population;
} BlueprintFamily;
