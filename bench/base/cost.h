// Costs as they are written, and the one rule for when two agree.
//
// A cost of a puzzle whose costs are whole is exact. Any other stands for all that round to it,
// give or take a hundred-millionth of itself. Two costs agree if some cost is meant by both.
#ifndef BENCH_BASE_COST_H
#define BENCH_BASE_COST_H

#include <math.h>
#include <searchbench/search.h>

#define COST_DECIMALS 8 // Of the library's own.
#define COST_BYTES 32
#define NO_COST ((sb_decimal){-1, SB_EXACT}) // Unknown; in an answer, that there is no solution.

// From the library's units. Any negative gives NO_COST.
sb_decimal cost_of(const sb_domain *domain, sb_cost units);
double cost_slack(sb_decimal cost);

static inline double cost_low(sb_decimal cost) {
    return cost.value - cost_slack(cost);
}

static inline double cost_high(sb_decimal cost) {
    return cost.value + cost_slack(cost);
}

static inline bool cost_exceeds(sb_decimal a, sb_decimal b) {
    return cost_low(a) > cost_high(b);
}

static inline bool costs_agree(sb_decimal a, sb_decimal b) {
    return !cost_exceeds(a, b) && !cost_exceeds(b, a);
}

// An infinite cost reads -1. One that was rounded to a whole number ends in a point.
typedef struct cost_words {
    char text[COST_BYTES];
} cost_words;
cost_words cost_text(sb_decimal cost);

#endif
