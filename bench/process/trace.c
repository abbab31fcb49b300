#include "process/trace.h"

#include <math.h>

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
