#include "report/chapter.h"

#include "base/memory.h"
#include "study/parameters.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SLUG 60

char *slug_of(const char *name, size_t number) {
    char slug[MAX_SLUG + 1];
    size_t length = 0;
    for (const char *at = name; *at != '\0' && length < MAX_SLUG; at++) {
        if (isalnum((unsigned char)*at)) {
            slug[length++] = (char)tolower((unsigned char)*at);
        } else if (length > 0 && slug[length - 1] != '-') {
            slug[length++] = '-';
        }
    }
    slug[length] = '\0';
    return strcmp(slug, name) == 0 ? checked_strdup(slug)
                                   : checked_format("%s_%zu", slug, number + 1);
}

char *metric_slug(const study *s, metric m) {
    const char *key = metric_of(s, m)->key;
    size_t plain = strspn(key, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return key[plain] == '\0' && plain <= MAX_SLUG ? checked_strdup(key) : slug_of(key, m);
}

static bool uses_disk(const puzzle *p) {
    bool any_value = metric_of(p->study, METRIC_DISK)->values.block_count > 0;
    for (size_t i = 0; any_value && i < p->instance_count; i++) {
        const study_run *runs = p->instances[i].runs;
        for (const study_run *run = runs; run < runs + p->instances[i].run_count; run++) {
            if (run_value(p->study, run, METRIC_DISK) > 0 && run_is_chosen(p->study, run)) {
                return true;
            }
        }
    }
    return false;
}

// The others keep their ranks.
static void follow_users_order(const puzzle *p, standing *standings) {
    for (size_t i = 1; i < p->solver_count; i++) {
        standing moved = standings[i];
        size_t at = i;
        for (;
             at > 0 && p->solvers[standings[at - 1].solver].place > p->solvers[moved.solver].place;
             at--) {
            standings[at] = standings[at - 1];
        }
        standings[at] = moved;
    }
}

chapter chapter_open(const puzzle *p, const report_requests *requests) {
    chapter c = {.study = p->study,
                 .puzzle = p,
                 .requests = requests,
                 .has_disk = uses_disk(p),
                 .name_ending = "",
                 .title_ending = "",
                 .size = NAN};
    c.slug = slug_of(p->name, (size_t)(study_puzzle(p->study, p->name) - p->study->puzzles));
    c.standings = rank_solvers(p, p->study->is_stress ? METRIC_MEMORY : METRIC_TIME);
    c.faults = group_faults(p, 1);
    c.unfinished = group_unfinished(p, 1);
    c.leader = c.standings[0].solver;
    for (size_t rank = p->solver_count; rank-- > 0;) {
        const standing *place = &c.standings[rank];
        c.leader = place->finished > 0 ? place->solver : c.leader;
        c.has_bounded |= place->bounded;
        c.has_tables |= solver_tables(p, place->solver).count > 0;
    }
    follow_users_order(p, c.standings);
    c.reference = requests->baseline ? puzzle_solver(p, requests->baseline) : p->solver_count;
    c.reference = c.reference < p->solver_count ? c.reference : c.leader;
    return c;
}

static void free_contents(chapter *c) {
    for (size_t i = 0; i < c->table_count; i++) {
        table_free(c->tables[i]);
    }
    for (size_t i = 0; i < c->plot_count; i++) {
        plot_free(c->plots[i]);
    }
    text_list_free(&c->verdict);
    table_free(c->faults);
    table_free(c->unfinished);
    free(c->tables);
    free(c->plots);
    free(c->standings);
    free(c->overview);
    free(c->slug);
}

void chapter_free(chapter *c) {
    for (size_t i = 0; i < c->parts.count; i++) {
        free_contents(&c->parts.items[i]);
    }
    free(c->parts.items);
    puzzle_list_free(&c->corpora);
    puzzle_list_free(&c->sizes);
    free_contents(c);
}

bool chapter_has(const chapter *c, const char *name) {
    g_autofree char *full = checked_format("%s-%s%s", c->slug, name, c->name_ending);
    bool has = false;
    for (size_t i = 0; i < c->table_count + c->plot_count; i++) {
        has |= same_text(full, i < c->table_count ? c->tables[i]->name
                                                  : c->plots[i - c->table_count]->name);
    }
    return has;
}

table *chapter_add_table(chapter *c, const char *name, const char *title) {
    g_autofree char *full_title =
        checked_format("%s: %s%s", c->puzzle->name, title, c->title_ending);
    table *t = table_new(c->slug, name, full_title);
    text_append(&t->name, "%s", c->name_ending);
    *APPEND(c->tables, c->table_count) = t; // NOLINT(bugprone-sizeof-expression)
    return t;
}

table *chapter_add_solver_table(chapter *c, const char *name, const char *title) {
    table *t = chapter_add_table(c, name, title);
    table_add_column(t, "solver", "Solver", UNIT_TEXT);
    return t;
}

table_column *table_add_solver_column(table *t, const study_solver *solver, unit u) {
    table_column *added = table_add_column(t, solver->name, solver->name, u);
    added->series = solver->number + 1;
    return added;
}

void table_add_bound(table *t, const study_solver *solver) {
    if (isinf(solver->bound)) {
        table_add_text(t, "inf");
    } else {
        table_add_value(t, solver->bound);
    }
}

const char *tables_remark(const chapter *c) {
    return !c->has_tables                  ? ""
           : c->study->options.search_only ? " Time and memory are for search alone."
                                           : " Time and memory count shared tables.";
}

axis metric_free_axis(const chapter *c, metric m) {
    const study_metric *item = metric_of(c->study, m);
    axis a = free_axis(item->label, item->unit);
    if (c->has_tables && m <= METRIC_SEARCH_MEMORY) {
        bool alone = c->study->options.search_only || m == METRIC_SEARCH_MEMORY;
        text_append(&a.label, alone ? ", search alone" : ", with tables");
    }
    if (item->unit == UNIT_TEXT) {
        a.rung_count = item->levels.count;
        a.rungs = checked_calloc(a.rung_count, sizeof *a.rungs);
        for (size_t i = 0; i < a.rung_count; i++) {
            a.rungs[i] = ""; // Unless a solver of this report has it.
        }
        for (size_t i = 0; i < c->puzzle->solver_count; i++) {
            double rung = metric_cell(&c->study->metrics, m, c->puzzle->solvers[i].row);
            if (!isnan(rung)) {
                a.rungs[(size_t)rung - 1] = solver_parameter(c->puzzle, i, m);
            }
        }
    }
    return a;
}

axis metric_log_axis(const chapter *c, metric m) {
    axis a = metric_free_axis(c, m);
    a.logarithmic = true;
    return a;
}

plot *chapter_add_plot(chapter *c, plot_kind kind, plot_text text, axis x, axis y) {
    plot *f = checked_calloc(1, sizeof *f);
    *f = (plot){.name = checked_format("%s-%s%s", c->slug, text.name, c->name_ending),
                .title = checked_format("%s: %s%s", c->puzzle->name, text.title, c->title_ending),
                .caption = checked_strdup(text.caption),
                .group = text.group,
                .is_of_part = c->is_part,
                .kind = kind,
                .x = x,
                .y = y};
    *APPEND(c->plots, c->plot_count) = f; // NOLINT(bugprone-sizeof-expression)
    return f;
}

void chapter_finish_plot(chapter *c) {
    plot *f = c->plots[c->plot_count - 1];
    plot_finish(f);
    if (f->series_count == 0) {
        plot_free(f);
        c->plot_count--;
    }
}
