// What came of one run, wherever it ran, before it is judged.
#ifndef BENCH_PROCESS_ATTEMPT_H
#define BENCH_PROCESS_ATTEMPT_H

#include "base/messages.h"
#include "results/record.h"

#define NOTE_BYTES 400

typedef struct run_attempt {
    run_status status;
    sb_result result; // Its own status is not read. The caller frees answer.moves.
    bool has_moves;   // False for a program whose output format has none.
    int64_t max_rss_bytes;
    char note[NOTE_BYTES];
} run_attempt;

// Sets the status and the note. The note may quote a program, so all but plain ASCII is replaced.
PRINTF_LIKE(3) void conclude(run_attempt *attempt, run_status status, const char *format, ...);

#endif
