// The tables and plots of a report as JSON, in the shapes that data.js names.
#include "report/page/page.h"

#include <stdlib.h>

#define MAX_ROWS 20000 // Of a table with a row for each run.

static const char *const unit_names[] = {
    [UNIT_TEXT] = "text",       [UNIT_COUNT] = "count", [UNIT_ROUGH_COUNT] = "rough",
    [UNIT_NUMBER] = "number",   [UNIT_EXACT] = "exact", [UNIT_PERCENT] = "percent",
    [UNIT_SECONDS] = "seconds", [UNIT_BYTES] = "bytes", [UNIT_RATIO] = "ratio",
    [UNIT_FACTOR] = "factor"};

static json_t *text_json(const char *text) {
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    json_t *value = json_string(valid);
    return value;
}

// JSON has no infinity, so a number near the greatest stands for it.
static json_t *number_json(double value) {
    return isnan(value)                                    ? json_null()
           : value == floor(value) && fabs(value) < 0x1p53 ? json_integer((json_int_t)value)
                                                           : json_real(fmin(value, 1e308));
}

// For a member that is left out where it is 0.
static json_t *count_json(size_t count) {
    return count > 0 ? json_integer((json_int_t)count) : NULL;
}

json_t *cell_json(const table_cell *cell) {
    ratio r = cell->figure;
    json_t *plain =
        cell->text != NULL ? text_json(cell->text) : number_json(isfinite(r.value) ? r.value : NAN);
    json_t *rich = checked(
        json_pack("{so* so* so* so* so* so* so* ss* so* so*}", "solver", count_json(cell->series),
                  "owner", count_json(cell->owner), "unfinished", count_json(cell->unfinished),
                  "outOf", count_json(cell->out_of), "best", count_json(cell->is_best), "link",
                  count_json(cell->is_link), "count", count_json(r.count), "unit",
                  cell->unit != UNIT_TEXT ? unit_names[cell->unit] : NULL, "low", json_real(r.low),
                  "high", json_real(r.high)));
    if (json_object_size(rich) == 0) {
        json_decref(rich);
        return plain;
    }
    json_object_set_new(rich, "value", plain);
    return rich;
}

static json_t *table_json(table *t) {
    json_t *columns = json_array();
    for (const table_column *at = t->columns; at < t->columns + t->column_count; at++) {
        json_array_append_new(columns, json_pack("{so so ss si}", "key", text_json(at->key),
                                                 "title", text_json(at->title), "unit",
                                                 unit_names[at->unit], "solver", (int)at->series));
    }
    json_t *rows = json_array();
    for (size_t row = 0; row < MIN(table_row_count(t), MAX_ROWS) && t->maker.metric == NULL;
         row++) {
        const table_cell *cells = table_row(t, row);
        json_array_append_new(rows, json_array());
        for (size_t col = 0; col < t->column_count; col++) {
            json_array_append_new(json_array_get(rows, row), cell_json(&cells[col]));
        }
    }
    return json_pack("{ss so so si sb sb so so sI ss*}", "name", t->name, "title",
                     text_json(t->title), "caption", text_json(t->caption), "keys",
                     (int)t->key_columns, "folded", t->folded, "compares", t->compares, "columns",
                     columns, "rows", rows, "total", (json_int_t)table_row_count(t), "figure",
                     t->maker.metric);
}

static json_t *axis_json(const axis *a) {
    json_t *rungs = a->rungs != NULL ? json_array() : NULL;
    for (size_t i = 0; a->rungs != NULL && i < a->rung_count; i++) {
        json_array_append_new(rungs, text_json(a->rungs[i]));
    }
    return json_pack("{so ss sb sb so*}", "label", text_json(a->label), "unit", unit_names[a->unit],
                     "log", a->logarithmic, "fromZero", a->from_zero, "rungs", rungs);
}

static json_t *mark_json(const plot *f, const mark *m) {
    const mark_detail *d = m->detail > 0 ? &f->details[m->detail - 1] : &(mark_detail){0};
    bool has_bar = f->kind == PLOT_SPREAD;
    return json_pack("{so so so* so* so* so* so* so*}", "x", number_json(m->x), "y",
                     number_json(m->y), "low", has_bar ? number_json(d->low) : NULL, "high",
                     has_bar ? number_json(d->high) : NULL, "unfinished", count_json(d->unfinished),
                     "starts", count_json(d->starts_line), "owner", count_json(d->owner), "note",
                     text_json(d->note));
}

