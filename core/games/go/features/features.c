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

const uint8_t go_feature_gains[FEATURE_COUNT] = {
    [FEATURE_PLACE] = 3,
    FEATURE_PAIR(FEATURE_RECENT, 3),
    FEATURE_PAIR(FEATURE_LIBERTIES, 4),
    FEATURE_PAIR(FEATURE_WEAKEST, 4),
    FEATURE_PAIR(FEATURE_JOINS, 4),
    [FEATURE_RISK] = 8,
    [FEATURE_CAPTURE] = 10,
    [FEATURE_RESCUE] = 10,
    FEATURE_PAIR(FEATURE_ATARI, 8),
    [FEATURE_DISTANCE] = 3,
    FEATURE_PAIR(FEATURE_GAIN, 4),
    FEATURE_PAIR(FEATURE_SAFETY, 6),
    FEATURE_PAIR(FEATURE_GROUP_SIZE, 4),
    FEATURE_PAIR(FEATURE_NEARBY_GROUPS, 4),
    FEATURE_PAIR(FEATURE_EYE_SPACE, 10),
    FEATURE_PAIR(FEATURE_NEW_EYES, 8),
    [FEATURE_PHASE] = 3,
    [FEATURE_LEAD] = 3,
};

static const int8_t WINDOW[FEATURES_WINDOW][2] = {
    {1, 0},  {0, 1},  {-1, 0}, {0, -1}, {1, 1},   {-1, 1}, {-1, -1}, {1, -1}, {2, 0},  {0, 2},
    {-2, 0}, {0, -2}, {2, 1},  {-1, 2}, {-2, -1}, {1, -2}, {2, -1},  {1, 2},  {-2, 1}, {-1, -2}};

void go_window_offsets(int stride, int offsets[FEATURES_WINDOW]) {
  for (int i = 0; i < FEATURES_WINDOW; i++) offsets[i] = WINDOW[i][1] * stride + WINDOW[i][0];
}

static const Extractor *extractor_for(const GoView *view) {
  if (view->board->size <= FEATURES_SMALL) return &go_features_small;
  return view->board->size <= FEATURES_MEDIUM ? &go_features_medium : &go_features_large;
}

void go_extract_features(const GoView *view, GoFeatures *out) {
  extractor_for(view)->extract(view, out);
}

bool go_is_laddered(const GoView *view, int point) {
  return extractor_for(view)->is_laddered(view, point);
}
