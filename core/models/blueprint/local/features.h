/* The inputs that local neurons have for a move in Go, for other models to share. features.c
 * defines them. */
#pragma once

#include "models/blueprint/local/tables.h"

enum { FEATURES_INPUTS = 347 };

/* Turns each row of a matrix into Tables. A row has FEATURES_INPUTS weights, a bias, and `rows` - 1
 * numbers that are not read. Returns what a sum of 1 has become, which is the same for all the rows
 * and leaves room for one as large as `least_room`. */
float features_tabulate(Tables *tables, const float *matrix, int rows, float least_room);
