#include "plan/plan.h"

#include "base/memory.h"

#include <stdlib.h>

void plan_number_runs(run_plan *plan) {
    size_t pairs = plan->solver_count * plan->corpus_count;
    plan->first_runs = checked_realloc(plan->first_runs, pairs + 1, sizeof *plan->first_runs);
    uint64_t runs = 0;
    for (size_t i = 0; i < pairs; i++) {
        const plan_corpus *corpus = &plan->corpora[i % plan->corpus_count];
        plan->first_runs[i] = (uint32_t)runs;
        if (plan->solvers[i / plan->corpus_count].serves[corpus->domain]) {
            runs += corpus->file.corpus.count;
        }
        if (runs * plan->repeats > MAX_RUNS) {
            die(EXIT_USAGE, "solvers x instances x repeats comes to more than the limit of %d runs",
                MAX_RUNS);
        }
    }
    plan->runs_per_repeat = (uint32_t)runs;
    plan->run_count = plan->runs_per_repeat * plan->repeats;
}

void plan_free(run_plan *plan) {
    for (size_t i = 0; i < plan->corpus_count; i++) {
        free(plan->corpora[i].name);
        free(plan->corpora[i].claims);
        corpus_file_free(&plan->corpora[i].file);
    }
    for (size_t i = 0; i < plan->solver_count; i++) {
        free(plan->solvers[i].name);
        free(plan->solvers[i].label);
    }
    free(plan->corpora);
    free(plan->solvers);
    free(plan->first_runs);
}

planned_run plan_run_at(const run_plan *plan, uint32_t number) {
    uint32_t offset = number % plan->runs_per_repeat;
    // Pairs without runs start where the next one does, so the last that fits is the right one.
    size_t pair = 0;
    for (size_t span = plan->solver_count * plan->corpus_count; span > 1; span -= span / 2) {
        if (plan->first_runs[pair + span / 2] <= offset) {
            pair += span / 2;
        }
    }
    return (planned_run){
        .solver = &plan->solvers[pair / plan->corpus_count],
        .corpus = &plan->corpora[pair % plan->corpus_count],
        .instance = offset - plan->first_runs[pair],
        .repeat = number / plan->runs_per_repeat,
    };
}

run_list plan_schedule(const run_plan *plan, const run_settings *settings, const bool *done) {
    run_list runs = {
        .numbers = checked_calloc(plan->run_count / settings->shard_count + 1, sizeof(uint32_t))};
    sb_random random = {settings->seed};
    uint32_t number = settings->shard_index - 1;
    for (uint32_t repeat = 1; repeat <= plan->repeats; repeat++) {
        size_t first = runs.count;
        for (; number < repeat * plan->runs_per_repeat; number += settings->shard_count) {
            if (!done[number]) {
                // Fisher and Yates's shuffle, inside out.
                size_t place = first + sb_random_below(&random, runs.count - first + 1);
                runs.numbers[runs.count++] = runs.numbers[place];
                runs.numbers[place] = number;
            }
        }
    }
    return runs;
}
