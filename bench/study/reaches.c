#include "study/reaches.h"

#include "base/memory.h"
#include "render/text.h"
#include "results/reach.h"

#include <stdlib.h>

#define MOST_INSTANCES 1000000

// Release 1.1 has no column `limit`. There, a search on disk that ends by itself has a note only if
// the disk is the cause.
static bool ran_out_of_disk(outcome o) {
    return o.status == STATUS_MEMOUT &&
           (o.runs->has_limit
                ? o.runs->met_disk_limit
                : outcome_value(o, METRIC_DISK) >= 0 && *run_note(o.study, o.runs) != '\0');
}

static run_fate fate_at(const puzzle *p, size_t instance, const solver_reach *reach) {
    outcome o =
        instance < p->instance_count ? outcome_at(p, instance, reach->solver) : (outcome){0};
    if (o.runs == NULL) {
        return FATE_NOT_RUN;
    }
    run_fate fate = fate_within(reach->budget, o.status, outcome_value(o, METRIC_SEARCH_MEMORY),
                                outcome_value(o, METRIC_TABLE_BYTES));
    return fate == FATE_MEMOUT && ran_out_of_disk(o) ? FATE_DISK : fate;
}

// Among searches that count no states, it is the one that takes most memory.
static bool is_larger(const puzzle *p, size_t instance, const solver_reach *reach) {
    if (reach->largest == p->instance_count) {
        return true;
    }
    double stored = finished_value(p, instance, reach->solver, METRIC_STORED);
    double most = reach_value(p, reach, METRIC_STORED);
    return isnan(most) ? !isnan(stored) ||
                             finished_value(p, instance, reach->solver, METRIC_SEARCH_MEMORY) >
                                 reach_value(p, reach, METRIC_SEARCH_MEMORY)
                       : stored > most;
}

// Release 1.0.0 went on past a lost step. Such runs can be the largest, but extend no reach.
static void take_step(const puzzle *p, const corpus_entry *entry, solver_reach *reach) {
    size_t step = entry->step;
    const study_folder *folder = p->solvers[reach->solver].folder;
    uint32_t corpus = folder->corpus_numbers[names_find(&folder->corpora, entry->name)];
    int64_t count = (int64_t)CLAMP(entry->instances, 1, MOST_INSTANCES);
    step_score score = {0};
    size_t finished = 0;
    for (int64_t number = 1; number <= count; number++) {
        size_t instance = puzzle_instance(p, corpus, number);
        run_fate fate = fate_at(p, instance, reach);
        score_add(&score, fate);
        if (fate == FATE_FINISHED) {
            finished = instance;
            reach->largest = is_larger(p, instance, reach) ? instance : reach->largest;
        }
    }
    if (entry->is_spare || step != reach->step + 1) {
        return;
    }
    if (score_passes(&score)) {
        reach->step = step;
        reach->instance = finished;
    } else if (score_misses_left(&score) == 0) {
        reach->gave_out = true;
        reach->stopped_by = fate_names[score_cause(&score)];
    } else if (!p->study->corpora[corpus].chosen) {
        reach->stopped_by = "filtered out";
    }
}

// A test that is killed notes no ending, and release 1.0.0 never did.
static const char *ending_of(const experiment_manifest *m) {
    return m->ending != NULL ? m->ending : m->steps.domain != NULL ? "interrupted" : "not reached";
}

static solver_reach find_reach(reach_list *list, size_t solver, double budget) {
    const puzzle *p = list->puzzle;
    const experiment_manifest *m = &p->solvers[solver].folder->manifest;
    solver_reach reach = {.solver = solver,
                          .budget = budget,
                          .stopped_by = ending_of(m),
                          .largest = p->instance_count};
    list->inferred |= m->steps.domain == NULL;
    for (const corpus_entry *entry = m->corpora.items; entry < m->corpora.items + m->corpora.count;
         entry++) {
        if (entry->budget == 0 || (double)entry->budget == budget) {
            take_step(p, entry, &reach);
        }
    }
    return reach;
}

// In the user's order; then from the largest budget down; then by the plan.
static int by_steps(const void *left, const void *right) {
    const reach_list *x = left;
    const reach_list *y = right;
    uint32_t x_place = x->puzzle->solvers[x->items->solver].place;
    uint32_t y_place = y->puzzle->solvers[y->items->solver].place;
    if (x_place != y_place) {
        return x_place < y_place ? -1 : 1;
    }
    for (size_t back = 1; back <= x->count && back <= y->count; back++) {
        size_t a = x->items[x->count - back].step;
        size_t b = y->items[y->count - back].step;
        if (a != b) {
            return a > b ? -1 : 1;
        }
    }
    ORDER_BY(items->solver)
    return 0;
}

