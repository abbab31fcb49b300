// The figures of each instance, from which the page draws its long tables, staircases and scatters.
#include "report/page/page.h"

#include <inttypes.h>
#include <stdlib.h>

static size_t count_outcomes(const study *s) {
    size_t count = 0;
    for (const puzzle *p = s->puzzles; p < s->puzzles + s->puzzle_count; p++) {
        count += p->instance_count * p->solver_count;
    }
    return MIN(count, s->chosen_run_count);
}

bool page_holds_all(const study *s) {
    return count_outcomes(s) <= MAX_PAGE_OUTCOMES;
}

// An unfinished run counts as the largest, but does not displace the largest finished one.
static void keep_extremes(const puzzle *corpus, size_t solver, metric m, bool *kept) {
    size_t places[3] = {0};
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < corpus->instance_count; i++) {
        double value = finished_value(corpus, i, solver, m);
        places[0] = value < least ? i : places[0];
        places[1] = value > most ? i : places[1];
        places[2] = isnan(value) ? i : places[2];
        least = fmin(least, value);
        most = fmax(most, value);
    }
    kept[places[0]] = kept[places[1]] = kept[places[2]] = true;
}

// Past the limit: an even sample, and each solver's extremes in each corpus.
static bool *choose_instances(const puzzle *p) {
    bool *kept = checked_calloc(p->instance_count, sizeof *kept);
    size_t stride =
        page_holds_all(p->study) ? 1 : 2 + 3 * count_outcomes(p->study) / MAX_PAGE_OUTCOMES;
    for (size_t i = 0; i < p->instance_count; i += stride) {
        kept[i] = true;
    }
    puzzle_list corpora = puzzle_split(p, by_corpus);
    for (const puzzle *corpus = corpora.items; corpus < corpora.items + corpora.count && stride > 1;
         corpus++) {
        for (size_t solver = 0; solver < p->solver_count; solver++) {
            bool *own = kept + (corpus->instances - p->instances);
            keep_extremes(corpus, solver, METRIC_TIME, own);
            keep_extremes(corpus, solver, METRIC_MEMORY, own);
            keep_extremes(corpus, solver, METRIC_EXPANDED, own);
        }
    }
    puzzle_list_free(&corpora);
    return kept;
}

// A list for each solver; of statuses, if there is no metric.
static void carry_figure(archive *a, const chapter *c, const bool *kept, metric m) {
    const puzzle *p = c->puzzle;
    FILE *out = archive_begin_file(a);
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        fprintf(out, "%s\"%" PRIu32 "\":[", solver == 0 ? "{" : "],",
                p->solvers[solver].number + 1);
        for (size_t i = 0; i < p->instance_count; i++) {
            outcome o = kept[i] ? outcome_at(p, i, solver) : (outcome){0};
            double value = o.runs == NULL        ? NAN
                           : m == NO_METRIC      ? (double)o.status
                           : outcome_finished(o) ? outcome_value(o, m)
                                                 : NAN;
            fputs(kept[i] && i > 0 ? "," : "", out);
            if (isfinite(value)) {
                fprintf(out, "%.*g", value == floor(value) ? 15 : 9, value);
            } else {
                fputs(kept[i] ? "null" : "", out);
            }
        }
    }
    fputs("]}", out);
    g_autofree char *name =
        checked_format("of-%s", m == NO_METRIC ? "status" : metric_of(c->study, m)->key);
    archive_end_file(a, c->slug, name, "json");
}

void carry_instances(archive *a, const chapter *c, const name_set *keys) {
    g_autofree bool *kept = choose_instances(c->puzzle);
    size_t first = 0;
    while (c->tables[first]->maker.metric == NULL) {
        first++;
    }
    table *t = c->tables[first];
    FILE *out = archive_begin_file(a); // The cells that the tables of instances start with.
    for (size_t i = 0; i < c->puzzle->instance_count; i++) {
        const table_cell *cells = kept[i] ? table_row(t, i) : NULL;
        for (size_t col = 0; cells != NULL && t->columns[col].series == 0; col++) {
            fputs(col > 0 ? "," : i > 0 ? "],[" : "[[", out);
            json_t *cell = cell_json(&cells[col]);
            json_dumpf(cell, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
            json_decref(cell);
        }
    }
    fputs("]]", out);
    archive_end_file(a, c->slug, "instances", "json");
    carry_figure(a, c, kept, NO_METRIC);
    for (metric m = 0; m < c->study->metrics.count; m++) {
        if (names_find(keys, metric_of(c->study, m)->key) != NO_NAME) {
            carry_figure(a, c, kept, m);
        }
    }
}
