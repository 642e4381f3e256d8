/* Feature extraction for boards of up to 19x19. */
#define PLANE_SIZE FEATURES_MEDIUM
#include "games/go/features/moves.h"

const Extractor go_features_medium = {extract_in_planes, is_laddered};
