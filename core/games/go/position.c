#include "games/go/position.h"

#include <string.h>

#include "base/rng.h"
#include "games/go/notation.h"
#include "games/go/score.h"
#include "games/go/tactics.h"

/* Zobrist (1970) keys, computed on the spot, because a table would be a mutable global. */
static uint64_t stone_key(int point, Colour colour) {
  return rng_scramble(RNG_STEP * (uint64_t)(2 * point + (int)colour + 1));
}

static size_t bucket_of(uint64_t stones_hash) { return stones_hash % GO_BUCKETS; }

static void forget_history(GoPosition *position) {
  position->turns.length = position->removed.length = 0;
  memset(position->latest, 0, sizeof position->latest);
}

void go_position_start(GoPosition *position, const GoRules *rules) {
  position->rules = *rules;
  position->status = (GoStatus){.last = {GO_PASS, GO_PASS}, .to_play = BLACK};
  forget_history(position);
  memset(position->was_occupied, 0, sizeof position->was_occupied);
  go_board_init(&position->board, rules->size);
  if (rules->handicap < 2) return;

  Move points[GO_MAX_HANDICAP];
  go_handicap_points(rules->size, rules->handicap, points);
  for (int i = 0; i < rules->handicap; i++) go_position_set(position, points[i], BLACK);
  position->status.to_play = WHITE;
}

bool go_position_assign(GoPosition *position, const GoPosition *source) {
  if (!buffer_make_room(&position->removed, source->removed.length)) return false;
  if (!buffer_assign(&position->turns, &source->turns)) return false;
  buffer_assign(&position->removed, &source->removed);
  position->rules = source->rules;
  position->status = source->status;
  memcpy(position->was_occupied, source->was_occupied, (size_t)source->board.points);
  memcpy(position->latest, source->latest, sizeof position->latest);
  go_board_copy(&position->board, &source->board);
  return true;
}

void go_position_set(GoPosition *position, int point, Colour colour) {
  GoBoard *board = &position->board;
  uint64_t hash = position->status.stones_hash;
  if (board->stone[point] != GO_EMPTY) {
    hash ^= stone_key(point, board->stone[point]);
    go_board_lift(board, point);
  }
  if (colour != NOBODY) {
    hash ^= stone_key(point, colour);
    go_board_put(board, point, colour);
    position->was_occupied[point] = true;
  }
  board->ko = GO_NOWHERE;
  forget_history(position);
  const int *prisoners = position->status.prisoners;
  position->status = (GoStatus){.stones_hash = hash,
                                .last = {GO_PASS, GO_PASS},
                                .to_play = position->status.to_play,
                                .prisoners = {prisoners[BLACK], prisoners[WHITE]}};
}

void go_position_set_turn(GoPosition *position, Colour colour) {
  if (colour != position->status.to_play) position->board.ko = GO_NOWHERE;
  if (position->status.passes >= 2) position->status.passes = 0;
  position->status.to_play = colour;
}

/* The keys of all `victim`'s chains whose last liberty is `point`. */
static uint64_t keys_in_atari(const GoBoard *board, int point, Colour victim) {
  GoSet captured = {0};
  if (go_stones_in_atari_at(board, point, victim, &captured) == 0) return 0;
  Move stones[GO_MAX_POINTS];
  uint64_t keys = 0;
  for (int i = go_set_list(&captured, stones) - 1; i >= 0; i--)
    keys ^= stone_key(stones[i], victim);
  return keys;
}

static bool repeats(const GoPosition *position, int point, Colour colour, bool suicide) {
  if (!suicide && !position->was_occupied[point]) return false;
  const GoBoard *board = &position->board;
  uint64_t after = position->status.stones_hash;
  after ^= suicide ? keys_in_atari(board, point, colour)
                   : keys_in_atari(board, point, opponent_of(colour)) ^ stone_key(point, colour);

  const GoTurn *turns = position->turns.bytes;
  for (int i = position->latest[bucket_of(after)] - 1; i >= 0; i = turns[i].alike - 1) {
    if (turns[i].before.stones_hash != after) continue;
    if (position->rules.ko == GO_KO_POSITIONAL || turns[i].colour != colour) return true;
  }
  return false;
}

static bool touches(const GoBoard *board, int point, Colour colour) {
  for (int k = 0; k < 4; k++)
    if (board->stone[board->neighbours[point][k]] == colour) return true;
  return false;
}

