#include "base/board_features.h"

enum { VALUES = 2 * GAME_INPUT_LIMIT + 1 };

static int cell_count(const GameInfo *info) {
  int cells = info->columns * info->rows;
  return cells > 0 && cells <= info->inputs ? cells : 1;
}

unsigned board_symmetries(const Game *game) { return game->type->info(game).symmetries | 1U; }

BoardLayout board_layout_of(const Game *game) {
  if (game->type->board_layout) return *game->type->board_layout;
  GameInfo info = game->type->info(game);
  int cells = cell_count(&info), planes = info.inputs / cells;
  BoardLayout layout = {.features = (planes + info.inputs % cells) * VALUES,
                        .other_moves = info.move_range,
                        .symmetries = 1};
  if (info.planar && info.cell_places == 0) {
    layout.mixed_cells = cells;
  } else if (info.planar) {
    layout.cell_moves = info.cell_places;
    layout.other_moves = info.other_places;
    if (info.cell_places == 1) layout.symmetries = __builtin_popcount(board_symmetries(game));
  } else if (cells > 1 && info.cell_moves > 0) {
    layout.cell_moves = info.cell_moves;
    layout.other_moves = info.can_pass;
  }
  return layout;
}

bool board_features_of(const Game *game, BoardFeatures *features, Error *error) {
  if (game->type->board_features) {
    game->type->board_features(game, features);
    return true;
  }
  GameInfo info = game->type->info(game);
  int8_t inputs[GAME_MAX_INPUTS];
  if (!game->type->inputs(game, inputs, error)) return false;
  int cells = cell_count(&info), planes = info.inputs / cells;
  board_begin(features, cells > 1 ? info.columns : 1, cells > 1 ? info.rows : 1);
  /* What a move or a direction means may depend on the side, and the inputs need not show that. */
  if (info.planar) features->numbers[0] = game->type->to_play(game) == BLACK ? 1 : -1;
  for (int i = 0; i < info.inputs; i++) {
    bool in_plane = i < planes * cells;
    int group = in_plane ? i / cells : planes + i % cells;
    board_add(features, in_plane ? i % cells : BOARD_EVERYWHERE,
              group * VALUES + inputs[i] + GAME_INPUT_LIMIT);
  }
  return true;
}

bool board_final_owners(Game *game, uint8_t owners[2][GAME_MAX_CELLS], Error *error) {
  GameInfo info = game->type->info(game);
  int cells = info.columns * info.rows;
  bool seen[2] = {false, false};
  memset(owners, NOBODY, 2 * sizeof *owners);
  do {
    Colour colour = game->type->to_play(game);
    if (seen[colour]) continue;
    seen[colour] = true;
    int8_t inputs[GAME_MAX_INPUTS];
    if (!game->type->inputs(game, inputs, error)) return false;
    for (int cell = 0; cell < cells; cell++)
      if (inputs[cell] != 0) owners[colour][cell] = inputs[cell] > 0 ? colour : opponent_of(colour);
  } while (!(seen[BLACK] && seen[WHITE]) && game->type->undo(game));
  return true;
}
