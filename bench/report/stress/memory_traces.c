// What memory.csv adds: memory over time, and what the allocator holds beyond what was asked for.
#include "report/chapter.h"

#include "base/memory.h"
#include "results/folder.h"
#include "study/study.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_TRACED_BYTES 0x1p20 // A smaller run is over between two samples.

static const char trace_group[] = "Memory over time";

typedef enum gauge { COUNTED, ALLOCATED, ACTIVE, RESIDENT, RSS, GAUGE_COUNT } gauge;

typedef struct moment {
    size_t solver, instance;
    int64_t repeat;
    double time;
    double bytes[GAUGE_COUNT];
} moment;

// One run's moments, and the one among them at which the run held most.
typedef struct trace {
    const moment *first, *end, *peak;
} trace;

typedef struct trace_set {
    const chapter *chapter;
    const study_folder *folder; // The one that is being read.
    moment *moments;
    size_t moment_count;
    trace *traces;
    size_t trace_count;
} trace_set;

// The gauges of a sample are read one after another, so some may catch the run freeing its memory.
// The least of these shows that. An external program has only the last.
static double weight(const moment *m) {
    return fmin(fmin(m->bytes[COUNTED], m->bytes[ALLOCATED]), m->bytes[RSS]);
}

static size_t find_solver(const trace_set *set, const char *name) {
    const puzzle *p = set->chapter->puzzle;
    size_t i = 0;
    while (i < p->solver_count &&
           (p->solvers[i].folder != set->folder || strcmp(p->solvers[i].own_name, name) != 0)) {
        i++;
    }
    return i;
}

static double known_count(int64_t count) {
    return count < 0 ? NAN : (double)count;
}

static bool take_sample(const void *row, void *context, sb_error *error) {
    (void)error;
    const memory_sample *in = row;
    trace_set *set = context;
    const study *s = set->chapter->study;
    const puzzle *p = set->chapter->puzzle;
    uint32_t corpus = names_find(&set->folder->corpora, in->id.corpus);
    corpus = corpus != NO_NAME ? set->folder->corpus_numbers[corpus] : NO_NAME;
    moment m = {find_solver(set, in->id.solver),
                puzzle_instance(p, corpus, in->id.instance),
                in->id.repeat,
                in->time_s,
                {known_count(in->counted_bytes), known_count(in->allocated_bytes),
                 known_count(in->active_bytes), known_count(in->resident_bytes),
                 known_count(in->rss_bytes)}};
    if (study_puzzle(s, folder_puzzle_name(set->folder, in->id.domain)) == p &&
        m.solver < p->solver_count && m.instance < p->instance_count && m.time >= 0 &&
        weight(&m) >= 0) {
        *APPEND(set->moments, set->moment_count) = m;
    }
    return true;
}

static int by_run(const moment *x, const moment *y) {
    ORDER_BY(solver)
    ORDER_BY(instance)
    ORDER_BY(repeat)
    return 0;
}

static int by_run_and_time(const void *a, const void *b) {
    const moment *x = a;
    const moment *y = b;
    return by_run(x, y) != 0 ? by_run(x, y) : (x->time > y->time) - (x->time < y->time);
}

static void split_into_traces(trace_set *set) {
    qsort(set->moments, set->moment_count, sizeof *set->moments, by_run_and_time);
    for (const moment *m = set->moments; m < set->moments + set->moment_count; m++) {
        if (set->trace_count == 0 || by_run(m, m - 1) != 0) {
            *APPEND(set->traces, set->trace_count) = (trace){m, m, m};
        }
        trace *t = &set->traces[set->trace_count - 1];
        t->end = m + 1;
        t->peak = weight(m) > weight(t->peak) ? m : t->peak;
    }
}

// NULL if the solver has no trace, or if its largest run was over between two samples.
static const trace *largest_trace(const trace_set *set, size_t solver) {
    const trace *largest = NULL;
    for (size_t i = 0; i < set->trace_count; i++) {
        const trace *t = &set->traces[i];
        if (t->peak->solver == solver &&
            (largest == NULL || weight(t->peak) > weight(largest->peak))) {
            largest = t;
        }
    }
    const puzzle *p = set->chapter->puzzle;
    for (size_t i = 0; i < p->instance_count && largest != NULL; i++) {
        double peak = outcome_value(outcome_at(p, i, solver), METRIC_SEARCH_MEMORY);
        largest = weight(largest->peak) == 0 || 4 * weight(largest->peak) < peak ? NULL : largest;
    }
    return largest;
}

static double fragmentation(const moment *m) {
    double share = 1 - m->bytes[ALLOCATED] / m->bytes[ACTIVE];
    return share < 0 ? 0 : share;
}

static double resident_share(const moment *m) {
    return m->bytes[COUNTED] > 0 ? m->bytes[RSS] / m->bytes[COUNTED] : NAN;
}

