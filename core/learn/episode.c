#include "learn/episode.h"

#include "base/board_features.h"

static uint8_t *put_word(uint8_t *out, unsigned word) {
  out[0] = (uint8_t)word;
  out[1] = (uint8_t)(word >> 8);
  return out + 2;
}

static int owned_cells(const Game *game) {
  GameInfo info = game->type->info(game);
  return game->type->owners || info.planar ? info.columns * info.rows : 0;
}

bool episode_add_owners(Buffer *episode, Game *game, Error *error) {
  int cells = owned_cells(game);
  uint8_t owners[2][GAME_MAX_CELLS], *out = buffer_reserve(episode, 2 + 2 * (size_t)cells);
  if (!out) return error_no_memory(error);
  if (game->type->owners) {
    game->type->owners(game, owners[BLACK]);
    memcpy(owners[WHITE], owners[BLACK], (size_t)cells);
  } else if (cells > 0 && !board_final_owners(game, owners, error)) {
    return false;
  }
  out = put_word(out, (unsigned)cells);
  for (int cell = 0; cell < cells; cell++)
    out = put_word(out, owners[BLACK][cell] + 4U * (owners[BLACK][cell] ^ owners[WHITE][cell]));
  episode->length += 2 + 2 * (size_t)cells;
  return true;
}

bool episode_add_move(Buffer *episode, Move played, const Move *moves, const float *probabilities,
                      int count) {
  enum { LEAST_KEPT = 32 };
  uint8_t *start = buffer_reserve(episode, 4 + 4 * (size_t)count);
  if (!start) return false;
  uint8_t *out = start + 4;
  unsigned kept = 0;
  for (int i = 0; i < count; i++) {
    unsigned share = (unsigned)(probabilities[i] * EPISODE_CERTAIN);
    if (share < LEAST_KEPT) continue;
    out = put_word(put_word(out, moves[i]), share < EPISODE_CERTAIN ? share : EPISODE_CERTAIN);
    kept++;
  }
  put_word(put_word(start, played), kept);
  episode->length += (size_t)(out - start);
  return true;
}

bool episode_add_memo(Buffer *memos, const Game *game, bool first) {
  if (!game->type->write_memo || (!first && memos->length == 0)) return true;
  size_t start = memos->length;
  if (!buffer_append(memos, "\0", 2) || !game->type->write_memo(game, memos)) return false;
  size_t length = memos->length - start - 2;
  put_word((uint8_t *)memos->bytes + start, (unsigned)length);
  if (length > EPISODE_LONGEST_MEMO) memos->length = 0;
  return true;
}

bool episode_has_memos(const uint8_t *memos, size_t length, int moves) {
  size_t at = 0;
  for (; moves > 0 && at + 2 <= length; moves--) at += 2 + episode_word(memos + at, 0);
  return moves == 0 && at == length;
}

int episode_count_moves(const uint8_t *bytes, size_t length, const Game *start) {
  size_t words = length / 2;
  if (length % 2 || words == 0 || (int)episode_word(bytes, 0) != owned_cells(start)) return -1;
  unsigned move_range = (unsigned)start->type->info(start).move_range;
  int count = 0;
  size_t at = episode_first_move(bytes);
  for (; at + 2 <= words; at = episode_next_move(bytes, at), count++)
    if (episode_word(bytes, at) >= move_range) return -1;
  return at == words ? count : -1;
}
