// The table that papers print: a row for each corpus, size or value of a parameter, and a column
// for each solver.
#include "report/chapter.h"

#include "base/memory.h"
#include "study/choices.h"
#include "study/outcome.h"
#include "study/parameters.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SIZES 1000
#define MAX_NAME_BYTES 120
#define NO_SOLVER SIZE_MAX

const char *const statistic_keys[] = {"mean", "median", "geomean", "total"};
static const char *const statistic_labels[] = {"mean", "median", "geometric mean of", "total"};

typedef struct row {
    const char *label;
    slice instances;
    double size;           // Of those among them that count; NAN for all.
    const size_t *solvers; // For each column.
} row;

typedef struct layout {
    const chapter *chapter;
    const table_request *request;
    table *table;
    size_t column_count;
    bool *sound; // For each solver.
    bool any_figure;
} layout;

static bool in_row(const row *r, size_t instance) {
    return isnan(r->size) || r->instances.puzzle->instances[instance].size == r->size;
}

static void add_cell(table *t, const row *r, size_t solver, table_figure shown) {
    const puzzle *p = r->instances.puzzle;
    sample values = {0};
    double total = 0;
    double count = 0;
    uint32_t unfinished = 0;
    bool attempted = false;
    for (size_t i = r->instances.first; i < r->instances.end && solver != NO_SOLVER; i++) {
        if (!in_row(r, i)) {
            continue;
        }
        outcome o = outcome_at(p, i, solver);
        attempted |= o.runs != NULL;
        unfinished += !outcome_finished(o);
        double value = outcome_finished(o) ? outcome_value(o, shown.of) : NAN;
        value = shown.statistic != GEOMETRIC_MEAN ? value : value > 0 ? log(value) : NAN;
        sample_add(&values, shown.statistic == MEDIAN ? value : NAN);
        total += isnan(value) ? 0 : value;
        count += !isnan(value);
    }
    table_add_value(t, count == 0                          ? NAN
                       : shown.statistic == MEDIAN         ? sample_take_median(&values)
                       : shown.statistic == GEOMETRIC_MEAN ? exp(total / count)
                       : shown.statistic == MEAN           ? total / count
                                                           : total);
    table_last_cell(t)->unit = metric_of(p->study, shown.of)->unit;
    table_last_cell(t)->unfinished = attempted ? unfinished : 0;
    free(values.values);
}

static bool competes(const layout *l, size_t solver, const table_cell *cell, bool optimal) {
    return !isnan(cell->figure.value) && cell->unfinished == 0 && l->sound[solver] &&
           solver_is_optimal(&l->chapter->puzzle->solvers[solver]) == optimal;
}

static void mark_best(const layout *l, const row *r, table_cell *cells, bool optimal) {
    double least = INFINITY;
    for (size_t i = 0; i < l->column_count; i++) {
        if (competes(l, r->solvers[i], &cells[i], optimal)) {
            least = fmin(least, cells[i].figure.value);
        }
    }
    for (size_t i = 0; i < l->column_count && l->column_count > 1; i++) {
        cells[i].is_best |=
            competes(l, r->solvers[i], &cells[i], optimal) && cells[i].figure.value == least;
    }
}

// The caller frees it.
static char *figure_label(const study *s, table_figure shown) {
    return checked_format("%s %s", statistic_labels[shown.statistic],
                          metric_of(s, shown.of)->label);
}

static void add_rows(layout *l, row r) {
    table *t = l->table;
    double instances = 0;
    for (size_t i = r.instances.first; i < r.instances.end; i++) {
        instances += in_row(&r, i);
    }
    for (size_t f = 0; f < l->request->figure_count; f++) {
        table_add_text(t, r.label);
        if (l->request->figure_count > 1) {
            char *label = figure_label(l->chapter->study, l->request->figures[f]);
            table_add_text(t, label);
            free(label);
        }
        table_add_value(t, instances);
        for (size_t i = 0; i < l->column_count; i++) {
            add_cell(t, &r, r.solvers[i], l->request->figures[f]);
            l->any_figure |= !isnan(table_last_cell(t)->figure.value);
        }
        table_cell *cells = t->cells + t->cell_count - l->column_count;
        mark_best(l, &r, cells, true);
        mark_best(l, &r, cells, false);
    }
}

static void fill_by_instances(layout *l) {
    const puzzle *p = l->chapter->puzzle;
    l->column_count = p->solver_count;
    size_t *solvers = checked_calloc(p->solver_count, sizeof *solvers);
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        solvers[rank] = l->chapter->standings[rank].solver;
        table_add_solver_column(l->table, &p->solvers[solvers[rank]], UNIT_NUMBER)->marked = true;
    }
    if (l->request->rows == METRIC_SIZE) {
        sample sizes = list_sizes(p, MAX_SIZES);
        if (sizes.count > MAX_SIZES) {
            die(EXIT_USAGE, "--by size takes up to %d sizes, and %s has more", MAX_SIZES, p->name);
        }
        for (size_t i = 0; i < sizes.count; i++) {
            short_text label = quantity(sizes.values[i], UNIT_EXACT);
            add_rows(l, (row){label.text, whole_puzzle(p), sizes.values[i], solvers});
        }
        free(sizes.values);
    }
    for (slice corpus = {p, 0, 0}; l->request->rows == NO_METRIC && corpus.end < p->instance_count;
         corpus.first = corpus.end) {
        corpus.end = corpus_end(p, corpus.first);
        add_rows(l, (row){instance_corpus(p, corpus.first)->name, corpus, NAN, solvers});
    }
    free(solvers);
}

