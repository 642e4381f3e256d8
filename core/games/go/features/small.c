/* Feature extraction for boards of up to 10x10. */
#define PLANE_SIZE FEATURES_SMALL
#include "games/go/features/moves.h"

const Extractor go_features_small = {extract_in_planes, is_laddered};
