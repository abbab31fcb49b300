#include "study/study_rows.h"

#include "base/array.h"
#include "results/cell_parse.h"
#include "results/folder.h"

#include <stdlib.h>

#define MAX_ROWS 50000000
#define MAX_SOLVERS 1000
#define MAX_PUZZLES 100
#define NANOSECOND 1e-9

typedef struct row_intake {
    study *study;
    const name_table *chosen;
} row_intake;

static double known_seconds(double seconds) {
    return seconds < 0 ? NAN : seconds < NANOSECOND / 2 ? 0 : seconds;
}

static study_run convert(study *s, const run_record *r, size_t line) {
    bool memory_is_rss = r->peak_bytes < 0 && r->max_rss_bytes >= 0;
    return (study_run){
        .domain = names_add(&s->domains, r->id.domain),
        .corpus = names_add(&s->corpora, r->id.corpus),
        .solver = names_add(&s->solvers, r->id.solver),
        .status = r->status,
        .instance = r->id.instance,
        .repeat = r->id.repeat,
        .line = line,
        .length = known_count(r->length),
        .size = known_count(r->size),
        .pieces = known_count(r->pieces),
        .initial_h = known_count(r->initial_h),
        .value = {[METRIC_WALL] = known_seconds(r->wall_s),
                  [METRIC_CPU] = known_seconds(r->cpu_s),
                  [METRIC_MEMORY] = known_count(memory_is_rss ? r->max_rss_bytes : r->peak_bytes),
                  [METRIC_RSS] = known_count(r->max_rss_bytes),
                  [METRIC_EXPANDED] = known_count(r->expanded),
                  [METRIC_STORED] = known_count(r->stored),
                  [METRIC_ALLOCATIONS] = known_count(r->allocations)},
        .table_s = known_seconds(r->table_s),
        .table_bytes = known_count(r->table_bytes),
        .memory_is_rss = memory_is_rss,
        .note = status_failed(r->status) ? checked_strdup(r->note) : NULL,
    };
}

static bool take_row(const void *row, void *context, sb_error *error) {
    const run_record *record = row;
    const row_intake *intake = context;
    study *s = intake->study;
    s->row_count++;
    if (intake->chosen != NULL && intake->chosen->count > 0 &&
        names_find(intake->chosen, record->id.solver) == NO_NAME) {
        return true;
    }
    *APPEND(s->runs, s->run_count) = convert(s, record, error->line);
    if (s->run_count > MAX_ROWS || s->solvers.count > MAX_SOLVERS ||
        s->domains.count > MAX_PUZZLES) {
        return refuse(error, "the limits are %d rows, %d solvers and %d puzzles", MAX_ROWS,
                      MAX_SOLVERS, MAX_PUZZLES);
    }
    return true;
}

static size_t add_planned(name_table *names, const json_t *manifest, const char *list,
                          const char *member) {
    const json_t *items = manifest_at(manifest, list);
    for (size_t i = 0; i < json_array_size(items); i++) {
        names_add(names, manifest_text(json_array_get(items, i), member));
    }
    return names->count;
}

static int by_identity(const void *a, const void *b) {
    const study_run *x = a;
    const study_run *y = b;
    ORDER_BY(domain)
    ORDER_BY(corpus)
    ORDER_BY(instance)
    ORDER_BY(solver)
    ORDER_BY(repeat)
    return 0;
}

static void refuse_doubled_runs(const study *s) {
    for (size_t i = 1; i < s->run_count; i++) {
        if (by_identity(&s->runs[i - 1], &s->runs[i]) == 0) {
            die(EXIT_USAGE, "%s/%s:%zu: this run is also on line %zu; delete one of the two",
                s->folder, RUNS_FILE, s->runs[i].line, s->runs[i - 1].line);
        }
    }
}

// A time of 0 shows that the clock, or a spreadsheet's rounding, is coarser than the runs. The
// least time above 0 is then the best guess at its step.
static void settle_clock(study *s) {
    double least = INFINITY;
    bool any_zero = false;
    for (size_t i = 0; i < s->run_count; i++) {
        for (metric m = METRIC_WALL; m <= METRIC_CPU; m++) {
            double seconds = s->runs[i].value[m];
            any_zero |= seconds == 0;
            least = seconds > 0 && seconds < least ? seconds : least;
        }
    }
    s->clock_tick = fmax(manifest_number(s->manifest, "machine.clock_resolution_s"),
                         any_zero && isfinite(least) ? least : NANOSECOND);
    for (size_t i = 0; i < s->run_count && any_zero; i++) {
        for (metric m = METRIC_WALL; m <= METRIC_CPU; m++) {
            if (s->runs[i].value[m] == 0) {
                s->runs[i].value[m] = s->clock_tick;
            }
        }
    }
}

void study_read_rows(study *s, const name_table *chosen) {
    s->planned_domains = add_planned(&s->domains, s->manifest, "plan.corpora", "domain");
    s->planned_corpora = add_planned(&s->corpora, s->manifest, "plan.corpora", "name");
    s->planned_solvers = add_planned(&s->solvers, s->manifest, "plan.solvers", "name");
    row_reader reader = {.visit = take_row, .context = &(row_intake){s, chosen}};
    folder_read_rows(s->folder, RUNS_FILE, &record_layout, &reader);
    if (s->runs == NULL) {
        die(EXIT_USAGE, "%s/%s: the file holds no runs%s", s->folder, RUNS_FILE,
            s->row_count > 0 ? " of the chosen solvers" : "");
    }

    uint32_t *domains = names_sort(&s->domains, s->planned_domains);
    uint32_t *corpora = names_sort(&s->corpora, s->planned_corpora);
    uint32_t *solvers = names_sort(&s->solvers, s->planned_solvers);
    for (study_run *run = s->runs; run < s->runs + s->run_count; run++) {
        run->domain = domains[run->domain];
        run->corpus = corpora[run->corpus];
        run->solver = solvers[run->solver];
    }
    free(domains);
    free(corpora);
    free(solvers);
    qsort(s->runs, s->run_count, sizeof *s->runs, by_identity);
    refuse_doubled_runs(s);
    settle_clock(s);
}
