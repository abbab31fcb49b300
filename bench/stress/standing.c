#include "stress/standing.h"

#include "base/memory.h"
#include "render/table.h"

#include <math.h>
#include <stdlib.h>

// What is hard for one solver need not be for another, so one miss may be bad luck.
#define MISSES_TO_GIVE_OUT 2

// A step runs each solver once, so no two jobs touch one standing.
static void observe(void *context, const planned_run *run, const run_record *record) {
    stress_standings *all = context;
    solver_standing *standing = &all->solvers[run->solver - all->experiment->plan.solvers];
    standing->ran = true;
    standing->latest = *record;
}

static void count_latest(const experiment_state *experiment, solver_standing *standing) {
    const run_record *record = &standing->latest;
    if (!status_finished(record->status)) {
        standing->misses++;
        standing->last_miss = record->status;
        return;
    }
    standing->misses = 0;
    for (size_t i = 0; i < experiment->settings->budget_count; i++) {
        reach_extend(&standing->reach[i], (double)experiment->settings->budgets[i],
                     (finished_step){.step = experiment->plan.corpus_count,
                                     .search_bytes = (double)record_bytes(record),
                                     .table_bytes = (double)record->table_bytes});
    }
    if (record->stored > standing->most_stored) {
        standing->most_stored = record->stored;
        standing->bytes_at_most = record->peak_bytes;
    }
}

void standings_begin(stress_standings *standings, experiment_state *experiment) {
    standings->experiment = experiment;
    standings->solvers = checked_calloc(experiment->plan.solver_count, sizeof(solver_standing));
    experiment->observe = observe;
    experiment->observer = standings;
}

void standings_close_step(stress_standings *standings) {
    for (size_t i = 0; i < standings->experiment->plan.solver_count; i++) {
        if (standings->solvers[i].ran) {
            count_latest(standings->experiment, &standings->solvers[i]);
            standings->solvers[i].ran = false;
        }
    }
}

bool has_given_out(const solver_standing *standing) {
    return standing->misses >= MISSES_TO_GIVE_OUT;
}

static void add_step(table *summary, const run_plan *plan, size_t step) {
    char text[64] = "none";
    if (step > 0) {
        snprintf(text, sizeof text, "%zu (size %d)", step,
                 plan->corpora[step - 1].file.corpus.instances[0].size);
    }
    table_add_text(summary, text);
}

static void add_row(table *summary, const experiment_state *experiment,
                    const solver_standing *standing) {
    for (size_t i = 0; i < experiment->settings->budget_count; i++) {
        add_step(summary, &experiment->plan, standing->reach[i].step);
    }
    double stored = standing->most_stored > 0 ? (double)standing->most_stored : NAN;
    table_add_value(summary, stored);
    table_add_value(summary, (double)standing->bytes_at_most / stored);
    table_add_text(summary, standing->misses ? status_names[standing->last_miss] : "not reached");
}

void standings_print(const stress_standings *standings) {
    const experiment_state *experiment = standings->experiment;
    table *summary = table_new(NULL, "stress", "Last step within each budget");
    table_add_column(summary, "solver", "solver", UNIT_TEXT);
    for (size_t i = 0; i < experiment->settings->budget_count; i++) {
        short_text budget = tick_quantity((double)experiment->settings->budgets[i], UNIT_BYTES);
        table_add_column(summary, budget.text, budget.text, UNIT_TEXT);
    }
    table_add_column(summary, "stored", "most stored", UNIT_COUNT);
    table_add_column(summary, "bytes_per_state", "bytes per state", UNIT_NUMBER);
    table_add_column(summary, "limit", "limit", UNIT_TEXT);
    for (size_t i = 0; i < experiment->plan.solver_count; i++) {
        table_add_text(summary, experiment->plan.solvers[i].label);
        add_row(summary, experiment, &standings->solvers[i]);
    }
    puts("The last step that each solver finished within each budget, its tables included:");
    table_write_terminal(stdout, summary);
    table_free(summary);
}
