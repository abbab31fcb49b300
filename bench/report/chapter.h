// The part of a report that is about one puzzle, or about one corpus or size of it.
#ifndef BENCH_REPORT_CHAPTER_H
#define BENCH_REPORT_CHAPTER_H

#include "render/plot.h"
#include "render/table.h"
#include "render/text.h"
#include "study/parameters.h"
#include "study/ranking.h"

typedef struct plot_request {
    metric y, x;
} plot_request;

extern const char *const statistic_keys[STATISTIC_COUNT];

// A table with a column for each solver.
typedef struct table_request {
    summary *summaries;
    size_t summary_count;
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

typedef struct chapter {
    const study *study;
    const puzzle *puzzle;
    const report_requests *requests;
    char *slug; // The puzzle's name, made safe for the names of files.
    // What the names of its files, and its titles, end in.
    const char *name_ending, *title_ending;
    standing *standings; // In the order of tables and keys: the user's, and then the best first.
    size_t leader;       // The best that has finished anything.
    size_t reference;    // The solver that ratios are taken over.
    bool has_disk;       // Some run kept states on disk.
    bool has_tables;     // Some solver uses shared tables.
    bool has_bounded;    // Some solver is not optimal.

    overview_row *overview; // For each of the standings.
    table *summary;         // The same figures as a table,
    plot *picture;          // and as a plot, or NULL.
    text_list verdict;
    table *faults, *unfinished; // For the banners of the page.
    table **tables;
    size_t table_count;
    plot **plots;
    size_t plot_count;
    size_t answer_tables, answer_plots; // The first so many stand at the top of the page.
    // A reader of the page can choose a corpus or a size.
    puzzle_list corpora, sizes;
    LIST(struct chapter) parts;
    const char *corpus; // Of a part; or NULL.
    double size;        // Of all its instances; or NAN.
    bool is_part, has_files;
    bool is_detailed; // It has more than its answer.
} chapter;

chapter chapter_open(const puzzle *p, const report_requests *requests);
void chapter_free(chapter *c);

static inline const study_solver *ranked_solver(const chapter *c, size_t rank) {
    return &c->puzzle->solvers[c->standings[rank].solver];
}

// A stress test does not rank on time.
static inline ratio fair_ratio(const chapter *c, size_t solver, size_t against, metric m) {
    return m == METRIC_TIME && c->study->is_stress ? (ratio){NAN, NAN, NAN, 0}
                                                   : solver_ratio(c->puzzle, solver, against, m);
}

bool chapter_has(const chapter *c, const char *name); // A table or a plot.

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

typedef struct plot_text {
    const char *group, *name, *title, *caption;
} plot_text;

plot *chapter_add_plot(chapter *c, plot_kind kind, plot_text text, axis x, axis y);
// Finishes the last figure, and drops it if it has nothing to show.
void chapter_finish_plot(chapter *c);

static inline series *plot_add_solver(plot *f, const study_solver *solver) {
    series *added = plot_add_series(f, solver->name, numbered_style(solver->number));
    added->owner = solver->number + 1;
    return added;
}

// Its label says whether shared tables count. Its scale is logarithmic, or as the values suggest.
axis metric_log_axis(const chapter *c, metric m);
axis metric_free_axis(const chapter *c, metric m);

// A file name's worth of letters and digits from `name`. It gets `number` too if it lost any
// other character, so that two names stay two. The caller frees it, and the next.
char *slug_of(const char *name, size_t number);
char *metric_slug(const study *s, metric m);

void fill_chapter(chapter *c);
// Its steps.
void add_stress_budgets(chapter *c);
void add_memory_traces(chapter *c);
void add_builds(chapter *c);
void add_verdicts(chapter *c);
void add_overview(chapter *c);
void add_pair_tables(chapter *c);
void add_paper_tables(chapter *c, bool of_corpora);
void add_parameters(chapter *c);
void add_costs(chapter *c);
void add_anytime(chapter *c);
void add_method_table(chapter *c);
void add_coverage_table(chapter *c);
void add_effort_tables(chapter *c);
void add_instance_tables(chapter *c);
void add_cactus(chapter *c, metric m);
void add_coverage_plots(chapter *c);
void add_size_plots(chapter *c);
void add_profiles(chapter *c);
void add_scatter_plots(chapter *c);
void add_cost_plot(chapter *c);
void add_growth_plots(chapter *c);

void warn_about_methods(const chapter *c, text_list *warnings);
void warn_about_chapter(const chapter *c, text_list *warnings);

// A row for each corpus, of the optimal solvers or of the others.
table *find_winners(const study *s, bool bounded);

// A row for each run that is wrong, crashed, or disagrees with another; and for each that reached a
// limit and whose output was kept. Their links start at `out`, which exists.
table *find_faults(const study *s, const char *out);
table *find_kept_runs(const study *s, const char *out);
// Why the run is wrong, crashed or disputed. The caller frees it.
char *fault_cause(const study *s, const study_fault *fault);
// A row for each solver and cause of such runs; and for each solver, corpus and limit. The captions
// count them all.
table *group_faults(const puzzle *puzzles, size_t count);
table *group_unfinished(const puzzle *puzzles, size_t count);

#endif
