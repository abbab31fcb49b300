// Google Benchmark for C.
#ifndef BENCH_MICRO_SHIM_H
#define BENCH_MICRO_SHIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct micro_state micro_state;
typedef void micro_function(micro_state *state, const void *argument);

// The name is printf's output, and `argument_bytes` of the argument are copied.
__attribute__((format(printf, 4, 5))) void micro_register(micro_function *function,
                                                          const void *argument,
                                                          size_t argument_bytes, const char *name,
                                                          ...);
// Takes Google Benchmark's own flags, and returns the exit status.
int micro_run(int argc, char **argv);

// The timed loop: `while (micro_keep_running(state))`.
bool micro_keep_running(micro_state *state);
// After the loop: the states that one turn handled, and the bytes that held them.
void micro_report(micro_state *state, double states, double bytes);
// Stops the compiler from dropping the work that wrote `result`.
void micro_keep(const void *result);

#ifdef __cplusplus
}
#endif

#endif
