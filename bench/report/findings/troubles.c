// The runs that went wrong or reached a limit, in groups, so that many of one kind hide no other.
#include "report/chapter.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_RANGES 30 // Of instances, in one cell.
#define MAX_CAUSES 5  // Of one solver and kind of fault. Further ones share a row.

typedef struct run_group {
    const study_run *first, *last;
    char *cause; // Of the first.
    size_t runs, instances, ranges;
    int64_t range_start;
    char *which; // Such as "1–5, 9", without the end of the last range.
} run_group;

static void end_range(run_group *g) {
    if (g->last->instance > g->range_start && g->ranges <= MAX_RANGES) {
        text_append(&g->which, "–%" PRId64, g->last->instance);
    }
}

// With a study, the group names its corpora.
static void add_run(run_group *g, const study_run *run, const study *s) {
    bool same_corpus =
        g->runs > 0 && g->last->corpus == run->corpus && g->last->domain == run->domain;
    g->instances += !same_corpus || run->instance != g->last->instance;
    if (!same_corpus || run->instance > g->last->instance + 1) {
        if (g->runs > 0) {
            end_range(g);
        }
        bool is_named = s != NULL && !same_corpus;
        if (++g->ranges <= MAX_RANGES) {
            text_append(&g->which, "%s%s%s%" PRId64,
                        g->runs == 0  ? ""
                        : same_corpus ? ", "
                                      : "; ",
                        is_named ? s->corpora[run->corpus].name : "", is_named ? ": " : "",
                        run->instance);
        } else if (g->ranges == MAX_RANGES + 1) {
            text_append(&g->which, " and more");
        }
        g->range_start = run->instance;
    }
    g->first = g->runs++ == 0 ? run : g->first;
    g->last = run;
}

static const char *fault_name(const study_run *run) {
    return run->disputed ? "disputed" : status_names[run->status];
}

static int by_run(const void *run, const void *fault) {
    uint32_t sought = *(const uint32_t *)run;
    return (sought > ((const study_fault *)fault)->run) -
           (sought < ((const study_fault *)fault)->run);
}

typedef struct fault_groups {
    LIST(run_group) groups;
    name_set keys; // Of the groups.
} fault_groups;

// Causes that differ only in their numbers are one.
static void add_fault(fault_groups *all, const study *s, const study_run *run) {
    const study_fault *fault = bsearch(&(uint32_t){(uint32_t)(run - s->runs)}, s->faults,
                                       s->fault_count, sizeof *fault, by_run);
    g_autofree char *cause = fault_cause(s, fault);
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%u %s ", run->solver, fault_name(run));
    size_t kind_length = key->len;
    for (const char *at = cause; *at != '\0'; at++) {
        g_string_append_len(key, at, g_ascii_isdigit(*at) || *at == '.' ? 0 : 1);
    }
    size_t others = 0;
    for (size_t i = 0; names_find(&all->keys, key->str) == NO_NAME && i < all->keys.count; i++) {
        others += strncmp(all->keys.names[i], key->str, kind_length) == 0;
    }
    if (others >= MAX_CAUSES) {
        g_string_append_c(g_string_truncate(key, kind_length), '.');
    }
    size_t number = names_add(&all->keys, key->str);
    if (number == all->groups.count) {
        *PUSH(all->groups) =
            (run_group){.cause = checked_strdup(others >= MAX_CAUSES ? "other causes" : cause)};
    }
    add_run(&all->groups.items[number], run, s);
    g_string_free(key, true);
}

// A wrong answer matters most, and a crash least.
static int by_gravity(const void *a, const void *b) {
    const study_run *x = ((const run_group *)a)->first;
    const study_run *y = ((const run_group *)b)->first;
    if ((x->status == STATUS_CRASHED) != (y->status == STATUS_CRASHED)) {
        return x->status == STATUS_CRASHED ? 1 : -1;
    }
    ORDER_BY(disputed)
    ORDER_BY(solver)
    ORDER_BY(row)
    return 0;
}

