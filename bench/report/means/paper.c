// The table that papers print: a row for each corpus, size or value of a parameter, and a column
// for each solver.
#include "report/chapter.h"

#include "base/memory.h"
#include "report/means/means.h"
#include "study/outcome.h"
#include "study/parameters.h"
#include "study/study.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SIZES 1000
#define MAX_NAME_BYTES 120
#define NO_SOLVER SIZE_MAX

const char *const statistic_keys[] = {"mean", "median", "geomean", "total"};
static const char *const statistic_labels[] = {"mean", "median", "geometric mean of", "total"};

typedef struct layout {
    const chapter *chapter;
    const table_request *request;
    table *table;
    size_t column_count;
    size_t *solvers; // Of the row in hand, for each column.
    bool any_value;
} layout;

static void add_cell(const layout *l, selection *set, size_t solver, summary shown) {
    const puzzle *p = set->puzzle;
    table_add_value(l->table, solver != NO_SOLVER ? summarise(set, solver, shown) : NAN);
    table_cell *cell = table_last_cell(l->table);
    cell->unit = metric_of(p->study, shown.of)->unit;
    cell->owner = solver != NO_SOLVER ? p->solvers[solver].number + 1 : 0;
    for (size_t i = 0; i < p->instance_count && solver != NO_SOLVER; i++) {
        outcome o = outcome_at(p, i, solver);
        cell->unfinished += o.runs != NULL && !outcome_finished(o);
    }
}

// Means over each solver's own instances compare only where it finished all of them.
static bool competes(const layout *l, const selection *set, size_t at, const table_cell *cell,
                     bool bounded) {
    const standing *place = l->chapter->standings;
    while (!isnan(cell->figure.value) && place->solver != l->solvers[at]) {
        place++;
    }
    return !isnan(cell->figure.value) && !place->unsound && place->bounded == bounded &&
           (set->puzzle->study->options.over != OVER_OWN ||
            count_finished(set->puzzle, place->solver) == set->puzzle->instance_count);
}

static void mark_best(const layout *l, const selection *set, table_cell *cells, bool bounded) {
    double least = INFINITY;
    for (size_t i = 0; i < l->column_count; i++) {
        least =
            competes(l, set, i, &cells[i], bounded) ? fmin(least, cells[i].figure.value) : least;
    }
    for (size_t i = 0; i < l->column_count && l->column_count > 1; i++) {
        cells[i].is_best |=
            cells[i].figure.value == least && competes(l, set, i, &cells[i], bounded);
    }
}

// The caller frees it.
static char *summary_label(const study *s, summary shown) {
    return checked_format("%s %s", statistic_labels[shown.statistic],
                          metric_of(s, shown.of)->label);
}

static void add_rows(layout *l, const char *label, selection *set) {
    table *t = l->table;
    for (const summary *shown = l->request->summaries;
         shown < l->request->summaries + l->request->summary_count; shown++) {
        table_add_text(t, label);
        if (l->request->summary_count > 1) {
            g_autofree char *what = summary_label(l->chapter->study, *shown);
            table_add_text(t, what);
        }
        table_add_value(t, (double)summary_count(set, *shown));
        table_last_cell(t)->out_of = (uint32_t)set->puzzle->instance_count;
        for (size_t i = 0; i < l->column_count; i++) {
            add_cell(l, set, l->solvers[i], *shown);
            l->any_value |= !isnan(table_last_cell(t)->figure.value);
        }
        table_cell *cells = t->cells + t->cell_count - l->column_count;
        mark_best(l, set, cells, true);
        mark_best(l, set, cells, false);
    }
}

static void add_solver_column(layout *l, size_t solver) {
    l->solvers[l->column_count++] = solver;
    table_add_solver_column(l->table, &l->chapter->puzzle->solvers[solver], UNIT_NUMBER)->marked =
        true;
}

static void fill_by_instances(layout *l) {
    const puzzle *p = l->chapter->puzzle;
    for (size_t rank = 0; rank < p->solver_count; rank++) {
        add_solver_column(l, l->chapter->standings[rank].solver);
    }
    bool of_sizes = l->request->rows == METRIC_SIZE;
    puzzle_list rows = puzzle_split(p, of_sizes ? by_size : by_corpus);
    if (of_sizes && rows.count > MAX_SIZES) {
        die(EXIT_USAGE, "--by size takes up to %d sizes, and %s has more", MAX_SIZES, p->name);
    }
    for (const puzzle *row = rows.items; row < rows.items + rows.count; row++) {
        selection set = select_instances(row, NULL);
        short_text size = quantity(by_size(row, 0), UNIT_EXACT);
        add_rows(l, of_sizes ? size.text : instance_corpus(row, 0)->name, &set);
        selection_free(&set);
    }
    puzzle_list_free(&rows);
}