reach_list reaches_find(const puzzle *p) {
    g_autofree reach_list *solvers = NULL;
    size_t count = 0;
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        const experiment_manifest *m = &p->solvers[solver].folder->manifest;
        reach_list own = {.puzzle = p};
        for (size_t i = 0; i < m->budgets.count; i++) {
            solver_reach reach = find_reach(&own, solver, (double)m->budgets.items[i]);
            *APPEND(own.items, own.count) = reach;
        }
        if (own.count > 0) {
            *APPEND(solvers, count) = own;
        }
    }
    reach_list all = {.puzzle = p};
    if (count > 0) {
        qsort(solvers, count, sizeof *solvers, by_steps);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t b = 0; b < solvers[i].count; b++) {
            *APPEND(all.items, all.count) = solvers[i].items[b];
        }
        all.inferred |= solvers[i].inferred;
        reaches_free(&solvers[i]);
    }
    return all;
}

void reaches_free(reach_list *reaches) {
    free(reaches->items);
}

double reach_value(const puzzle *p, const solver_reach *reach, metric m) {
    return reach->largest < p->instance_count ? finished_value(p, reach->largest, reach->solver, m)
                                              : NAN;
}

double reach_memory(const puzzle *p, const solver_reach *reach) {
    return reach_value(p, reach, METRIC_SEARCH_MEMORY) +
           fmax(reach_value(p, reach, METRIC_TABLE_BYTES), 0);
}

double reach_bytes_per_state(const puzzle *p, const solver_reach *reach) {
    return reach_value(p, reach, METRIC_SEARCH_MEMORY) / reach_value(p, reach, METRIC_STORED);
}

// NO_METRIC unless one of the largest searches kept states on disk.
static metric find_disk(const reach_list *reaches) {
    for (size_t i = 0; i < reaches->count; i++) {
        if (reach_value(reaches->puzzle, &reaches->items[i], METRIC_DISK) > 0) {
            return METRIC_DISK;
        }
    }
    return NO_METRIC;
}

void reaches_tabulate(const reach_list *reaches, table *t) {
    const puzzle *p = reaches->puzzle;
    metric disk = find_disk(reaches);
    bool any_tables = false;
    table_add_column(t, "solver", "Solver", UNIT_TEXT);
    table_add_column(t, BUDGET_COLUMN, "Budget", UNIT_BYTES);
    table_add_column(t, "step", "Step", UNIT_COUNT);
    table_add_column(t, "size", "Size", UNIT_COUNT);
    table_add_column(t, "stopped_by", "Stopped by", UNIT_TEXT);
    table_add_column(t, "stored", "Stored", UNIT_ROUGH_COUNT);
    table_add_column(t, "memory_bytes", "Memory", UNIT_BYTES);
    table_add_column(t, "bytes_per_state", "Bytes per state", UNIT_NUMBER);
    if (disk != NO_METRIC) {
        table_add_column(t, "disk_bytes", "Disk", UNIT_BYTES);
    }
    for (const solver_reach *r = reaches->items; r < reaches->items + reaches->count; r++) {
        table_add_series(t, p->solvers[r->solver].name, p->solvers[r->solver].number);
        table_add_value(t, r->budget);
        table_add_value(t, (double)r->step);
        table_add_value(t, r->step > 0 ? p->instances[r->instance].size : NAN);
        table_add_text(t, r->stopped_by);
        any_tables |= r->stopped_by == fate_names[FATE_TABLES];
        table_add_value(t, reach_value(p, r, METRIC_STORED));
        table_add_value(t, reach_memory(p, r));
        table_add_value(t, reach_bytes_per_state(p, r));
        if (disk != NO_METRIC) {
            table_add_value(t, reach_value(p, r, disk));
        }
    }
    text_append(
        &t->caption,
        "Step is the last step up to which the solver always finishes most instances within the "
        "budget, shared tables included. Stored, Memory and Bytes per state describe its largest "
        "finished search. Bytes per state leaves shared tables out.%s%s",
        any_tables
            ? " Stopped by tables means that the next step's shared tables alone fill the budget."
            : "",
        reaches->inferred ? " Release 1.0.0 drew one instance a step and ran only the "
                            "largest budget, so its rows are estimates."
                          : "");
}
