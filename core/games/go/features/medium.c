/* Feature extraction for boards of up to 19x19. */
#define PLANE_SIZE FEATURES_MEDIUM
#include "games/go/features/moves.h"

void go_features_medium(const GoView *view, GoFeatures *out) { extract_in_planes(view, out); }
