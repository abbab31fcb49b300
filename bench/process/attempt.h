// What came of one run, wherever it ran, before it is judged.
#ifndef BENCH_PROCESS_ATTEMPT_H
#define BENCH_PROCESS_ATTEMPT_H

#include "base/messages.h"
#include "plan/externals.h"
#include "process/capture.h"
#include "results/record.h"

#include <searchbench/search.h>

#define NOTE_BYTES 400

typedef struct run_attempt {
    run_status status;
    sb_findings found; // Its own status is not read.
    bool has_moves;
    sb_decimal cost;      // Of an answer that has none.
    captured_text output; // Of a run in a process of its own; else zeroed.
    captured_text errors;
    int64_t max_rss_bytes;
    char note[NOTE_BYTES];
} run_attempt;

// Takes the status from `found`, as sb_search() left it.
void conclude_search(run_attempt *attempt);
void attempt_free(run_attempt *attempt);

// Sets the status and the note. The note may quote a program, so all but plain ASCII is replaced.
PRINTF_LIKE(3) void conclude(run_attempt *attempt, run_status status, const char *format, ...);

// Making sense of what an external program printed.

// Sets the status and the answer from the output of a program that ended well.
void external_take_answer(const external_solver *external, const sb_instance *instance,
                          run_attempt *attempt);

// The number that the pattern finds in standard output, or else in standard error. NULL if there
// is none; what is not a number is told once. The caller frees it.
char *external_counter(const run_attempt *attempt, const char *name, const char *pattern);

#endif
