/* Blueprints of local neurons. The same neurons score each move in turn, from inputs that are about
 * that move, so what they learn in one place holds in all, and on any board.
 *
 * What they see (sight.h) and how they compute are chosen apart. The thesis's neurons have a
 * sigmoid, and a single output, which is the move's logit. linear.h has the other kind. */
#pragma once

#include "games/go/position.h"
#include "models/blueprint/family.h"

/* How many inputs neurons have that see this in Go; 0 if the sight is not Go's own. */
int local_input_count(Sight sees);

/* Fails unless the neurons' sizes suit what they see and how they compute. */
bool local_check_shape(const PopulationShape *shape, Error *error);

/* The next three fill the slots of the blueprints' ModelType and Family. */
bool local_fits(Sight sees, int inputs, const Game *game, Error *error);
size_t local_bytes(const Family *family, int member);
bool local_compile(const Family *family, int member, Model *model, Buffer *scratch);

/* For a sight of Go's own: the inputs for a move on an empty point. */
void local_list_inputs(Sight sees, const GoPosition *position, int point, int8_t *inputs);

/* How many inputs a model takes from a user's code; 0 if it is of another kind. */
int local_given_count(const Model *model);

/* Its logit for such inputs. */
double local_given_logit(const Model *model, const double *inputs);