const char *go_position_refusal(const GoPosition *position, int point, Colour colour) {
  const GoBoard *board = &position->board;
  if (go_position_over(position)) return "the game is over";
  if (point == GO_PASS) return NULL;
  if (board->stone[point] != GO_EMPTY) return "the point is occupied";
  if (point == board->ko && colour == position->status.to_play)
    return "the ko may not be retaken at once";
  bool suicide = go_board_suicide(board, point, colour);
  if (suicide && !(position->rules.suicide && touches(board, point, colour)))
    return "the move is suicide";
  if (position->rules.ko != GO_KO_SIMPLE && repeats(position, point, colour, suicide))
    return "the move repeats an earlier position (superko)";
  return NULL;
}

static void place_stone(GoPosition *position, GoTurn *turn) {
  GoBoard *board = &position->board;
  turn->replaced = board->stone[turn->point];
  if (turn->replaced != GO_EMPTY) {
    position->status.stones_hash ^= stone_key(turn->point, turn->replaced);
    go_board_lift(board, turn->point);
  }
  Colour victim = opponent_of(turn->colour);
  int count = go_board_play(board, turn->point, turn->colour);
  if (board->pseudo_liberties[board->chain[turn->point]] == 0) {
    turn->suicide = true;
    victim = turn->colour;
    count = go_board_remove_chain(board, turn->point);
  }
  const uint16_t *removed = go_board_removed(board, count);
  turn->removed = (uint16_t)count;
  buffer_append(&position->removed, removed, (size_t)count * sizeof *removed);

  position->was_occupied[turn->point] = true;
  position->status.prisoners[opponent_of(victim)] += count;
  position->status.stones_hash ^= stone_key(turn->point, turn->colour);
  for (int i = 0; i < count; i++) position->status.stones_hash ^= stone_key(removed[i], victim);
}

bool go_position_force(GoPosition *position, int point, Colour colour) {
  GoBoard *board = &position->board;
  GoTurn *turn = buffer_reserve(&position->turns, sizeof *turn);
  if (!turn || !buffer_reserve(&position->removed, (size_t)board->points * sizeof(uint16_t)))
    return false;

  int *latest = &position->latest[bucket_of(position->status.stones_hash)];
  *turn = (GoTurn){.before = position->status,
                   .alike = *latest,
                   .point = (Move)point,
                   .ko_before = (Move)board->ko,
                   .colour = (uint8_t)colour,
                   .replaced = GO_EMPTY};
  position->turns.length += sizeof *turn;
  *latest = go_position_move_count(position);
  board->ko = GO_NOWHERE;
  if (point != GO_PASS) place_stone(position, turn);
  position->status.passes = point == GO_PASS ? position->status.passes + 1 : 0;
  position->status.last[colour] = (Move)point;
  position->status.to_play = opponent_of(colour);
  return true;
}

bool go_position_undo(GoPosition *position) {
  int count = go_position_move_count(position);
  if (count == 0) return false;
  const GoTurn *turn = (const GoTurn *)position->turns.bytes + count - 1;
  position->turns.length -= sizeof *turn;
  position->removed.length -= turn->removed * sizeof(uint16_t);

  Colour victim = turn->suicide ? turn->colour : opponent_of(turn->colour);
  for (size_t i = 0, first = position->removed.length / sizeof(uint16_t); i < turn->removed; i++)
    go_board_put(&position->board, ((const uint16_t *)position->removed.bytes)[first + i], victim);
  if (turn->point != GO_PASS) go_board_lift(&position->board, turn->point);
  if (turn->replaced != GO_EMPTY) go_board_put(&position->board, turn->point, turn->replaced);
  position->latest[bucket_of(turn->before.stones_hash)] = turn->alike;
  position->board.ko = turn->ko_before;
  position->status = turn->before;
  return true;
}

uint64_t go_position_hash(const GoPosition *position) {
  const GoStatus *status = &position->status;
  int passes = status->passes < 2 ? status->passes : 2;
  int situation = (position->board.ko * 3 + passes) * 2 + (int)status->to_play;
  return status->stones_hash ^ rng_scramble(~(uint64_t)situation);
}

void go_score(const GoRules *rules, const GoBoard *board, const int prisoners[2],
              double points[2]) {
  GoCount count = go_count(board);
  const int *extra = rules->scoring == GO_AREA ? count.stones : prisoners;
  points[BLACK] = count.territory[BLACK] + extra[BLACK];
  points[WHITE] = count.territory[WHITE] + extra[WHITE] + go_white_bonus(rules);
}

double go_komi_by_area(const GoPosition *position) {
  if (position->rules.scoring == GO_AREA) return go_white_bonus(&position->rules);
  GoCount count = go_count(&position->board);
  const int *prisoners = position->status.prisoners;
  return position->rules.komi + (count.stones[BLACK] + prisoners[WHITE]) -
         (count.stones[WHITE] + prisoners[BLACK]);
}
