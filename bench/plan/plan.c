#include "plan/plan.h"

#include "base/memory.h"

#include <stdlib.h>

static void free_solver(const run_plan *plan, plan_solver *solver) {
    for (size_t i = 0; i < plan->puzzle_count; i++) {
        solver_binding *binding = &solver->bindings[i];
        for (size_t cell = 0; binding->cells && cell < plan->columns.count; cell++) {
            free(binding->cells[cell]);
        }
        free(binding->cells);
        free(binding->counter_columns);
    }
    free(solver->bindings);
    free(solver->name);
    free(solver->label);
}

void plan_free(run_plan *plan) {
    for (size_t i = 0; i < plan->corpus_count; i++) {
        free(plan->corpora[i].name);
        free(plan->corpora[i].claims);
        corpus_file_free(&plan->corpora[i].file);
    }
    for (size_t i = 0; i < plan->solver_count; i++) {
        free_solver(plan, &plan->solvers[i]);
    }
    free(plan->puzzles);
    free(plan->corpora);
    free(plan->solvers);
    names_free(&plan->columns);
    numbering_free(&plan->numbering);
    json_decref(plan->listing);
}

planned_run plan_run_at(const run_plan *plan, uint32_t number) {
    run_place place = place_of_run(&plan->numbering, number);
    return (planned_run){&plan->solvers[place.block->solver], &plan->corpora[place.block->corpus],
                         (uint32_t)place.instance, (uint32_t)place.repeat, number};
}

run_list plan_schedule(const run_plan *plan, const run_settings *settings, const bool *done) {
    run_list runs = {.numbers = checked_calloc(plan->numbering.total / settings->shard_count + 1,
                                               sizeof(uint32_t))};
    sb_random random = {settings->seed};
    uint32_t number = settings->shard_index - 1;
    for (uint32_t repeat = 1; repeat <= plan->repeats; repeat++) {
        size_t first = runs.count;
        for (; number < repeat * plan->numbering.per_repeat; number += settings->shard_count) {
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
