/* The types of model. */
#pragma once

#include "models/model.h"

/* Ends with NULL. */
extern const ModelType *const model_types[];

/* NULL if there is none. */
const ModelType *model_type_named(const char *name);