table *group_faults(const puzzle *puzzles, size_t count) {
    const study *s = puzzles->study;
    fault_groups all = {0};
    for (const puzzle *p = puzzles; p < puzzles + count && s->fault_count > 0; p++) {
        for (const study_instance *i = p->instances; i < p->instances + p->instance_count; i++) {
            for (const study_run *run = i->runs; run < i->runs + i->run_count; run++) {
                if ((run->disputed || status_failed(run->status)) && run_is_chosen(s, run)) {
                    add_fault(&all, s, run);
                }
            }
        }
    }
    if (all.groups.count > 0) {
        qsort(all.groups.items, all.groups.count, sizeof *all.groups.items, by_gravity);
    }
    table *t = table_new(NULL, "fault-groups", "Faults by solver and cause");
    t->key_columns = 2;
    table_add_column(t, "cause", "Cause", UNIT_TEXT);
    table_add_column(t, "solver", "Solver", UNIT_TEXT);
    table_add_column(t, "fault", "Fault", UNIT_TEXT);
    table_add_column(t, "runs", "Runs", UNIT_COUNT);
    table_add_column(t, "which", "Which", UNIT_TEXT);
    size_t runs = 0;
    for (run_group *g = all.groups.items; g < all.groups.items + all.groups.count; g++) {
        end_range(g);
        table_add_text(t, g->cause);
        table_add_solver(t, &s->solvers[g->first->solver]);
        table_add_text(t, fault_name(g->first));
        table_add_value(t, (double)g->runs);
        table_add_text(t, g->which);
        runs += g->runs;
        free(g->cause);
        free(g->which);
    }
    if (runs == 0) {
        text_append(&t->caption, "No run is wrong or crashed, and no two runs disagree.");
    } else {
        text_append(&t->caption, "%s run%s wrong, crashed, or in disagreement with another.",
                    count_text(runs).text, runs == 1 ? " is" : "s are");
    }
    free(all.groups.items);
    names_free(&all.keys);
    return t;
}

static size_t add_unfinished(table *t, const puzzle *corpus, size_t solver, run_status status) {
    run_group g = {0};
    const char *note = "";
    for (size_t i = 0; i < corpus->instance_count; i++) {
        outcome o = outcome_at(corpus, i, solver);
        for (size_t repeat = 0; repeat < o.run_count; repeat++) {
            if (o.runs[repeat].status == status) {
                add_run(&g, &o.runs[repeat], NULL);
                note = *note != '\0' ? note : run_note(corpus->study, g.last);
            }
        }
    }
    if (g.runs > 0) {
        end_range(&g);
        table_add_solver(t, &corpus->solvers[solver]);
        table_add_text(t, instance_corpus(corpus, 0)->name);
        table_add_text(t, status_names[status]);
        table_add_value(t, (double)g.runs);
        table_add_value(t, (double)g.instances);
        table_add_text(t, g.which);
        table_add_text(t, note);
    }
    free(g.which);
    return g.runs;
}

table *group_unfinished(const puzzle *puzzles, size_t count) {
    table *t = table_new(NULL, "unfinished", "Runs that reached a limit");
    t->folded = true;
    t->key_columns = 2;
    table_add_column(t, "solver", "Solver", UNIT_TEXT);
    table_add_column(t, "corpus", "Corpus", UNIT_TEXT);
    table_add_column(t, "status", "Status", UNIT_TEXT);
    table_add_column(t, "runs", "Runs", UNIT_COUNT);
    table_add_column(t, "instances", "Instances", UNIT_COUNT);
    table_add_column(t, "which", "Which", UNIT_TEXT);
    table_add_column(t, "note", "First note", UNIT_TEXT);
    size_t counts[STATUS_COUNT] = {0};
    size_t all = 0;
    for (const puzzle *p = puzzles; p < puzzles + count; p++) {
        for (const study_instance *i = p->instances; i < p->instances + p->instance_count; i++) {
            for (const study_run *run = i->runs; run < i->runs + i->run_count; run++) {
                counts[run->status] += run_is_chosen(p->study, run);
                all += run_is_chosen(p->study, run);
            }
        }
    }
    g_autofree char *causes = NULL;
    size_t total = 0;
    for (run_status status = 0; status < STATUS_COUNT; status++) {
        if (counts[status] == 0 || status_finished(status) || status_failed(status)) {
            continue;
        }
        for (const puzzle *p = puzzles; p < puzzles + count; p++) {
            puzzle_list corpora = puzzle_split(p, by_corpus);
            for (size_t i = 0; i < p->solver_count * corpora.count; i++) {
                total +=
                    add_unfinished(t, &corpora.items[i % corpora.count], i / corpora.count, status);
            }
            puzzle_list_free(&corpora);
        }
        text_append(&causes, "%s%s %s%s", causes != NULL ? " and " : "",
                    count_text(counts[status]).text, status_names[status],
                    status == STATUS_UNKNOWN ? "" : plural(counts[status]));
    }
    if (causes != NULL) {
        text_append(&t->caption, "%s of %s runs reached a limit%s: %s.", count_text(total).text,
                    count_text(all).text, counts[STATUS_UNKNOWN] > 0 ? " or gave up" : "", causes);
    }
    return t;
}
