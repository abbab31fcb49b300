// The tables with a row for each solver, or for each pair of solvers.
#include "report/chapter.h"

#include "base/memory.h"

#include <stdlib.h>

#define ALL_PAIRS_UP_TO 24 // Solvers.

// The instances that every solver finished, leaving out solvers that finished none.
typedef struct common_set {
    bool *holds;
    size_t count;
    size_t solver_count;
} common_set;

static common_set find_common_set(const chapter *c) {
    const puzzle *p = c->puzzle;
    common_set set = {.holds = checked_calloc(p->instance_count, sizeof *set.holds)};
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        set.solver_count += c->standings[rank].finished > 0;
    }
    for (size_t i = 0; i < p->instance_count; i++) {
        size_t finishers = 0;
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            finishers += outcome_finished(outcome_at(p, i, solver));
        }
        set.holds[i] = finishers > 0 && finishers == set.solver_count;
        set.count += set.holds[i];
    }
    return set;
}

static sample common_values(const puzzle *p, size_t solver, metric m, const common_set *set) {
    sample values = {0};
    for (size_t i = 0; i < p->instance_count; i++) {
        sample_add(&values, set->holds[i] ? finished_value(p, i, solver, m) : NAN);
    }
    return values;
}

static void add_median(table *t, sample values) {
    table_add_value(t, sample_take_median(&values));
    free(values.values);
}

static void add_total(table *t, sample values) {
    double total = values.count > 0 ? 0 : NAN;
    for (size_t i = 0; i < values.count; i++) {
        total += values.values[i];
    }
    table_add_value(t, total);
    free(values.values);
}

static void describe_common_set(table *t, const chapter *c, const common_set *set) {
    text_append(&t->caption, "over the %s of %s instances that every solver finished%s.",
                quantity((double)set->count, UNIT_COUNT).text,
                quantity((double)c->puzzle->instance_count, UNIT_COUNT).text,
                set->solver_count < c->puzzle->solver_count ? " (solvers that finished none aside)"
                                                            : "");
}

static void add_summary(chapter *c, const common_set *set) {
    const puzzle *p = c->puzzle;
    table *t = chapter_add_solver_table(c, "summary", "summary");
    table_add_column(t, "finished", "Finished", UNIT_COUNT);
    table_add_column(t, "median_time_s", c->time == METRIC_CPU ? "Median CPU" : "Median time",
                     UNIT_SECONDS);
    table_add_column(t, "time_ratio", "Time ratio", UNIT_RATIO);
    table_add_column(t, "median_memory_bytes", "Median memory", UNIT_BYTES);
    table_add_column(t, "memory_ratio", "Memory ratio", UNIT_RATIO);
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        size_t solver = c->standings[rank].solver;
        table_add_solver(t, &p->solvers[solver]);
        table_add_value(t, (double)c->standings[rank].finished);
        const metric metrics[] = {c->time, METRIC_MEMORY};
        for (size_t i = 0; i < 2; i++) {
            add_median(t, common_values(p, solver, metrics[i], set));
            table_add_ratio(
                t, solver_ratio(whole_puzzle(p), solver, c->reference, metrics[i], set->holds));
        }
    }
    text_append(&t->caption, "Medians and ratios are ");
    describe_common_set(t, c, set);
    text_append(&t->caption,
                " A ratio is the geometric mean of the solver's figure over that of %s, with its "
                "95%% bootstrap interval.",
                p->solvers[c->reference].name);
}

static void add_coverage(chapter *c) {
    const puzzle *p = c->puzzle;
    table *t = chapter_add_solver_table(c, "coverage", "coverage");
    t->folded = true;
    table_add_column(t, "instances", "Instances", UNIT_COUNT);
    for (run_status status = 0; status < STATUS_COUNT; status++) {
        table_add_column(t, status_names[status], status_names[status], UNIT_COUNT);
    }
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        double counts[STATUS_COUNT] = {0};
        for (size_t i = 0; i < p->instance_count; i++) {
            const outcome *o = outcome_at(p, i, c->standings[rank].solver);
            counts[o->status] += o->runs != NULL;
        }
        table_add_solver(t, ranked_solver(c, rank));
        table_add_value(t, (double)c->standings[rank].attempted);
        for (run_status status = 0; status < STATUS_COUNT; status++) {
            table_add_value(t, counts[status]);
        }
    }
    text_append(&t->caption, "Each instance counts under the worst status of its repeats. Finished "
                             "means solved or proved unsolvable.");
}

