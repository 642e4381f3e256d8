#include "models/blueprint/encoding.h"

#include <math.h>
#include <string.h>

#include "models/blueprint/ancestry.h"

/* Each of population_shape_fields is stored, in 32 bits. */
enum { SHAPE_BYTES = offsetof(PopulationShape, sees) / sizeof(int) * sizeof(int32_t) };

/* Copies numbers from this machine's byte order to little-endian, or back, and returns the bytes.
 */
static size_t copy_numbers(void *to, const void *from, size_t count, size_t width) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  memcpy(to, from, count * width);
#else
  for (size_t i = 0; i < count * width; i++)
    ((uint8_t *)to)[i] = ((const uint8_t *)from)[i ^ (width - 1)];
#endif
  return count * width;
}

size_t population_encoded_bytes(const PopulationShape *shape) {
  return SHAPE_BYTES + population_bytes(shape) - sizeof(Population) - ancestry_encoded_bytes(shape);
}

void population_encode(const Population *population, uint8_t *bytes) {
  const PopulationShape *s = &population->shape;
  size_t links = (size_t)s->neurons * (size_t)s->links;
  for (const Option *field = population_shape_fields; field->name; field++)
    bytes += copy_numbers(bytes, &(int32_t){(int32_t)option_get(field, s)}, 1, sizeof(int32_t));
  bytes += copy_numbers(bytes, population->labels, links, sizeof(uint16_t));
  bytes += copy_numbers(bytes, population->weights, links, sizeof(float));
  for (int b = 0; b < s->blueprints; b++) {
    size_t size = (size_t)population->sizes[b];
    size_t padding = ((size_t)s->max_size - size) * sizeof(int32_t);
    bytes += copy_numbers(bytes, &population->fitness[b], 1, sizeof(double));
    bytes += copy_numbers(bytes, &population->sizes[b], 1, sizeof(int32_t));
    bytes += copy_numbers(bytes, blueprint_references(population, b), size, sizeof(int32_t));
    memset(bytes, 0, padding);
    bytes += padding;
  }
}

bool population_decode_shape(PopulationShape *shape, const uint8_t *bytes, size_t length,
                             Error *error) {
  if (length < SHAPE_BYTES) return error_set(error, ERROR_FAILURE, "the population is cut short");
  for (const Option *field = population_shape_fields; field->name; field++) {
    int32_t value = 0;
    bytes += copy_numbers(&value, bytes, 1, sizeof value);
    option_set(field, shape, value);
  }
  if (!population_check_shape(shape, error)) return false;
  if (length != population_encoded_bytes(shape))
    return error_set(error, ERROR_FAILURE, "the population's length does not match its shape");
  return true;
}

static bool valid_blueprint(const Population *population, int blueprint) {
  const PopulationShape *shape = &population->shape;
  int size = population->sizes[blueprint];
  if (size < shape->min_size || size > shape->max_size) return false;
  const int32_t *references = blueprint_references(population, blueprint);
  for (int i = 0; i < size; i++)
    if (references[i] < 0 || references[i] >= shape->neurons) return false;
  return !isinf(population->fitness[blueprint]);
}

bool population_decode(Population *population, const uint8_t *bytes, Error *error) {
  const PopulationShape *s = &population->shape;
  size_t links = (size_t)s->neurons * (size_t)s->links;
  bytes += SHAPE_BYTES;
  bytes += copy_numbers(population->labels, bytes, links, sizeof(uint16_t));
  bytes += copy_numbers(population->weights, bytes, links, sizeof(float));
  float most = population_weight(INFINITY);
  for (size_t i = 0; i < links; i++) {
    float weight = population->weights[i];
    if (population->labels[i] >= s->inputs + s->outputs || !(fabsf(weight) <= most))
      return error_set(error, ERROR_FAILURE, "neuron %zu is out of range",
                       i / (size_t)s->links + 1);
  }
  for (int b = 0; b < s->blueprints; b++) {
    bytes += copy_numbers(&population->fitness[b], bytes, 1, sizeof(double));
    bytes += copy_numbers(&population->sizes[b], bytes, 1, sizeof(int32_t));
    bytes += copy_numbers(blueprint_references(population, b), bytes, (size_t)s->max_size,
                          sizeof(int32_t));
    if (!valid_blueprint(population, b))
      return error_set(error, ERROR_FAILURE, "blueprint %d is out of range", b + 1);
  }
  return true;
}

size_t ancestry_encoded_bytes(const PopulationShape *shape) {
  return ancestry_words(shape) * sizeof(int64_t);
}

void ancestry_encode(const Population *population, uint8_t *bytes) {
  copy_numbers(bytes, population->lineage, ancestry_words(&population->shape), sizeof(int64_t));
}

bool ancestry_decode(Population *population, const uint8_t *bytes, size_t length, Error *error) {
  bool fits = length == ancestry_encoded_bytes(&population->shape);
  if (fits) copy_numbers(population->lineage, bytes, length / sizeof(int64_t), sizeof(int64_t));
  return (fits && ancestry_is_sound(population)) ||
         error_set(error, ERROR_FAILURE, "the population's ancestry is unreadable");
}