// Each family's column, in the order of the user and then of the plan. The caller frees the list.
static size_t *add_family_columns(layout *l, const family_set *families) {
    const puzzle *p = l->chapter->puzzle;
    size_t *columns = checked_calloc(families->names.count, sizeof *columns);
    for (; l->column_count < families->names.count; l->column_count++) {
        const family_member *next = NULL;
        for (const family_member *m = families->members;
             m < families->members + families->member_count; m++) {
            if (columns[m->family] == 0 &&
                (next == NULL || p->solvers[m->solver].place < p->solvers[next->solver].place)) {
                next = m;
            }
        }
        uint32_t family = next != NULL ? next->family : 0;
        columns[family] = l->column_count + 1;
        const char *name = family_shown_name(p->study, families->names.names[family]);
        table_add_column(l->table, name, name, UNIT_NUMBER)->marked = true;
    }
    return columns;
}

static void fill_by_parameter(layout *l) {
    const puzzle *p = l->chapter->puzzle;
    family_set families = find_families(p, l->request->rows, true);
    size_t *columns = add_family_columns(l, &families);
    size_t *solvers = checked_calloc(l->column_count, sizeof *solvers);
    sample values = {0};
    for (size_t i = 0; i < families.member_count; i++) {
        sample_add(&values, families.members[i].value);
    }
    sample_sort(&values);
    for (size_t v = 0; v < values.count; v++) {
        if (v > 0 && values.values[v] == values.values[v - 1]) {
            continue;
        }
        row r = {"", whole_puzzle(p), NAN, solvers};
        for (size_t i = 0; i < l->column_count; i++) {
            solvers[i] = NO_SOLVER;
        }
        for (const family_member *m = families.members;
             m < families.members + families.member_count; m++) {
            if (m->value == values.values[v]) {
                solvers[columns[m->family] - 1] = m->solver;
                r.label = solver_parameter(p, m->solver, l->request->rows);
            }
        }
        add_rows(l, r);
    }
    free(values.values);
    free(solvers);
    free(columns);
    families_free(&families);
}

// NULL if the chapter has that table already.
static table *add_table(chapter *c, const table_request *request) {
    char *name = checked_strdup("");
    char *title = NULL;
    for (const table_figure *f = request->figures; f < request->figures + request->figure_count;
         f++) {
        char *slug = metric_slug(c->study, f->of);
        char *label = figure_label(c->study, *f);
        text_append(&name, "%s-%s-", statistic_keys[f->statistic], slug);
        list_append(&title, ", ", label);
        free(slug);
        free(label);
    }
    if (strlen(name) > MAX_NAME_BYTES) {
        name[MAX_NAME_BYTES] = '\0';
        text_append(&name, "_%td-", request - c->requests->tables + 1);
    }
    const study_metric *by = request->rows != NO_METRIC ? metric_of(c->study, request->rows) : NULL;
    char *rows = by != NULL ? metric_slug(c->study, request->rows) : checked_strdup("corpus");
    text_append(&name, "by-%s", rows);
    text_append(&title, " by %s", by != NULL ? by->label : "corpus");
    bool known = false;
    for (size_t i = 0; i < c->table_count; i++) {
        known |= strcmp(c->tables[i]->name + strlen(c->slug) + 1, name) == 0;
    }
    table *t = known ? NULL : chapter_add_table(c, name, title);
    if (t != NULL) {
        const char *heading = by == NULL                     ? "Corpus"
                              : request->rows == METRIC_SIZE ? "Size"
                                                             : by->label;
        table_add_column(t, by != NULL ? by->name : "corpus", heading, UNIT_TEXT);
        *title = (char)toupper((unsigned char)*title);
        text_append(&t->caption, "%s, over the instances that each solver finished.", title);
    }
    free(rows);
    free(name);
    free(title);
    return t;
}

static void add_paper_table(chapter *c, const table_request *request, bool *sound) {
    layout l = {.chapter = c, .request = request, .table = add_table(c, request), .sound = sound};
    table *t = l.table;
    if (t == NULL) {
        return;
    }
    t->folded = !request->asked;
    if (request->figure_count > 1) {
        table_add_column(t, "figure", "Figure", UNIT_TEXT);
        t->key_columns = 2;
    }
    table_add_column(t, "instances", "Instances", UNIT_COUNT);
    if (request->rows == NO_METRIC || request->rows == METRIC_SIZE) {
        fill_by_instances(&l);
    } else {
        fill_by_parameter(&l);
    }
    bool has_price = false;
    for (size_t i = 0; i < request->figure_count; i++) {
        has_price |= request->figures[i].of <= METRIC_MEMORY;
    }
    text_append(
        &t->caption,
        " † counts those that it did not. Bold is the least of the solvers that finished all%s.%s",
        c->has_bounded ? ", the optimal ones and the others apart" : "",
        has_price ? tables_remark(c) : "");
    if (!l.any_figure) {
        if (request->asked) {
            message("warning: --table finds no finished runs with the figures for %s", t->name);
        }
        table_free(c->tables[--c->table_count]);
    }
}

void add_paper_tables(chapter *c) {
    bool *sound = checked_calloc(c->puzzle->solver_count, sizeof *sound);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        sound[c->standings[rank].solver] = !c->standings[rank].unsound;
    }
    for (size_t i = 0; i < c->requests->table_count; i++) {
        add_paper_table(c, &c->requests->tables[i], sound);
    }
    free(sound);
}