static double bytes_per_state_at_most_states(const puzzle *p, size_t solver) {
    double most = 0;
    double bytes = NAN;
    for (size_t i = 0; i < p->instance_count; i++) {
        double stored = finished_value(p, i, solver, METRIC_STORED);
        if (stored > most) {
            most = stored;
            bytes = finished_value(p, i, solver, METRIC_MEMORY) / stored;
        }
    }
    return bytes;
}

static void add_effort(chapter *c, const common_set *set) {
    const puzzle *p = c->puzzle;
    table *t = chapter_add_solver_table(c, "effort", "effort");
    t->folded = true;
    table_add_column(t, "total_time_s", "Total time", UNIT_SECONDS);
    table_add_column(t, "median_expanded", "Expanded", UNIT_ROUGH_COUNT);
    table_add_column(t, "median_stored", "Stored", UNIT_ROUGH_COUNT);
    table_add_column(t, "median_allocations", "Allocations", UNIT_ROUGH_COUNT);
    table_add_column(t, "bytes_per_state", "Bytes per state", UNIT_NUMBER);
    table_add_column(t, "table_s", "Table time", UNIT_SECONDS);
    table_add_column(t, "table_bytes", "Table size", UNIT_BYTES);
    table_add_column(t, "noise", "Noise", UNIT_PERCENT);
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        size_t solver = c->standings[rank].solver;
        table_add_solver(t, &p->solvers[solver]);
        add_total(t, common_values(p, solver, c->time, set));
        add_median(t, common_values(p, solver, METRIC_EXPANDED, set));
        add_median(t, common_values(p, solver, METRIC_STORED, set));
        add_median(t, common_values(p, solver, METRIC_ALLOCATIONS, set));
        table_add_value(t, bytes_per_state_at_most_states(p, solver));
        bool has_tables = p->solvers[solver].table_bytes > 0;
        table_add_value(t, has_tables ? p->solvers[solver].table_s : NAN);
        table_add_value(t, has_tables ? p->solvers[solver].table_bytes : NAN);
        table_add_value(t, solver_noise(p, solver, c->time));
    }
    text_append(&t->caption, "Total time and the median counts are ");
    describe_common_set(t, c, set);
    text_append(&t->caption,
                " Bytes per state is for the solver's largest finished search. Shared tables are "
                "outside all other figures. Noise is the typical deviation between repeats.");
}

static void add_pair(table *t, const chapter *c, size_t solver, size_t against) {
    slice all = whole_puzzle(c->puzzle);
    ratio time = solver_ratio(all, solver, against, c->time, NULL);
    table_add_solver(t, &c->puzzle->solvers[solver]);
    table_add_solver(t, &c->puzzle->solvers[against]);
    table_add_value(t, (double)time.count);
    table_add_ratio(t, time);
    table_add_ratio(t, solver_ratio(all, solver, against, METRIC_MEMORY, NULL));
}

static table *add_pair_table(chapter *c, const char *name, const char *title) {
    table *t = chapter_add_solver_table(c, name, title);
    table_add_column(t, "against", "Against", UNIT_TEXT);
    table_add_column(t, "both_finished", "Both finished", UNIT_COUNT);
    table_add_column(t, "time_ratio", "Time ratio", UNIT_RATIO);
    table_add_column(t, "memory_ratio", "Memory ratio", UNIT_RATIO);
    text_append(&t->caption,
                "Geometric means of the first solver's figure over the second's, with 95%% "
                "bootstrap intervals, over the instances that both finished.");
    return t;
}

// One weak solver shrinks the common set to the easy instances. This table is then the fair one.
static void add_versus(chapter *c, const common_set *set) {
    table *t = add_pair_table(c, "versus", "each solver on all that it shares with the baseline");
    t->folded = true;
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        if (c->standings[rank].solver != c->reference) {
            add_pair(t, c, c->standings[rank].solver, c->reference);
            t->folded &= c->standings[rank].finished <= set->count;
        }
    }
}

static void add_pairs(chapter *c) {
    table *t = add_pair_table(c, "pairs", "every pair of solvers");
    t->folded = true;
    for (size_t better = 0; better < c->puzzle->solver_count; better++) {
        for (size_t worse = better + 1; worse < c->puzzle->solver_count; worse++) {
            add_pair(t, c, c->standings[worse].solver, c->standings[better].solver);
        }
    }
}

void add_summary_tables(chapter *c) {
    common_set set = find_common_set(c);
    add_summary(c, &set);
    size_t count = c->puzzle->solver_count;
    if (count > 1) {
        add_versus(c, &set);
    }
    add_coverage(c);
    add_effort(c, &set);
    if (count > 1 && count <= ALL_PAIRS_UP_TO) {
        add_pairs(c);
    }
    free(set.holds);
}
