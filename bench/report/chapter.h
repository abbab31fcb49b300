// The part of a report that is about one puzzle.
#ifndef BENCH_REPORT_CHAPTER_H
#define BENCH_REPORT_CHAPTER_H

#include "render/figure.h"
#include "render/table.h"
#include "render/text.h"
#include "study/ranking.h"

typedef struct chapter {
    const study *study;
    const puzzle *puzzle;
    char *slug; // The puzzle's name, made safe for the names of files.
    metric time;
    standing *standings; // By time, best first. Tables and keys list the solvers in this order.
    size_t reference;    // The solver that ratios are taken over.

    sentence_list verdict;
    table **tables;
    size_t table_count;
    figure **figures;
    size_t figure_count;
} chapter;

// `baseline` may be NULL, or a solver that did not run this puzzle.
chapter chapter_open(const study *s, size_t puzzle_index, metric time, const char *baseline);
void chapter_free(chapter *c);

static inline const study_solver *ranked_solver(const chapter *c, size_t rank) {
    return &c->puzzle->solvers[c->standings[rank].solver];
}

// The chapter owns what these return. Names and titles get the puzzle's name in front.
table *chapter_add_table(chapter *c, const char *name, const char *title);
// The same, with a first column of solvers.
table *chapter_add_solver_table(chapter *c, const char *name, const char *title);

typedef struct figure_text {
    const char *group, *name, *title, *caption;
} figure_text;

figure *chapter_add_figure(chapter *c, figure_kind kind, figure_text text, axis x, axis y);
// Finishes the last figure, and drops it if it has nothing to show.
void chapter_finish_figure(chapter *c);

static inline series *figure_add_solver(figure *f, const study_solver *solver) {
    return figure_add_series(f, solver->name, numbered_style(solver->number));
}

// A file name's worth of letters and digits from `name`. It gets `number` too if it lost any
// other character, so that two names stay two. The caller frees it.
char *slug_of(const char *name, size_t number);

// What fills a chapter, each from a file of its own.
void add_summary_tables(chapter *c);
void add_instance_tables(chapter *c);
void add_search_figures(chapter *c, metric scatter);
void add_stress_budgets(chapter *c);
void add_memory_traces(chapter *c);

#endif
