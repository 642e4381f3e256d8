/* Feature extraction for boards of up to 10x10. */
#define PLANE_SIZE FEATURES_SMALL
#include "games/go/features/moves.h"

void go_features_small(const GoView *view, GoFeatures *out) { extract_in_planes(view, out); }
