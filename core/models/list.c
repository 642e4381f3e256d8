#include "models/list.h"

#include <string.h>

/* The list of models. Each NAME has a file that defines NAME_model. */
/* clang-format off */
#define MODELS(MODEL) \
  MODEL(blueprint)    \
  MODEL(linear)       \
  MODEL(mlp)          \
  MODEL(neat)         \
  MODEL(ntuple)       \
  MODEL(resnet)       \
  MODEL(shared)
/* clang-format on */

#define DECLARE(name) extern const ModelType name##_model;
MODELS(DECLARE)

#define ADDRESS(name) &name##_model,
const ModelType *const model_types[] = {MODELS(ADDRESS) NULL};

const ModelType *model_type_named(const char *name) {
  for (const ModelType *const *type = model_types; *type; type++)
    if (strcmp((*type)->name, name) == 0) return *type;
  return NULL;
}
