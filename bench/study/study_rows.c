#include "study/loading.h"

#include "base/memory.h"
#include "results/csv/cells.h"
#include "results/folder.h"
#include "results/numbering.h"
#include "study/study.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NANOSECOND 1e-9

typedef struct row_intake {
    study *study;
    study_folder *folder;
    name_set planned_domains;
    run_numbering plan;
    uint64_t shard_index, shard_count; // From 0.
    table_register tables;
    FILE *texts;
    size_t text_bytes;
    number_column lines;
} row_intake;

// A solver that fails tends to fail alike, row after row.
static void keep_text(row_intake *in, number_column *places, const char *text) {
    if (*text == '\0') {
        return;
    }
    checked(fflush(in->texts) == 0 ? in : NULL);
    size_t row = in->study->run_count;
    double before = row > 0 ? column_get(places, row - 1) : NAN;
    bool repeated = !isnan(before) && strcmp(in->study->texts + (size_t)before, text) == 0;
    column_set(places, row, repeated ? before : (double)in->text_bytes);
    checked(repeated || fwrite(text, strlen(text) + 1, 1, in->texts) == 1 ? in : NULL);
}

static void keep_cells(row_intake *in, const run_record *record, size_t line) {
    study *s = in->study;
    if (in->folder->row_count == 0) {
        metrics_meet_header(&s->metrics, &record->extras);
    }
    metrics_add_row(&s->metrics, s->run_count, record);
    column_set(&in->lines, s->run_count, (double)line);
    column_set(&s->table_numbers, s->run_count, study_register_table(s, &in->tables, record));
    keep_text(in, &s->notes, status_finished(record->status) ? "" : record->note);
    if (*record->algorithm != '\0') {
        g_autofree char *makeup =
            checked_format("%s\n%s\n%s", record->algorithm, record->heuristic, record->pruning);
        column_set(&s->makeups, s->run_count, names_add(&s->makeup_names, makeup));
    }
    keep_text(in, &s->kept, record->kept);
}

static void check_against_plan(row_intake *in, const run_id *id) {
    study_folder *folder = in->folder;
    uint64_t number = folder->planned_runs > 0 ? run_number(&in->plan, id) : NOT_PLANNED;
    folder->due_rows += number != NOT_PLANNED && number % in->shard_count == in->shard_index;
    if (in->planned_domains.count > 0 && names_find(&in->planned_domains, id->domain) == NO_NAME) {
        const name_set *all = &in->study->domains;
        folder->unplanned_domain = all->names[names_find(all, id->domain)];
    }
}

static table_source source_named(const char *text) {
    return strcasecmp(text, "built") == 0    ? TABLE_BUILT
           : strcasecmp(text, "loaded") == 0 ? TABLE_LOADED
                                             : TABLE_UNRECORDED;
}

static bool take_row(const void *row, void *context, sb_error *error) {
    const run_record *record = row;
    row_intake *in = context;
    study *s = in->study;
    study_folder *folder = in->folder;
    uint32_t domain = names_add(&s->domains, folder_puzzle_name(folder, record->id.domain));
    uint32_t solver = names_add(&folder->solvers, record->id.solver);
    if (s->run_count == MAX_STUDY_ROWS || record->id.repeat > MAX_STUDY_ROWS ||
        s->solver_count + folder->solvers.count > MAX_STUDY_SOLVERS ||
        s->domains.count > MAX_STUDY_PUZZLES) {
        return refuse(error, "the limits are %d rows or repeats, %d solvers and %d puzzles",
                      MAX_STUDY_ROWS, MAX_STUDY_SOLVERS, MAX_STUDY_PUZZLES);
    }
    keep_cells(in, record, error->line);
    check_against_plan(in, &record->id);
    study_run run = {.instance = record->id.instance,
                     .corpus = names_add(&folder->corpora, record->id.corpus),
                     .repeat = (uint32_t)record->id.repeat,
                     .row = (uint32_t)s->run_count,
                     .solver = solver & 0xFFFU,
                     .domain = domain & 0xFFU,
                     .status = record->status & 7U,
                     .written = record->status & 7U,
                     .replayed = record_replayed(record),
                     .has_limit = *record->limit != '\0',
                     .met_disk_limit = strcasecmp(record->limit, "disk") == 0,
                     .from_library = claim_of(record).is_from_library,
                     .table_source = source_named(record->table_source) & 3U};
    int decimals = record->cost.value >= 0
                       ? record->cost.decimals
                       : MAX(record->lower_bound.decimals, record->best_cost.decimals);
    run.decimals = (int8_t)MIN(decimals, 20);
    *APPEND(s->runs, s->run_count) = run;
    folder->row_count++;
    folder->most_repeats = run.repeat > folder->most_repeats ? run.repeat : folder->most_repeats;
    return true;
}

