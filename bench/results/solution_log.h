// The solutions that a run announces. Each is replayed at once, while the run's clocks stand still.
#ifndef BENCH_RESULTS_SOLUTION_LOG_H
#define BENCH_RESULTS_SOLUTION_LOG_H

#include "results/record.h"
#include <stdatomic.h>

#define LOG_CAPACITY 4096 // Past it, each better solution takes the place of the last.

// The rows' ids are left blank.
typedef struct solution_log {
    const sb_instance *instance;
    bool has_false; // One of them does not replay.
    _Atomic size_t count;
    solution_row rows[LOG_CAPACITY];
} solution_log;

// Empties the log, and has the request fill it.
void log_listen(solution_log *log, const sb_instance *instance, sb_request *request);
// Unless it is no better than the last.
void log_add(solution_log *log, solution_row row);

static inline sb_decimal log_best(const solution_log *log) {
    return log->count > 0 ? log->rows[log->count - 1].cost : NO_COST;
}

#endif
