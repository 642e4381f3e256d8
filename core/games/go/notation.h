/* Go's notation: the names of points, the places of handicap stones, and diagrams in text. */
#pragma once

#include "games/go/board.h"

/* A GTP vertex such as "E5", or "pass". */
MoveName go_name_point(int size, int point);

/* Reads a vertex or "pass" in any letter case; false if it is neither, or lies off the board. */
bool go_parse_point(int size, const char *text, Move *point);

enum { GO_MAX_HANDICAP = 9 };

/* The largest handicap that has fixed places on a board of this size: 0, 4 or 9. */
int go_max_handicap(int size);

/* Sets the fixed places of a handicap of `stones`, from 2 to go_max_handicap (GTP 2, section
 * 4.1.1). */
void go_handicap_points(int size, int stones, Move points[GO_MAX_HANDICAP]);

/* Draws the board with coordinates and star points, and brackets round `marked` unless that is
 * GO_NOWHERE. Returns the length of the text. */
size_t go_draw_board(const GoBoard *board, int marked, char picture[GAME_PICTURE_BYTES]);
