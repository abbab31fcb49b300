// How a run in its own process is arranged.
//
//     searchbench --exec--> guard --exec--> worker, or a shell with an external command
//
// The guard is small, so the run's peak RSS owes nothing to the harness. It has its own session
// and outlives even a killed harness, which it notices when its standard output, a socket, closes;
// then it ends the run and all that the run started. The instance is on standard input, as text.
// All else passes through one `exchange` in shared memory.
#ifndef BENCH_PROCESS_EXCHANGE_H
#define BENCH_PROCESS_EXCHANGE_H

#include "process/capture.h"
#include "process/trace.h"

#include <limits.h>
#include <searchbench/search.h>
#include <stdatomic.h>

#define THIS_PROGRAM "/proc/self/exe"
#define GUARD_COMMAND "internal-guard"   // [NAME=VALUE]... PROGRAM [ARGUMENT]...
#define WORKER_COMMAND "internal-worker" // DOMAIN SOLVER ALLOCATOR [PLUGIN]...
#define EXCHANGE_DESCRIPTOR 3
#define MAX_MOVES (1 << 20)

// What a worker may hold beyond its budget, a tenth more and its shared tables: the program, its
// libraries, stacks and the allocator's own books. A sanitizer's shadow memory dwarfs all that.
#ifdef SB_SYSTEM_ALLOCATOR_ONLY
#define BASE_BYTES ((int64_t)512 << 20)
#else
#define BASE_BYTES ((int64_t)16 << 20)
#endif

typedef struct run_request {
    bool external;
    bool traced;
    sb_request search;      // Without pointers.
    sb_limits tables;       // Their seconds and bytes, which apply in STAGE_PREPARING.
    char scratch[PATH_MAX]; // Empty for the default.
    // For an external program.
    bool talkative; // Its output may pass MAX_OUTPUT_BYTES.
    char extension[NAME_MAX];
    char directory[PATH_MAX]; // Empty for the current one.
} run_request;

typedef enum run_stage { STAGE_PREPARING, STAGE_SOLVING, STAGE_DONE } run_stage;

// From the worker. The guard fills in the start for an external command.
typedef struct run_reply {
    _Atomic run_stage stage; // Limits apply from STAGE_SOLVING, which the next three precede.
    double started;
    double cpu_before;
    int64_t rss_ceiling;
    sb_findings found; // Its moves are in the exchange.
} run_reply;

typedef enum run_ending {
    ENDING_UNKNOWN, // The guard itself died.
    ENDING_BY_ITSELF,
    ENDING_TIME,
    ENDING_CPU_TIME,
    ENDING_MEMORY,
    ENDING_TABLE_TIME,
    ENDING_TABLE_MEMORY,
    ENDING_FLOOD,
    ENDING_ABANDONED, // The harness stopped or died.
    ENDING_NO_PROCESS,
} run_ending;

typedef struct guard_report {
    run_ending ending;
    int wait_status; // Or errno, with ENDING_NO_PROCESS.
    double wall_s;
    double cpu_s;
    int64_t max_rss_bytes;
    size_t strays;
    int instance_file_error; // 0 or an errno.
} guard_report;

typedef struct exchange {
    run_request request;
    run_reply reply;
    guard_report report;
    memory_trace trace;
    char instance_folder[PATH_MAX];
    stream_capture output;
    stream_capture errors;
    size_t move_count;
    sb_move moves[MAX_MOVES];
} exchange;

// NULL, with errno, if the descriptor holds no exchange.
exchange *exchange_map(int descriptor);
// For the guard and the worker, which end the program if the harness did not start them.
exchange *exchange_inherit(const char *process_name);

int guard_command(int argc, char **argv);
int worker_command(int argc, char **argv);

#endif
