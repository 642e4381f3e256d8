/* An episode is one game of self-play, as the bytes that the replay keeps. Positions are not
 * stored: training plays the moves again. Checkpoints hold episodes, so their layout is a part of
 * the file format. It is a series of 16-bit little-endian words:
 *
 *   - the number of cells, which may be 0, and who owned each at the end
 *   - for each move: the move, a count, and so many pairs of a move and its probability in 65535ths
 *
 * An owner is a Colour as Black saw the board, plus 4 times its exclusive or with White's view.
 * Those pairs are the policy to be learned for the position before the move. A position with a
 * count of 0 is not learned from.
 *
 * If the game writes memos (game.h), an episode may come with one for each move, each after a word
 * that gives its length in bytes. They only make training quicker, and are never stored.
 */
#pragma once

#include "base/buffer.h"
#include "base/game.h"

enum { EPISODE_CERTAIN = UINT16_MAX };

static inline unsigned episode_word(const uint8_t *words, size_t index) {
  return words[2 * index] | (unsigned)words[2 * index + 1] << 8;
}

/* The index of the first move's first word, and that of the move after the one at `at`. */
static inline size_t episode_first_move(const uint8_t *words) { return 1 + episode_word(words, 0); }

static inline size_t episode_next_move(const uint8_t *words, size_t at) {
  return at + 2 + 2 * (size_t)episode_word(words, at + 1);
}

static inline Colour episode_owner(const uint8_t *words, int cell, Colour viewer) {
  unsigned word = episode_word(words, 1 + (size_t)cell);
  return (Colour)((viewer == BLACK ? word : word ^ word >> 2) & 3);
}

/* Appends the owners of a finished game, or else its final board. It may take moves back. */
bool episode_add_owners(Buffer *episode, Game *game, Error *error);

/* False if memory is short. Moves that are too unlikely to matter are left out of the policy. */
bool episode_add_move(Buffer *episode, Move played, const Move *moves, const float *probabilities,
                      int count);

enum { EPISODE_LONGEST_MEMO = 1024 };

/* Appends the memo of the move that has just been played. If any is too long, all are dropped.
 * `first` says whether it is the episode's first move. False if memory is short. */
bool episode_add_memo(Buffer *memos, const Game *game, bool first);

/* Whether the bytes are just so many memos. */
bool episode_has_memos(const uint8_t *memos, size_t length, int moves);

/* The number of moves, or -1 if the bytes are no episode of that game. Whether the moves are legal
 * shows only when they are played. */
int episode_count_moves(const uint8_t *bytes, size_t length, const Game *start);
