/* The survey, for boards of up to 25x25. */
#define PLANE_SIZE GO_MAX_SIZE
#include "survey/moves.h"

void survey_large(const Outlook *outlook, Survey *survey) { survey_in_planes(outlook, survey); }
