#include "games/go/notation.h"

#include <string.h>

#include "base/words.h"

MoveName go_name_point(int size, int point) {
  if (point == GO_PASS) return (MoveName){"pass"};
  MoveName name = {{0}};
  words_write_vertex(name.text, point, size);
  return name;
}

bool go_parse_point(int size, const char *text, Move *point) {
  int place = words_equal(text, "pass") ? GO_PASS : words_parse_vertex(text, size, size);
  if (place >= 0) *point = (Move)place;
  return place >= 0;
}

int go_max_handicap(int size) {
  if (size < 7) return 0;
  return size == 7 || size % 2 == 0 ? 4 : GO_MAX_HANDICAP;
}

void go_handicap_points(int size, int stones, Move points[GO_MAX_HANDICAP]) {
  int low = size < 12 ? 2 : 3, middle = size / 2, high = size - 1 - low;
  const int places[8][2] = {{low, low},    {high, high},   {low, high},   {high, low},
                            {low, middle}, {high, middle}, {middle, low}, {middle, high}};
  bool centre = stones >= 5 && stones % 2 == 1;
  for (int i = 0; i < stones - centre; i++) points[i] = (Move)(places[i][1] * size + places[i][0]);
  if (centre) points[stones - 1] = (Move)(middle * size + middle);
}

static bool star_point(int size, int point) {
  Move stars[GO_MAX_HANDICAP] = {0};
  int count = go_max_handicap(size);
  if (count > 5 && size < 15) count = 5;
  go_handicap_points(size, count, stars);
  for (int i = 0; i < count; i++)
    if (stars[i] == point) return true;
  return false;
}

static char *draw_row(char *out, const GoBoard *board, int y, int marked) {
  MoveName first = go_name_point(board->size, y * board->size);
  const char *number = first.text + 1;
  if (strlen(number) == 1) *out++ = ' ';
  out = stpcpy(out, number);
  char gap = ' ';
  for (int point = y * board->size; point < (y + 1) * board->size; point++) {
    bool star = board->stone[point] == GO_EMPTY && star_point(board->size, point);
    *out++ = (char)(point == marked ? '(' : gap);
    *out++ = (char)(star ? '+' : "XO."[board->stone[point]]);
    gap = point == marked ? ')' : ' ';
  }
  *out++ = gap;
  return stpcpy(out, number);
}

size_t go_draw_board(const GoBoard *board, int marked, char picture[GAME_PICTURE_BYTES]) {
  char *out = words_write_columns(picture, board->size);
  for (int y = board->size - 1; y >= 0; y--) {
    *out++ = '\n';
    out = draw_row(out, board, y, marked);
  }
  *out++ = '\n';
  out = words_write_columns(out, board->size);
  *out = '\0';
  return (size_t)(out - picture);
}
