/* Feature extraction for boards of up to 25x25. */
#define PLANE_SIZE GO_MAX_SIZE
#include "games/go/features/moves.h"

void go_features_large(const GoView *view, GoFeatures *out) { extract_in_planes(view, out); }
