#include "plan/plan.h"

#include "base/catalogue.h"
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
}

void plan_free(run_plan *plan) {
    for (size_t i = 0; i < plan->corpus_count; i++) {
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
}

planned_run plan_run_at(const run_plan *plan, uint32_t number) {
    run_place place = place_of_run(&plan->numbering, number);
    return (planned_run){&plan->solvers[place.block->solver], &plan->corpora[place.block->corpus],
                         (uint32_t)place.instance, (uint32_t)place.repeat, number};
}

run_list plan_schedule(const run_plan *plan, const bool *done) {
    const experiment_manifest *m = plan->manifest;
    run_list runs = {
        .items = checked_calloc(plan->numbering.total / m->shard_count + 1, sizeof(uint32_t))};
    sb_random random = {m->seed};
    uint32_t number = m->shard_index - 1;
    for (uint32_t repeat = 1; repeat <= m->repeats; repeat++) {
        size_t first = runs.count;
        for (; number < repeat * plan->numbering.per_repeat; number += m->shard_count) {
            if (!done[number]) {
                // Fisher and Yates's shuffle, inside out.
                size_t place = first + sb_random_below(&random, runs.count - first + 1);
                runs.items[runs.count++] = runs.items[place];
                runs.items[place] = number;
            }
        }
    }
    return runs;
}

static bool serves_name(const run_plan *plan, const plan_solver *solver, const char *name) {
    for (size_t i = 0; i < plan->puzzle_count; i++) {
        if (solver->bindings[i].serves && strcmp(plan->puzzles[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static solver_entry entry_of(const run_plan *plan, const plan_solver *solver) {
    if (solver->absent) {
        return solver_entry_copy(solver->absent);
    }
    solver_entry entry = {solver->label, solver->name, .family = solver->family,
                          .sweep = json_incref(solver->sweep)};
    for (size_t i = 0; sb_domain_at(i); i++) {
        if (serves_name(plan, solver, sb_domain_at(i)->name)) {
            text_list_append(&entry.domains, sb_domain_at(i)->name);
        }
    }
    for (const plan_corpus *c = plan->corpora; c < plan->corpora + plan->corpus_count; c++) {
        if (!solver->bindings[c->puzzle].serves && serves_name(plan, solver, c->entry.domain)) {
            text_list_append(&entry.skips, c->entry.name);
        }
    }
    for (size_t i = 0; i < plan->puzzle_count; i++) {
        entry.is_plugin |= binding_is_plugin(&solver->bindings[i]);
    }
    if (entry.is_plugin) {
        entry.libraries = plugins_of_solver(solver->name);
    }
    if (solver->external) {
        entry.program = solver->external->program;
        json_incref(entry.program.counters);
    }
    return entry;
}

// Runs are numbered from the manifest, just as by the folder's readers.
void plan_number_runs(run_plan *plan) {
    experiment_manifest *m = plan->manifest;
    manifest_clear_runs(m);
    for (size_t i = 0; i < plan->corpus_count; i++) {
        *PUSH(m->corpora) = plan->corpora[i].entry;
    }
    for (size_t i = 0; i < plan->solver_count; i++) {
        *PUSH(m->solvers) = entry_of(plan, &plan->solvers[i]);
    }
    numbering_free(&plan->numbering);
    numbering_make(m, &plan->numbering);
    if ((double)plan->numbering.per_repeat * m->repeats > MAX_RUNS) {
        die(EXIT_USAGE, "solvers x instances x repeats comes to more than the limit of %d runs",
            MAX_RUNS);
    }
}
