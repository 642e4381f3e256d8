/* The survey, for boards of up to 10x10. */
#define PLANE_SIZE SURVEY_SMALL
#include "survey/moves.h"

void survey_small(const Outlook *outlook, Survey *survey) { survey_in_planes(outlook, survey); }
