// Finding the states of an abstraction, and choosing one that has as many as there is room for.
#ifndef SB_DOMAINS_PSVN_PATTERNS_SURVEY_H
#define SB_DOMAINS_PSVN_PATTERNS_SURVEY_H

#include "domains/psvn/packed/explore.h"
#include "domains/psvn/packed/laws.h"
#include "domains/psvn/patterns/table.h"

typedef struct surveyor {
    sb_run run;
    const psvn_laws *laws;
    size_t most_states; // Of one abstraction.
    uint64_t most_work; // Of all together.
    const char *name;   // Progress is told under this name, unless it is NULL.
    bool failed;        // Memory or time ran out.
} surveyor;

// With no classes, `abstraction` keeps all values apart. On false there is nothing to free.
bool sb_pattern_survey(surveyor *s, psvn_abstraction abstraction, pattern_survey *survey);
void sb_pattern_survey_free(pattern_survey *survey);

// Adds tables of its own choice to the set, while they fit in `bytes`.
void sb_pattern_choose(surveyor *s, const psvn_layout *layout, pattern_set *set, size_t bytes);

#endif
