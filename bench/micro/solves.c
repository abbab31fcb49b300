// Whole solves: every solver on one instance of every puzzle.
#include "micro.h"

#include <stdlib.h>

enum { MOST_EXPANSIONS = 1000000 }; // Depth-first solvers cannot finish every instance.

typedef struct solve_job {
    sb_solver solver;
    const sb_instance *instance;
} solve_job;

static void time_solve(micro_state *state, const void *argument) {
    const solve_job *job = argument;
    sb_solver_prepare(&job->solver, job->instance, 0);
    sb_result result = {0};
    while (micro_keep_running(state)) {
        sb_solve(&job->solver, job->instance, &(sb_limits){.nodes = MOST_EXPANSIONS}, &result);
        free(result.answer.moves);
    }
    // Some solvers store next to nothing, so the rate counts generated states.
    double generated = (double)result.generated;
    micro_report(state, generated, generated * (double)result.peak_bytes / (double)result.stored);
}

void micro_register_solves(void) {
    const sb_domain *domain = NULL;
    for (size_t d = 0; (domain = sb_domain_at(d)) != NULL; d++) {
        solve_job job = {.instance = micro_instance(domain, NULL)};
        sb_entry entry;
        sb_error error;
        for (size_t i = 0; sb_catalogue_at(i, &entry); i++) {
            if (entry.kind == SB_ENTRY_SOLVER &&
                sb_solver_find(entry.name, domain, &job.solver, &error)) {
                micro_register(time_solve, &job, sizeof job, "solve/%s/%s", domain->name,
                               entry.name);
            }
        }
    }
}