static void add_peak_table(chapter *c, const trace_set *set) {
    table *t = chapter_add_solver_table(c, "fragmentation", "the allocator at each solver's peak");
    table_add_column(t, "counted_bytes", "Counted", UNIT_BYTES);
    table_add_column(t, "allocated_bytes", "Allocated", UNIT_BYTES);
    table_add_column(t, "active_bytes", "Active", UNIT_BYTES);
    table_add_column(t, "resident_bytes", "Resident", UNIT_BYTES);
    table_add_column(t, "rss_bytes", "RSS", UNIT_BYTES);
    table_add_column(t, "fragmentation", "Fragmentation", UNIT_PERCENT);
    table_add_column(t, "rss_over_counted", "RSS / counted", UNIT_NUMBER);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        const trace *largest = largest_trace(set, c->standings[rank].solver);
        if (largest == NULL) {
            continue;
        }
        table_add_solver(t, ranked_solver(c, rank));
        for (gauge g = 0; g < GAUGE_COUNT; g++) {
            table_add_value(t, largest->peak->bytes[g]);
        }
        table_add_value(t, fragmentation(largest->peak));
        table_add_value(t, resident_share(largest->peak));
    }
    text_append(
        &t->caption,
        "Each row is the solver's largest sample of memory, whether that run finished or not. A "
        "solver whose runs were too short to be sampled is left out. "
        "Fragmentation is the share of the allocator's active pages that is not handed out.");
}

static void add_peak_plot(chapter *c, const trace_set *set, plot_text text, axis y,
                          double (*height)(const moment *)) {
    plot *f = chapter_add_plot(c, PLOT_LINES, text, log_axis("counted bytes", UNIT_BYTES), y);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        plot_add_solver(f, ranked_solver(c, rank));
        median_line line = {0};
        for (size_t i = 0; i < set->trace_count; i++) {
            const moment *peak = set->traces[i].peak;
            if (peak->solver == c->standings[rank].solver &&
                peak->bytes[COUNTED] >= LEAST_TRACED_BYTES) {
                median_line_add(&line, f,
                                (point){exp2(round(log2(peak->bytes[COUNTED]))), height(peak)});
            }
        }
        plot_take_medians(f, &line);
    }
    chapter_finish_plot(c);
}

static void add_trace_plot(chapter *c, const trace *t) {
    static const struct {
        gauge gauge;
        const char *label;
        series_style style; // The counted bytes take the solver's.
    } lines[] = {{COUNTED, "counted", {0}},
                 {ACTIVE, "allocator active", {"#999999", 1, 2}},
                 {RESIDENT, "allocator resident", {"#777777", 2, 4}},
                 {RSS, "RSS", {"#444444", 14, 3}}};
    const study_solver *solver = &c->puzzle->solvers[t->peak->solver];
    outcome o = outcome_at(c->puzzle, t->peak->instance, t->peak->solver);
    g_autofree char *slug = slug_of(solver->name, solver->number);
    g_autofree char *name = checked_format("memory-over-time-%s", slug);
    plot_text text = {trace_group, name, solver->name,
                      "The run with the solver's largest sample: "};
    plot *f = chapter_add_plot(c, PLOT_LINES, text, linear_axis("time", UNIT_SECONDS, true),
                               linear_axis("memory", UNIT_BYTES, true));
    text_append(&f->caption, "%s, instance %" PRId64 " (%s).",
                instance_corpus(c->puzzle, t->peak->instance)->name,
                instance_number(c->puzzle, t->peak->instance),
                o.runs != NULL ? status_names[o.status] : "interrupted");
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        plot_add_series(f, lines[i].label, i == 0 ? numbered_style(solver->number) : lines[i].style)
            ->owner = solver->number + 1;
        for (const moment *m = t->first; m < t->end; m++) {
            plot_add_point(f, m->time, m->bytes[lines[i].gauge]);
        }
    }
    chapter_finish_plot(c);
}

static void add_plots(chapter *c, const trace_set *set) {
    add_peak_plot(c, set,
                  (plot_text){"Memory stress", "fragmentation", "fragmentation",
                              "The share of the allocator's active pages that is not handed "
                              "out at a run's peak, as the median of runs of like size."},
                  linear_axis("fragmentation", UNIT_PERCENT, true), fragmentation);
    add_peak_plot(c, set,
                  (plot_text){"Memory stress", "rss-over-counted", "RSS over counted bytes",
                              "What the process holds for each byte that the run counts, at its "
                              "peak. The process's base size dominates on the left."},
                  log_axis("RSS over counted bytes", UNIT_RATIO), resident_share);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        const trace *largest = largest_trace(set, c->standings[rank].solver);
        if (largest != NULL) {
            add_trace_plot(c, largest);
        }
    }
}

void add_memory_traces(chapter *c) {
    trace_set set = {.chapter = c};
    for (size_t i = 0; i < c->study->folder_count; i++) {
        set.folder = &c->study->folders[i];
        if (folder_has(set.folder->path, MEMORY_FILE)) {
            row_reader reader = {.visit = take_sample, .context = &set};
            folder_read_rows(set.folder->path, MEMORY_FILE, &sample_layout, &reader);
        }
    }
    if (set.moment_count > 0) {
        split_into_traces(&set);
        add_peak_table(c, &set);
        add_plots(c, &set);
    }
    free(set.moments);
    free(set.traces);
}
