// Work that may not hear of a stop, such as the build of a shared table, on a thread of its own.
#ifndef BENCH_STRESS_ERRAND_H
#define BENCH_STRESS_ERRAND_H

#include <stdbool.h>

// Waits for the work to end, but only briefly once a stop is requested. If it is then left behind,
// the result is false, and `context` stays with the thread until the program ends.
bool errand_await(void (*work)(void *context), void *context);

#endif