// Two spellings of one number in a sweep, such as versions 3.1 and 3.10, are two values.
static void note_spellings(metric_set *metrics, const experiment_manifest *m) {
    GHashTable *spellings = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    for (size_t i = 0; i < m->solvers.count; i++) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(m->solvers.items[i].sweep, key, value) {
            const char *text = json_string_value(value);
            double number = extra_number(&(extra_cells){.texts = &text}, 0);
            char *name = checked_format(
                "%s %s %a", m->solvers.items[i].family ? m->solvers.items[i].family : "", key,
                number);
            const char *before = g_hash_table_lookup(spellings, name);
            if (before != NULL && !isnan(number) && !same_text(before, text)) {
                metrics_take_verbatim(metrics, key);
            }
            g_hash_table_insert(spellings, name, (char *)text);
        }
    }
    g_hash_table_destroy(spellings);
}

static void read_plan(row_intake *in) {
    study_folder *folder = in->folder;
    const experiment_manifest *m = &folder->manifest;
    in->planned_domains = (name_set){0};
    for (size_t i = 0; i < m->corpora.count; i++) {
        names_add(&in->planned_domains, m->corpora.items[i].domain);
        names_add(&folder->corpora, m->corpora.items[i].name);
    }
    for (size_t i = 0; i < m->solvers.count; i++) {
        names_add(&folder->solvers, m->solvers.items[i].label);
    }
    folder->planned_corpora = folder->corpora.count;
    folder->planned_solvers = folder->solvers.count;
    note_spellings(&in->study->metrics, m);

    bool is_shard = m->shard_index >= 1 && m->shard_index <= m->shard_count;
    in->shard_index = is_shard ? m->shard_index - 1 : 0;
    in->shard_count = is_shard ? m->shard_count : 1;
    if (numbering_make(m, &in->plan) && !manifest_is_stress(m)) {
        folder->planned_runs = in->plan.total;
        folder->due_runs =
            (in->plan.total + in->shard_count - 1 - in->shard_index) / in->shard_count;
    }
}

