#include "games/go/features/features.h"

const uint8_t go_feature_value_counts[FEATURE_COUNT] = {
    [FEATURE_PLACE] = 15,
    FEATURE_PAIR(FEATURE_RECENT, 8),
    [FEATURE_LIBERTIES] = 7,
    [FEATURE_LIBERTIES + 1] = 8,
    FEATURE_PAIR(FEATURE_WEAKEST, 6),
    FEATURE_PAIR(FEATURE_JOINS, 6),
    [FEATURE_RISK] = 9,
    [FEATURE_CAPTURE] = 10,
    [FEATURE_RESCUE] = 10,
    [FEATURE_ATARI] = 9,
    [FEATURE_ATARI + 1] = 5,
    [FEATURE_DISTANCE] = 16,
    FEATURE_PAIR(FEATURE_GAIN, 10),
    FEATURE_PAIR(FEATURE_SAFETY, 14),
    FEATURE_PAIR(FEATURE_GROUP_SIZE, 5),
    FEATURE_PAIR(FEATURE_NEARBY_GROUPS, 5),
    FEATURE_PAIR(FEATURE_EYE_SPACE, 11),
    FEATURE_PAIR(FEATURE_NEW_EYES, 4),
    [FEATURE_PHASE] = 5,
    [FEATURE_LEAD] = 5,
};

void go_extract_features(const GoView *view, GoFeatures *out) {
  int size = view->board->size;
  if (size <= FEATURES_SMALL)
    go_features_small(view, out);
  else if (size <= FEATURES_MEDIUM)
    go_features_medium(view, out);
  else
    go_features_large(view, out);
}
