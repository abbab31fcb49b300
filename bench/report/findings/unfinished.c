// The table of the runs that reached a limit.
#include "report/findings/findings.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_RANGES 30 // Of instances, in one cell.

// Such as "1–5, 9".
typedef struct range_list {
    char *text;
    size_t range_count;
    int64_t first, last; // Of the range that is still open.
    size_t instance_count;
} range_list;

static void end_range(range_list *list) {
    if (list->range_count++ < MAX_RANGES) {
        text_append(&list->text, "%s%" PRId64, list->text != NULL ? ", " : "", list->first);
        if (list->last > list->first) {
            text_append(&list->text, "–%" PRId64, list->last);
        }
    } else if (list->range_count == MAX_RANGES + 1) {
        text_append(&list->text, " and more");
    }
}

static void add_to_ranges(range_list *list, int64_t number) {
    bool follows = list->instance_count > 0 && number - 1 == list->last;
    if (list->instance_count++ > 0 && !follows) {
        end_range(list);
    }
    list->first = follows ? list->first : number;
    list->last = number;
}

static void add_row(table *t, slice corpus, size_t solver, run_status status) {
    const puzzle *p = corpus.puzzle;
    range_list instances = {0};
    size_t runs = 0;
    const char *note = "";
    for (size_t i = corpus.first; i < corpus.end; i++) {
        outcome o = outcome_at(p, i, solver);
        size_t before = runs;
        for (size_t repeat = 0; repeat < o.run_count; repeat++) {
            if (o.runs[repeat].status == status) {
                runs++;
                note = *note != '\0' ? note : run_note(p->study, &o.runs[repeat]);
            }
        }
        if (runs > before) {
            add_to_ranges(&instances, instance_number(p, i));
        }
    }
    if (runs > 0) {
        end_range(&instances);
        table_add_solver(t, &p->solvers[solver]);
        table_add_text(t, instance_corpus(p, corpus.first)->name);
        table_add_text(t, status_names[status]);
        table_add_value(t, (double)runs);
        table_add_value(t, (double)instances.instance_count);
        table_add_text(t, instances.text);
        table_add_text(t, note);
    }
    free(instances.text);
}

static void add_rows(table *t, const puzzle *p, run_status status) {
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        for (slice corpus = {p, 0, 0}; corpus.end < p->instance_count; corpus.first = corpus.end) {
            corpus.end = corpus_end(p, corpus.first);
            add_row(t, corpus, solver, status);
        }
    }
}

table *find_unfinished(const study *s) {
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
    double counts[STATUS_COUNT] = {0};
    for (const study_run *run = s->runs; run < s->runs + s->run_count; run++) {
        counts[run->status] += run_is_chosen(s, run);
    }
    char *causes = NULL;
    for (run_status status = STATUS_TIMEOUT; status <= STATUS_MEMOUT; status++) {
        for (size_t i = 0; i < s->puzzle_count && counts[status] > 0; i++) {
            add_rows(t, &s->puzzles[i], status);
        }
        if (counts[status] > 0) {
            text_append(&causes, "%s%s %s%s", causes != NULL ? " and " : "",
                        quantity(counts[status], UNIT_COUNT).text, status_names[status],
                        plural((size_t)counts[status]));
        }
    }
    if (causes != NULL) {
        text_append(&t->caption, "%s of %s runs reached a limit: %s.",
                    quantity(counts[STATUS_TIMEOUT] + counts[STATUS_MEMOUT], UNIT_COUNT).text,
                    quantity((double)s->chosen_run_count, UNIT_COUNT).text, causes);
    }
    free(causes);
    return t;
}