static void read_folder(row_intake *in, study_folder *folder) {
    study *s = in->study;
    in->folder = folder;
    read_plan(in);
    row_reader reader = {.visit = take_row, .context = in};
    folder_read_rows(folder->path, RUNS_FILE, &record_layout, &reader);
    numbering_free(&in->plan);
    names_free(&in->planned_domains);
    if (folder->row_count == 0) {
        die(EXIT_USAGE, "%s/%s: the file holds no runs", folder->path, RUNS_FILE);
    }
    g_autofree uint32_t *corpora = names_sort(&folder->corpora, folder->planned_corpora);
    g_autofree uint32_t *solvers = names_sort(&folder->solvers, folder->planned_solvers);
    study_join_folder(s, folder);
    for (size_t i = s->run_count - folder->row_count; i < s->run_count; i++) {
        study_run *run = &s->runs[i];
        run->corpus = folder->corpus_numbers[corpora[run->corpus]];
        run->solver = (folder->first_solver + solvers[run->solver]) & 0xFFFU;
    }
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

static int by_identity_and_row(const void *a, const void *b) {
    int order = by_identity(a, b);
    return order != 0 ? order : ((const study_run *)a)->row < ((const study_run *)b)->row ? -1 : 1;
}

static void sort_runs(study *s, size_t planned_domains, const number_column *lines) {
    uint32_t *domains = names_sort(&s->domains, planned_domains);
    for (study_run *run = s->runs; run < s->runs + s->run_count; run++) {
        run->domain = domains[run->domain] & 0xFFU;
    }
    free(domains);
    qsort(s->runs, s->run_count, sizeof *s->runs, by_identity_and_row);
    for (const study_run *run = s->runs + 1; run < s->runs + s->run_count; run++) {
        if (by_identity(run - 1, run) == 0) {
            die(EXIT_USAGE, "%s/%s:%.0f: this run is also on line %.0f; delete one of the two",
                s->solvers[run->solver].folder->path, RUNS_FILE, column_get(lines, run->row),
                column_get(lines, run[-1].row));
        }
    }
}

// A row whose run has none in runs.csv was cut short, and will be run again.
static bool take_solution(const void *row, void *context, sb_error *error) {
    const solution_row *found = row;
    const row_intake *in = context;
    study *s = in->study;
    uint32_t domain = names_find(&s->domains, folder_puzzle_name(in->folder, found->id.domain));
    uint32_t corpus = names_find(&in->folder->corpora, found->id.corpus);
    uint32_t solver = names_find(&in->folder->solvers, found->id.solver);
    if (found->cost.value < 0 || found->time_s < 0) {
        return refuse(error, "a solution needs its time_s and its cost");
    }
    if (domain == NO_NAME || corpus == NO_NAME || solver == NO_NAME) {
        return true;
    }
    study_run key = {
        found->id.instance, in->folder->corpus_numbers[corpus], (uint32_t)found->id.repeat,
        .solver = (in->folder->first_solver + solver) & 0xFFFU, .domain = domain & 0xFFU};
    const study_run *run = bsearch(&key, s->runs, s->run_count, sizeof key, by_identity);
    if (run != NULL) {
        *PUSH(s->solutions) = (study_solution){(uint32_t)(run - s->runs), found->time_s,
                                               found->expanded >= 0 ? (double)found->expanded : NAN,
                                               found->cost.value};
    }
    return true;
}

static int by_run_and_time(const void *a, const void *b) {
    const study_solution *x = a;
    const study_solution *y = b;
    ORDER_BY(run)
    ORDER_BY(time_s)
    return 0;
}

static void read_solutions(row_intake *in) {
    study *s = in->study;
    for (in->folder = s->folders; in->folder < s->folders + s->folder_count; in->folder++) {
        if (folder_has(in->folder->path, SOLUTIONS_FILE)) {
            folder_read_rows(in->folder->path, SOLUTIONS_FILE, &solution_layout,
                             &(row_reader){.visit = take_solution, .context = in});
        }
    }
    if (s->solutions.count > 0) {
        qsort(s->solutions.items, s->solutions.count, sizeof *s->solutions.items, by_run_and_time);
    }
}

static void reorder_column(const study *s, number_column *numbers) {
    number_column ordered = {0};
    for (size_t i = 0; i < s->run_count && numbers->block_count > 0; i++) {
        column_set(&ordered, i, column_get(numbers, s->runs[i].row));
    }
    column_free(numbers);
    *numbers = ordered;
}

// An experiment runs in shuffled order, and reading its rows in the runs' order would miss the
// cache.
static void reorder_rows(study *s) {
    for (size_t m = 0; m < s->metrics.count; m++) {
        reorder_column(s, &s->metrics.items[m].values);
    }
    reorder_column(s, &s->table_numbers);
    reorder_column(s, &s->notes);
    reorder_column(s, &s->kept);
    reorder_column(s, &s->makeups);
    for (uint32_t i = 0; i < s->run_count; i++) {
        s->runs[i].row = i;
    }
}

// A time of 0 shows that the clock, or a spreadsheet's rounding, is coarser than the runs. The
// least time above 0 is then the best guess at its step.
static void settle_clock(study *s) {
    double least = INFINITY;
    bool any_zero = false;
    for (size_t row = 0; row < s->run_count; row++) {
        for (metric m = METRIC_WALL; m <= METRIC_CPU; m++) {
            double seconds = metric_cell(&s->metrics, m, row);
            any_zero |= seconds == 0;
            least = seconds > 0 && seconds < least ? seconds : least;
        }
    }
    s->clock_tick = any_zero && isfinite(least) ? least : NANOSECOND;
    for (size_t i = 0; i < s->folder_count; i++) {
        s->clock_tick = fmax(s->clock_tick, s->folders[i].manifest.machine.clock_resolution_s);
    }
}

static size_t add_planned_puzzles(study *s) {
    for (const study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        for (size_t i = 0; i < folder->manifest.corpora.count; i++) {
            const char *name = folder->manifest.corpora.items[i].domain;
            names_add(&s->domains, folder_puzzle_name(folder, name));
        }
    }
    return s->domains.count;
}

void study_read_rows(study *s) {
    for (study_folder *folder = s->folders; folder < s->folders + s->folder_count; folder++) {
        manifest_load(folder->path, &folder->manifest);
    }
    study_set_namesakes_apart(s);
    size_t planned_domains = add_planned_puzzles(s);
    row_intake in = {.study = s};
    in.texts = checked(open_memstream(&s->texts, &in.text_bytes));
    for (size_t i = 0; i < s->folder_count; i++) {
        read_folder(&in, &s->folders[i]);
    }
    checked(fclose(in.texts) == 0 ? s : NULL);
    names_free(&in.tables.tables);
    names_free(&in.tables.likenesses);
    sort_runs(s, planned_domains, &in.lines);
    column_free(&in.lines);
    reorder_rows(s);
    read_solutions(&in);
    settle_clock(s);
}
