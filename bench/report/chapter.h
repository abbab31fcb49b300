// The part of a report that is about one puzzle.
#ifndef BENCH_REPORT_CHAPTER_H
#define BENCH_REPORT_CHAPTER_H

#include "render/figure.h"
#include "render/table.h"
#include "render/text.h"
#include "study/ranking.h"

typedef struct plot_request {
    metric y, x;
} plot_request;

typedef enum statistic { MEAN, MEDIAN, GEOMETRIC_MEAN, TOTAL, STATISTIC_COUNT } statistic;
extern const char *const statistic_keys[STATISTIC_COUNT];

typedef struct table_figure {
    statistic statistic;
    metric of;
} table_figure;

// A table with a column for each solver.
typedef struct table_request {
    table_figure *figures;
    size_t figure_count;
    metric rows; // A parameter, METRIC_SIZE, or NO_METRIC for corpora.
    bool asked;  // By the user.
} table_request;

// What the user asked to see.
typedef struct report_requests {
    const char *baseline; // NULL for each puzzle's best solver.
    metric scatter;
    plot_request *plots;
    size_t plot_count;
    metric *columns;
    size_t column_count;
    table_request *tables;
    size_t table_count;
} report_requests;

// One solver beside the chapter's reference. The arrays are for METRIC_TIME and METRIC_MEMORY.
typedef struct overview_row {
    size_t statuses[STATUS_COUNT]; // Instances, each under the worst of its repeats.
    double medians[2];
    ratio ratios[2];
    double disk; // The median, or NAN.
} overview_row;

// A corpus or a size, which a reader can choose on the page.
typedef struct scope {
    const char *corpus; // NULL for a size.
    double size;
    size_t part; // Among the chapter's.
} scope;

typedef struct chapter {
    const study *study;
    const puzzle *puzzle;
    const report_requests *requests;
    char *slug;          // The puzzle's name, made safe for the names of files.
    standing *standings; // In the order of tables and keys: the user's, and then the best first.
    size_t leader;       // The best that has finished anything.
    size_t reference;    // The solver that ratios are taken over.
    bool has_disk;       // Some run kept states on disk.
    bool has_tables;     // Some solver uses shared tables.
    bool has_bounded;    // Some solver is not optimal.

    overview_row *overview; // For each of the standings.
    table *summary;         // The same figures as a table,
    figure *picture;        // and as a plot, or NULL.
    text_list verdict;
    table **tables;
    size_t table_count;
    figure **figures;
    size_t figure_count;
    size_t answer_tables, answer_figures; // The first so many stand at the top of the page.
    scope *scopes;
    size_t scope_count;
    struct chapter *parts; // Each has a summary, and perhaps a few plots. Its instances are gone.
    size_t part_count;
} chapter;

chapter chapter_open(const puzzle *p, const report_requests *requests);
void chapter_free(chapter *c);

static inline const study_solver *ranked_solver(const chapter *c, size_t rank) {
    return &c->puzzle->solvers[c->standings[rank].solver];
}

// A stress test does not rank on time.
static inline ratio fair_ratio(const chapter *c, size_t solver, size_t against, metric m) {
    return m == METRIC_TIME && c->study->is_stress
               ? (ratio){NAN, NAN, NAN, 0}
               : solver_ratio(whole_puzzle(c->puzzle), solver, against, m);
}

// The chapter owns what these return. Names and titles get the puzzle's name in front.
table *chapter_add_table(chapter *c, const char *name, const char *title);
// The same, with a first column of solvers.
table *chapter_add_solver_table(chapter *c, const char *name, const char *title);

static inline void table_add_solver(table *t, const study_solver *solver) {
    table_add_series(t, solver->name, solver->number);
}

// A column that is about one solver.
table_column *table_add_solver_column(table *t, const study_solver *solver, unit u);
void table_add_bound(table *t, const study_solver *solver);

// A sentence for a caption, after a space, on whether time and memory count shared tables. It is
// empty if no solver has any.
const char *tables_remark(const chapter *c);

typedef struct figure_text {
    const char *group, *name, *title, *caption;
} figure_text;

figure *chapter_add_figure(chapter *c, figure_kind kind, figure_text text, axis x, axis y);
// Finishes the last figure, and drops it if it has nothing to show.
void chapter_finish_figure(chapter *c);

static inline series *figure_add_solver(figure *f, const study_solver *solver) {
    series *added = figure_add_series(f, solver->name, numbered_style(solver->number));
    added->owner = solver->number + 1;
    return added;
}

// A mark's subject is the first run of its instance.
static inline uint32_t instance_subject(const puzzle *p, size_t instance) {
    return (uint32_t)(p->instances[instance].runs - p->study->runs) + 1;
}

// Its label says whether shared tables count. Its scale is logarithmic, or as the values suggest.
axis metric_log_axis(const chapter *c, metric m);
axis metric_free_axis(const chapter *c, metric m);

// A file name's worth of letters and digits from `name`. It gets `number` too if it lost any
// other character, so that two names stay two. The caller frees it, and the next.
char *slug_of(const char *name, size_t number);
char *metric_slug(const study *s, metric m);

// What fills a chapter, each from a file of its own.
void add_overview(chapter *c, bool with_plot);
void add_pair_tables(chapter *c);
void add_parts(chapter *c, bool with_plots);
void add_effort_tables(chapter *c);
void add_method_table(chapter *c);
void add_instance_tables(chapter *c);
void add_paper_tables(chapter *c);
void add_costs(chapter *c);
void add_parameters(chapter *c);
void add_cactus(chapter *c, metric m);
void add_coverage_figures(chapter *c);
void add_size_figures(chapter *c);
void add_profiles(chapter *c);
void add_scatter_figures(chapter *c);
void add_growth_figures(chapter *c);
void add_stress_budgets(chapter *c);
void add_memory_traces(chapter *c);

#endif
