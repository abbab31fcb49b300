// How a run in its own process is arranged.
//
//     searchbench --exec--> guard --exec--> worker, or a shell with an external command
//
// The guard is small, so the run's peak RSS owes nothing to the harness. It has its own session
// and outlives even a killed harness, which it notices when its standard output, a socket, closes;
// then it ends the run and all that the run started. The instance is on standard input, as text.
// All else passes through one `exchange` in shared memory.
//
// A persistent program and its guard stay. A byte on the socket then starts each further run, and a
// byte back ends it.
#ifndef BENCH_PROCESS_EXCHANGE_H
#define BENCH_PROCESS_EXCHANGE_H

#include "process/capture.h"
#include "results/record.h"
#include "results/solution_log.h"

#include <limits.h>
#include <searchbench/search.h>
#include <stdatomic.h>

#define TRACE_CAPACITY 128

// Starts zeroed. The samples' ids are left blank.
typedef struct memory_trace {
    size_t count;
    unsigned halvings;
    memory_sample samples[TRACE_CAPACITY];
} memory_trace;

void trace_add(memory_trace *trace, memory_sample sample);

// Seconds until the next sample is due.
double trace_interval(const memory_trace *trace);

#define THIS_PROGRAM "/proc/self/exe"
#define GUARD_COMMAND "internal-guard"           // [NAME=VALUE]... PROGRAM [ARGUMENT]...
#define WORKER_COMMAND "internal-worker"         // DOMAIN SOLVER ALLOCATOR [PLUGIN]...
#define INSTANCE_VARIABLE "SEARCHBENCH_INSTANCE" // A file, in a temporary folder of the run's own.
#define READY_LINE "ready"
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
    double started;         // The experiment, by CLOCK_REALTIME.
    char scratch[PATH_MAX]; // Empty for the default.
    // For an external program.
    bool persistent;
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
    int64_t rss_before;  // What it held then,
    int64_t peak_before; // and the peak that the kernel would not forget.
    sb_findings found;   // Its moves are in the exchange.
} run_reply;

typedef enum run_ending {
    ENDING_UNKNOWN, // The guard itself died.
    ENDING_BY_ITSELF,
    ENDING_READY, // A persistent program waits for more.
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
    double start_wall_s; // Of a persistent program.
    double start_cpu_s;
    size_t strays;
    int instance_file_error; // 0 or an errno.
} guard_report;

typedef struct exchange {
    run_request request;
    run_reply reply;
    guard_report report;
    memory_trace trace;
    solution_log solutions;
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

// For external runs only: a worker maps the exchange, and could leave any path in it.
void instance_file_remove(exchange *shared);

int guard_command(int argc, char **argv);
int worker_command(int argc, char **argv);

#endif
