/* Blueprints behind the model interface. */
#pragma once

#include "models/blueprint/family.h"

void blueprint_family_init(BlueprintFamily *family, const Population *population, bool spare_eyes,
                           Simd simd);
