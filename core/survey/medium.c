/* The survey, for boards of up to 19x19. */
#define PLANE_SIZE SURVEY_MEDIUM
#include "survey/moves.h"

void survey_medium(const Outlook *outlook, Survey *survey) { survey_in_planes(outlook, survey); }
