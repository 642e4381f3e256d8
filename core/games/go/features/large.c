/* Feature extraction for boards of up to 25x25. */
#define PLANE_SIZE GO_MAX_SIZE
#ifndef GOLUA_PLAIN_FEATURES
#define GOLUA_PLAIN_FEATURES /* so rare a board is not worth the time to compile twice */
#endif
#include "games/go/features/moves.h"

const Extractor go_features_large = {extract_in_planes, is_laddered};