// An excerpt of the instances would give a staircase the wrong heights, so then it keeps its own.
static json_t *plot_json(const plot *f, bool holds_all, name_set *keys) {
    static const char *const kinds[] = {
        [PLOT_STEPS] = "steps",   [PLOT_LINES] = "lines",       [PLOT_POINTS] = "points",
        [PLOT_LADDER] = "ladder", [PLOT_FRONTIER] = "frontier", [PLOT_SPREAD] = "spread"};
    const plot_recipe *how = &f->recipe;
    json_t *recipe = NULL;
    if (how->x != NULL && (holds_all || how->y != NULL)) {
        recipe = json_pack("{ss ss* si sb ss*}", "x", how->x, "y", how->y, "against",
                           (int)how->against, "overBest", how->over_best, "share", how->share);
        names_add(keys, how->x);
        names_add(keys, how->y != NULL ? how->y : how->x);
    }
    json_t *lines = json_array();
    for (const series *s = f->series; s < f->series + f->series_count; s++) {
        json_t *marks = json_array();
        for (size_t i = 0; i < s->count && recipe == NULL; i++) {
            json_array_append_new(marks, mark_json(f, &s->points[i]));
        }
        json_array_append_new(lines, json_pack("{so si ss si so}", "label", text_json(s->label),
                                               "owner", (int)s->owner, "colour", s->style.colour,
                                               "dash", s->style.dash, "marks", marks));
    }
    return json_pack("{ss so so ss ss sb sb sb so so so so*}", "name", f->name, "title",
                     text_json(f->title), "caption", text_json(f->caption), "group", f->group,
                     "kind", kinds[f->kind], "folded", f->folded, "compares", f->compares,
                     "diagonal", f->diagonal, "x", axis_json(&f->x), "y", axis_json(&f->y),
                     "series", lines, "recipe", recipe);
}

static void add_table(json_t *list, table *t) {
    if (!t->unlisted && table_row_count(t) > 0) {
        json_array_append_new(list, table_json(t));
    }
}

static json_t *count_runs(const puzzle *p) {
    json_t *counts = json_array();
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        json_int_t runs = 0;
        for (size_t i = 0; i < p->instance_count; i++) {
            runs += outcome_at(p, i, solver).run_count;
        }
        json_array_append_new(counts, json_pack("[iI]", (int)p->solvers[solver].number + 1, runs));
    }
    return counts;
}

static void carry_json(archive *a, const char *folder, const char *name, json_t *value) {
    json_dumpf(checked(value), archive_begin_file(a), JSON_COMPACT | JSON_REAL_PRECISION(10));
    archive_end_file(a, folder, name, "json");
    json_decref(value);
}

static void carry_chapter(archive *a, const chapter *c, size_t number, name_set *keys) {
    json_t *tables[] = {json_array(), json_array()};
    json_t *plots[] = {json_array(), json_array()};
    for (size_t i = 0; i < c->table_count; i++) {
        table *t = c->tables[i];
        add_table(tables[i < c->answer_tables && !t->folded], t);
        names_add(keys, t->maker.metric != NULL ? t->maker.metric : "time");
    }
    for (size_t i = 0; i < c->plot_count && c->is_detailed; i++) {
        if (!c->plots[i]->unlisted) {
            json_array_append_new(plots[i < c->answer_plots],
                                  plot_json(c->plots[i], page_holds_all(c->study), keys));
        }
    }
    g_autofree char *answer = NULL;
    size_t length = 0;
    FILE *html = checked(open_memstream(&answer, &length));
    write_answer(html, c);
    checked(fclose(html) == 0 ? answer : NULL);
    char name[24];
    snprintf(name, sizeof name, "%zu", number);
    carry_json(a, c->slug, name,
               json_pack("{so* so* ss sb ss so so so so so so so}", "corpus", text_json(c->corpus),
                         "size", json_real(c->size), "ending", c->name_ending, "detailed",
                         c->is_detailed, "answer", answer, "runs", count_runs(c->puzzle), "faults",
                         table_json(c->faults), "unfinished", table_json(c->unfinished), "tables",
                         tables[0], "answerTables", tables[1], "plots", plots[0], "answerPlots",
                         plots[1]));
}

void carry_views(archive *a, const report *r) {
    const study *s = r->study;
    json_t *solvers = json_array();
    json_t *statuses = json_array();
    json_t *tables = json_array();
    json_t *puzzles = json_array();
    for (const study_solver *solver = s->solvers; solver < s->solvers + s->solver_count; solver++) {
        series_style style = numbered_style(solver->number);
        json_array_append_new(solvers,
                              json_pack("{so ss ss sb}", "name",
                                        text_json(solver->chosen ? solver->name : ""), "colour",
                                        style.colour, "outline", marker_outline(style.marker),
                                        "filled", style.marker % 2));
    }
    for (run_status status = 0; status < STATUS_COUNT; status++) {
        json_array_append_new(statuses, json_string(status_names[status]));
    }
    table *const own[] = {r->winners[0], r->winners[1], r->faults, r->kept_runs};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        add_table(tables, own[i]);
    }
    for (const chapter *c = r->chapters; c < r->chapters + s->puzzle_count; c++) {
        name_set keys = {0};
        for (size_t i = 0; i <= c->parts.count; i++) {
            carry_chapter(a, i == 0 ? c : &c->parts.items[i - 1], i, &keys);
        }
        carry_instances(a, c, &keys);
        names_free(&keys);
        json_array_append_new(puzzles, json_pack("{ss so sI}", "slug", c->slug, "name",
                                                 text_json(c->puzzle->name), "total",
                                                 (json_int_t)c->puzzle->instance_count));
    }
    carry_json(a, ".", "report",
               json_pack("{so so so so}", "solvers", solvers, "statuses", statuses, "tables",
                         tables, "puzzles", puzzles));
}
