#include "survey/survey.h"

const uint8_t survey_value_counts[SURVEY_FACTS] = {
    [FACT_PLACE] = 15,
    FACT_PAIR(FACT_RECENT, 8),
    [FACT_LIBERTIES] = 7,
    [FACT_LIBERTIES + 1] = 8,
    FACT_PAIR(FACT_WEAKEST, 6),
    FACT_PAIR(FACT_JOINS, 6),
    [FACT_RISK] = 9,
    [FACT_CAPTURE] = 10,
    [FACT_RESCUE] = 10,
    [FACT_ATARI] = 9,
    [FACT_ATARI + 1] = 5,
    [FACT_DISTANCE] = 16,
    FACT_PAIR(FACT_GAIN, 10),
    FACT_PAIR(FACT_SAFETY, 14),
    FACT_PAIR(FACT_STAKE, 5),
    FACT_PAIR(FACT_COMPANY, 5),
    FACT_PAIR(FACT_EYE_SPACE, 11),
    FACT_PAIR(FACT_NEW_EYES, 4),
    [FACT_PHASE] = 5,
    [FACT_LEAD] = 5,
};

void survey_take(const Outlook *outlook, Survey *survey) {
  int size = outlook->board->size;
  if (size <= SURVEY_SMALL)
    survey_small(outlook, survey);
  else if (size <= SURVEY_MEDIUM)
    survey_medium(outlook, survey);
  else
    survey_large(outlook, survey);
}
