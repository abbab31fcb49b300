#include "report/chapter.h"

#include "base/array.h"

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

chapter chapter_open(const study *s, size_t puzzle_index, metric time, const char *baseline) {
    const puzzle *p = &s->puzzles[puzzle_index];
    chapter c = {.study = s, .puzzle = p, .slug = slug_of(p->name, puzzle_index), .time = time};
    c.standings = rank_solvers(whole_puzzle(p), time);
    c.reference = baseline != NULL ? puzzle_solver(p, baseline) : p->solver_count;
    if (c.reference == p->solver_count) {
        c.reference = c.standings[0].solver;
    }
    return c;
}

void chapter_free(chapter *c) {
    for (size_t i = 0; i < c->table_count; i++) {
        table_free(c->tables[i]);
    }
    for (size_t i = 0; i < c->figure_count; i++) {
        figure_free(c->figures[i]);
    }
    sentences_free(&c->verdict);
    free(c->tables);
    free(c->figures);
    free(c->standings);
    free(c->slug);
}

table *chapter_add_table(chapter *c, const char *name, const char *title) {
    char *full_title = checked_format("%s: %s", c->puzzle->name, title);
    table *t = table_new(c->slug, name, full_title);
    free(full_title);
    *APPEND(c->tables, c->table_count) = t; // NOLINT(bugprone-sizeof-expression)
    return t;
}

table *chapter_add_solver_table(chapter *c, const char *name, const char *title) {
    table *t = chapter_add_table(c, name, title);
    table_add_column(t, "solver", "Solver", UNIT_TEXT);
    return t;
}

figure *chapter_add_figure(chapter *c, figure_kind kind, figure_text text, axis x, axis y) {
    figure *f = checked_calloc(1, sizeof *f);
    *f = (figure){.name = checked_format("%s-%s", c->slug, text.name),
                  .title = checked_format("%s: %s", c->puzzle->name, text.title),
                  .caption = checked_strdup(text.caption),
                  .group = text.group,
                  .kind = kind,
                  .x = x,
                  .y = y};
    *APPEND(c->figures, c->figure_count) = f; // NOLINT(bugprone-sizeof-expression)
    return f;
}

void chapter_finish_figure(chapter *c) {
    figure *f = c->figures[c->figure_count - 1];
    figure_finish(f);
    if (f->series_count == 0) {
        figure_free(f);
        c->figure_count--;
    }
}
