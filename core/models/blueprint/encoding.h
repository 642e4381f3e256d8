/* A population as bytes that mean the same on every machine; doc/formats.md gives the layout. */
#pragma once

#include "models/blueprint/population.h"

size_t population_encoded_bytes(const PopulationShape *shape);

/* Writes population_encoded_bytes bytes. */
void population_encode(const Population *population, uint8_t *bytes);

/* Decoding takes two steps, so that the caller can find memory for the shape in between. Neither
 * trusts the bytes. They do not say what the neurons see, or whether they are linear. */
bool population_decode_shape(PopulationShape *shape, const uint8_t *bytes, size_t length,
                             Error *error);
bool population_decode(Population *population, const uint8_t *bytes, Error *error);

/* Its ancestry has bytes of its own. */
size_t ancestry_encoded_bytes(const PopulationShape *shape);
void ancestry_encode(const Population *population, uint8_t *bytes);
bool ancestry_decode(Population *population, const uint8_t *bytes, size_t length, Error *error);
