#include "process/exchange.h"

#include "base/files.h"
#include "base/messages.h"

#include <math.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#define FIRST_INTERVAL_S 0.0005

static bool is_higher(const memory_sample *sample, const memory_sample *other) {
    return sample->counted_bytes != other->counted_bytes
               ? sample->counted_bytes > other->counted_bytes
               : sample->rss_bytes > other->rss_bytes;
}

// Keeps the start, and the higher of each pair after it, so that no peak is lost.
static void halve(memory_trace *trace) {
    for (size_t i = 1; i < TRACE_CAPACITY / 2; i++) {
        const memory_sample *pair = &trace->samples[2 * i];
        trace->samples[i] = is_higher(&pair[1], &pair[0]) ? pair[1] : pair[0];
    }
    trace->count = TRACE_CAPACITY / 2;
    trace->halvings++;
}

void trace_add(memory_trace *trace, memory_sample sample) {
    if (trace->count >= TRACE_CAPACITY) {
        halve(trace);
    }
    trace->samples[trace->count] = sample;
    trace->count++;
}

double trace_interval(const memory_trace *trace) {
    return ldexp(FIRST_INTERVAL_S, (int)trace->halvings);
}

exchange *exchange_map(int descriptor) {
    void *shared = mmap(NULL, sizeof(exchange), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return shared == MAP_FAILED ? NULL : shared;
}

exchange *exchange_inherit(const char *process_name) {
    struct stat status;
    bool fits = fstat(EXCHANGE_DESCRIPTOR, &status) == 0 && status.st_size == sizeof(exchange);
    exchange *shared = fits ? exchange_map(EXCHANGE_DESCRIPTOR) : NULL;
    if (!shared) {
        die(EXIT_USAGE, "only 'run' and 'stress' can start this command");
    }
    prctl(PR_SET_NAME, process_name);
    return shared;
}

void instance_file_remove(exchange *shared) {
    if (*shared->instance_folder) {
        tree_remove(shared->instance_folder);
        *shared->instance_folder = '\0';
    }
}
