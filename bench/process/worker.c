// One isolated run, inside its own process. See exchange.h.
#include "process/exchange.h"

#include "base/catalogue.h"
#include "base/clock.h"
#include "base/corpus.h"
#include "base/messages.h"
#include "process/allocators.h"
#include "process/process_tree.h"

#include <string.h>
#include <unistd.h>

enum { ARGUMENT_DOMAIN = 1, ARGUMENT_SOLVER, ARGUMENT_ALLOCATOR, ARGUMENT_PLUGINS };

typedef struct memory_sampler {
    exchange *shared;
    uint64_t live_bytes;
} memory_sampler;

static double take_sample(void *context) {
    memory_sampler *self = context;
    memory_sample sample = {
        .time_s = now() - self->shared->reply.started,
        .counted_bytes = (int64_t)__atomic_load_n(&self->live_bytes, __ATOMIC_RELAXED),
        .rss_bytes = resident_bytes(getpid()),
    };
    sb_allocator_usage usage = sb_allocator_measure();
    sample.allocated_bytes = usage.allocated;
    sample.active_bytes = usage.active;
    sample.resident_bytes = usage.resident;
    trace_add(&self->shared->trace, sample);
    return trace_interval(&self->shared->trace);
}

static void solve_traced(exchange *shared, const sb_solver *solver, const sb_instance *instance,
                         sb_findings *found) {
    memory_sampler sampler = {.shared = shared};
    sb_request request = shared->request.search;
    request.limits.live_bytes = &sampler.live_bytes;
    ticker_thread ticker;
    ticker_start(&ticker, take_sample(&sampler), take_sample, &sampler);
    sb_search(solver, instance, &request, found);
    ticker_stop(&ticker);
    // A sample that was taken while the search freed its memory would be neither one nor the other.
    memory_trace *trace = &shared->trace;
    for (const memory_sample *last = &trace->samples[trace->count - 1];
         last > trace->samples &&
         (last->counted_bytes < last[-1].counted_bytes || last->rss_bytes < last[-1].rss_bytes);
         last--) {
        trace->count--;
    }
    take_sample(&sampler); // What the allocator keeps once all is freed.
}

// Scratch memory that went into building tables is no part of the run's peak.
static void forget_peak_rss(void) {
    FILE *control = fopen("/proc/self/clear_refs", "we");
    if (control) {
        fputs("5", control);
        fclose(control);
    }
}

static void start_limits(exchange *shared, int64_t table_bytes) {
    forget_peak_rss();
    int64_t held = resident_bytes(getpid());
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage); // Kernels before 4.0 do not forget.
    shared->reply.peak_before = usage.ru_maxrss * 1024;
    shared->reply.rss_before = held;
    int64_t base = BASE_BYTES + table_bytes;
    int64_t budget = (int64_t)shared->request.search.limits.bytes;
    shared->reply.rss_ceiling = budget + budget / 10 + (held > base ? held : base);
    shared->reply.cpu_before = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    shared->reply.started = now();
    shared->reply.stage = STAGE_SOLVING;
}

static void send_result(exchange *shared, const sb_findings *found) {
    const sb_result *result = &found->result;
    if (result->status == SB_SOLVED && result->answer.moves) {
        if (result->answer.length > MAX_MOVES) {
            die(EXIT_FAILED, "the solution has more than %d moves", MAX_MOVES);
        }
        shared->move_count = (size_t)result->answer.length;
        memcpy(shared->moves, result->answer.moves, shared->move_count);
    }
    shared->reply.found = *found;
    shared->reply.stage = STAGE_DONE;
}

int worker_command(int argc, char **argv) {
    exchange *shared = exchange_inherit("sb-worker");
    close(EXCHANGE_DESCRIPTOR);
    if (argc < ARGUMENT_PLUGINS) {
        return EXIT_DONE; // A trial of the allocator's settings: we got this far.
    }
    allocator_select(argv[ARGUMENT_ALLOCATOR]);
    additions_load(argv + ARGUMENT_PLUGINS, (size_t)(argc - ARGUMENT_PLUGINS));
    corpus_file input = corpus_load("-", sb_domain_named(argv[ARGUMENT_DOMAIN]));
    const sb_instance *instance = &input.corpus.instances[0];
    sb_solver solver = find_solver(argv[ARGUMENT_SOLVER], input.domain);

    shared->request.search.scratch = *shared->request.scratch ? shared->request.scratch : NULL;
    sb_limits *limits = &shared->request.search.limits;
    sb_tables_limit(shared->request.tables.seconds, shared->request.tables.bytes);
    sb_tables_charge_since(shared->request.started);
    int64_t table_bytes = sb_solver_prepare(&solver, instance, limits->threads);
    if (shared->request.traced) {
        // A stress test's budget holds the tables too. A limit of 0 would be none.
        uint64_t tables = (uint64_t)table_bytes;
        limits->bytes = limits->bytes > tables ? limits->bytes - tables : 1;
    }
    log_listen(&shared->solutions, instance, &shared->request.search);
    start_limits(shared, table_bytes);
    sb_findings found = {.size = sizeof found};
    if (shared->request.traced) {
        solve_traced(shared, &solver, instance, &found);
    } else {
        sb_search(&solver, instance, &shared->request.search, &found);
    }
    send_result(shared, &found);
    _exit(EXIT_DONE); // A plugin's destructors are no part of the run.
}
