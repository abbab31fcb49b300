// Memory over time, in a fixed space: a full trace halves its samples and doubles its interval.
#ifndef BENCH_PROCESS_TRACE_H
#define BENCH_PROCESS_TRACE_H

#include "results/record.h"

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

#endif
