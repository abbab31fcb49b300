// A series of instances whose searches grow by a like factor from each to the next.
//
// It draws one from each rung of the puzzle's ladder of shapes. Past the top, where no larger shape
// is left, it climbs by small changes. A seed fixes the series; the clock only ends it.
#ifndef BENCH_STRESS_STEPS_H
#define BENCH_STRESS_STEPS_H

#include "tools/size_filter.h"

typedef struct stress_steps {
    const sb_domain *domain;
    sb_solver yardstick;
    sb_random random;
    size_t rung;
    sb_shape shape;  // Of the latest step.
    uint64_t states; // Its search's size, as far as it was measured.
    uint8_t cells[SB_MAX_CELLS];
} stress_steps;

stress_steps steps_begin(const sb_domain *domain, uint64_t seed);

// Makes a corpus of the next instance. False if none was found by `deadline`, as now() tells time.
bool steps_next(stress_steps *steps, double deadline, sb_corpus *corpus);

#endif
