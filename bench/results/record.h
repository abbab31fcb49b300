// The tables of a result folder: runs.csv, the memory over time that `stress` adds, and the
// solutions of anytime runs.
//
// Write and read them with the functions of columns.h, as in
// row_format(&record_layout, &record, buffer).
#ifndef BENCH_RESULTS_RECORD_H
#define BENCH_RESULTS_RECORD_H

#include "results/csv/columns.h"

#define RUNS_FILE "runs.csv"
#define MEMORY_FILE "memory.csv"
#define SOLUTIONS_FILE "solutions.csv"
#define MANIFEST_FILE "manifest.json"
#define STORED_FOLDER "stored-inputs"
#define KEPT_FOLDER "kept-output"
#define RESULT_FORMAT_VERSION 1

typedef enum run_status {
    STATUS_SOLVED = SB_SOLVED,
    STATUS_UNSOLVABLE = SB_UNSOLVABLE,
    STATUS_TIMEOUT = SB_TIMEOUT,
    STATUS_MEMOUT = SB_MEMOUT,
    STATUS_UNKNOWN, // It gave up by itself.
    STATUS_CRASHED,
    STATUS_WRONG,
    STATUS_COUNT
} run_status;

extern const char *const status_names[STATUS_COUNT + 1];

run_status status_found(const sb_findings *found);

// Whether the run gave an answer that stood.
static inline bool status_finished(run_status status) {
    return status == STATUS_SOLVED || status == STATUS_UNSOLVABLE;
}

static inline bool status_failed(run_status status) {
    return status == STATUS_CRASHED || status == STATUS_WRONG;
}

// What tells one run of an experiment from every other.
typedef struct run_id {
    const char *domain;
    const char *corpus;
    int64_t instance;   // From 1.
    const char *solver; // SOLVER@ALLOCATOR when an experiment compares allocators.
    int64_t repeat;     // From 1.
} run_id;

typedef struct run_record {
    run_id id;
    run_status status;
    int64_t length;
    int64_t size;
    int64_t pieces;
    int64_t threads;
    sb_decimal initial_h;
    sb_decimal lower_bound;
    int64_t expanded;
    int64_t generated;
    int64_t stored;
    double table_s;
    int64_t table_bytes;
    double wall_s;
    double cpu_s;
    int64_t peak_bytes;
    int64_t max_rss_bytes;
    int64_t allocations;
    const char *allocator; // With its settings, if any.
    const char *note;      // Why the run is crashed or wrong, or what else a reader should know.
    const char *moves;
    // Release 1.0.0 lacks the rest. Read the first three with the functions below.
    sb_decimal cost;
    double bound;
    int64_t replayed;         // 1 or 0 when solved.
    const char *table_source; // "built", "loaded" or empty.
    const char *host;
    const char *kernel;
    // Release 1.1 lacks these.
    const char *algorithm;
    const char *heuristic;
    const char *pruning;
    const char *limit;
    const char *family;     // The solver's name as it was written, if a sweep filled it in.
    const char *refuted_by; // The solver whose replayed solution made the run wrong.
    double table_cpu_s;
    sb_decimal best_cost; // Of the cheapest replayed solution, also if a limit then ended the run.
    // The folder with an external run's input and output, relative to the result folder.
    const char *kept;
    extra_cells extras;
} run_record;

// One moment of one run. The samples of a run stand together, in order of time.
typedef struct memory_sample {
    run_id id;
    double time_s; // Since the run began.
    int64_t counted_bytes;
    int64_t allocated_bytes;
    int64_t active_bytes;
    int64_t resident_bytes;
    int64_t rss_bytes;
} memory_sample;

// A solution that a run announced, each cheaper than the one before.
typedef struct solution_row {
    run_id id;
    double time_s;
    int64_t expanded;
    sb_decimal cost;
    sb_decimal lower_bound;
} solution_row;

extern const row_layout solution_layout;
extern const row_layout record_layout;
extern const row_layout sample_layout;

// A record in which every figure is unknown.
run_record record_blank(run_id id, run_status status);

// Takes back its answer.
void record_mark_wrong(run_record *record, const char *note, const char *refuted_by);

static inline sb_decimal record_cost(const run_record *record) {
    return record->cost.value >= 0 ? record->cost : (sb_decimal){(double)record->length, SB_EXACT};
}

// 1 for an optimal solver; INFINITY for one that promises nothing.
static inline double record_bound(const run_record *record) {
    return record->bound >= 1 ? record->bound : 1;
}

// Whether the row is solved by moves that the harness replayed.
bool record_replayed(const run_record *record);

// The counted peak, or the resident peak of a run that counted nothing.
static inline int64_t record_bytes(const run_record *record) {
    return record->peak_bytes >= 0 ? record->peak_bytes : record->max_rss_bytes;
}

// The files in a `kept` folder. The input's name ends in the puzzle's extension, and the expected
// answer is there only if an .ans file or the other runs give one.
#define KEPT_INPUT_STEM "input."
#define KEPT_EXPECTED "expected.txt"
#define KEPT_OUTPUT "stdout.txt"
#define KEPT_ERRORS "stderr.txt"

#endif
