/* Go as a deep network sees it: the point codes and move features of features/, and a few more.
 * Saved networks depend on their numbering, so it is a part of the file format. */
#pragma once

#include "base/board_features.h"

/* These fill the game's slots of the same names. */
BoardLayout go_board_layout(const Game *game);
void go_board_features(const Game *game, BoardFeatures *out);
