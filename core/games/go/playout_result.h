/* How a playout ended, under any playout policy. */
#pragma once

typedef struct {
  int moves; /* passes included */
  int lead;  /* Black's area less White's, without komi */
} GoPlayoutResult;
