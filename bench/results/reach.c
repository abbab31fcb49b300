#include "results/reach.h"

#include <stdbool.h>

void reach_extend(stress_reach *reach, double budget, finished_step run) {
    double bytes = run.search_bytes + (run.table_bytes > 0 ? run.table_bytes : 0);
    bool fits = run.search_bytes >= 0 && bytes <= budget;
    if (fits && (run.step > reach->step || (run.step == reach->step && bytes > reach->bytes))) {
        *reach = (stress_reach){run.step, run.instance, bytes};
    }
}