// Each family's at, from 1, in the order of the user and then of the plan. The caller frees the
// list.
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
    sweep s = sweep_open(l->chapter, l->request->rows);
    g_autofree size_t *columns = add_family_columns(l, &s.families);
    for (size_t i = 0; i < s.baselines.count; i++) {
        add_solver_column(l, s.baselines.items[i]);
    }
    const family_member *members = s.families.members;
    sample values = {0};
    for (size_t i = 0; i < s.families.member_count; i++) {
        sample_add(&values, members[i].value);
    }
    sample_sort(&values);
    for (size_t v = 0; v < values.count; v++) {
        if (v > 0 && values.values[v] == values.values[v - 1]) {
            continue;
        }
        for (size_t i = 0; i < s.families.names.count; i++) {
            l->solvers[i] = NO_SOLVER;
        }
        const char *label = "";
        for (const family_member *m = members; m < members + s.families.member_count; m++) {
            if (m->value == values.values[v]) {
                l->solvers[columns[m->family] - 1] = m->solver;
                label = solver_parameter(l->chapter->puzzle, m->solver, l->request->rows);
            }
        }
        add_rows(l, label, &s.instances);
    }
    free(values.values);
    sweep_free(&s);
}

// NULL if the chapter has that table already.
static table *add_table(chapter *c, const table_request *request) {
    g_autofree char *name = checked_strdup("");
    g_autofree char *title = NULL;
    for (const summary *f = request->summaries; f < request->summaries + request->summary_count;
         f++) {
        g_autofree char *slug = metric_slug(c->study, f->of);
        g_autofree char *label = summary_label(c->study, *f);
        text_append(&name, "%s-%s-", statistic_keys[f->statistic], slug);
        list_append(&title, ", ", label);
    }
    if (strlen(name) > MAX_NAME_BYTES) {
        name[MAX_NAME_BYTES] = '\0';
        text_append(&name, "_%td-", request - c->requests->tables + 1);
    }
    const study_metric *by = request->rows != NO_METRIC ? metric_of(c->study, request->rows) : NULL;
    g_autofree char *rows =
        by != NULL ? metric_slug(c->study, request->rows) : checked_strdup("corpus");
    text_append(&name, "by-%s", rows);
    text_append(&title, " by %s", by != NULL ? by->label : "corpus");
    table *t = chapter_has(c, name) ? NULL : chapter_add_table(c, name, title);
    if (t != NULL) {
        const char *heading = by == NULL                     ? "Corpus"
                              : request->rows == METRIC_SIZE ? "Size"
                                                             : by->label;
        table_add_column(t, by != NULL ? by->name : "corpus", heading, UNIT_TEXT);
        *title = (char)toupper((unsigned char)*title);
        text_append(&t->caption, "%s", title);
    }
    return t;
}

static void add_caption(const layout *l) {
    static const char *const left_out[] = {
        [OVER_MOST] = "under half as many as another", [OVER_COMMON] = "none", [OVER_OWN] = NULL};
    const chapter *c = l->chapter;
    bool has_price = false;
    bool has_logarithm = false;
    for (size_t i = 0; i < l->request->summary_count; i++) {
        has_price |= l->request->summaries[i].of <= METRIC_MEMORY;
        has_logarithm |= l->request->summaries[i].statistic == GEOMETRIC_MEAN;
    }
    const char *others = left_out[c->study->options.over];
    text_append(
        &l->table->caption,
        ", over the instances that %s%s.%s † counts the instances that a solver ran and did not "
        "finish. The least value in a row is bold%s.%s%s",
        others ? "every solver finished, not counting solvers that finished "
               : "each solver finished",
        others ? others : "",
        has_logarithm ? " A geometric mean leaves out an instance on which any solver has 0." : "",
        others ? "" : ", among the solvers that finished everything",
        c->has_bounded ? " Optimal solvers and the others are compared separately." : "",
        has_price ? tables_remark(c) : "");
}

static void add_paper_table(chapter *c, const table_request *request) {
    layout l = {.chapter = c, .request = request, .table = add_table(c, request)};
    table *t = l.table;
    if (t == NULL) {
        return;
    }
    t->folded = !request->asked;
    t->compares = t->is_headline = true;
    if (request->summary_count > 1) {
        table_add_column(t, "figure", "Figure", UNIT_TEXT);
        t->key_columns = 2;
    }
    table_add_column(t, "instances", "Instances", UNIT_COUNT);
    l.solvers = checked_calloc(c->puzzle->solver_count, sizeof *l.solvers);
    if (request->rows == NO_METRIC || request->rows == METRIC_SIZE) {
        fill_by_instances(&l);
    } else {
        fill_by_parameter(&l);
    }
    free(l.solvers);
    add_caption(&l);
    if (!l.any_value) {
        if (request->asked && !c->is_part) {
            message("warning: --table finds no finished runs with the figures for %s", t->name);
        }
        table_free(c->tables[--c->table_count]);
    }
}

void add_paper_tables(chapter *c, bool of_corpora) {
    for (size_t i = 0; i < c->requests->table_count; i++) {
        if ((c->requests->tables[i].rows == NO_METRIC) == of_corpora) {
            add_paper_table(c, &c->requests->tables[i]);
        }
    }
}
