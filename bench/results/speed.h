// speed.csv: how fast the machine was during an experiment.
//
// On a shared host, a neighbour can slow every run by a quarter for minutes on end, in CPU time
// too. Repeats do not show that, so each job also times a small fixed task between its runs.
#ifndef BENCH_RESULTS_SPEED_H
#define BENCH_RESULTS_SPEED_H

#include <stddef.h>
#include <stdint.h>

#define SPEED_FILE "speed.csv"

// One thread's timings. It starts zeroed.
typedef struct speed_gauge {
    double started;
    double due;
    uint64_t seed;
    double *timings;
    size_t count;
} speed_gauge;

// Call this between runs. It takes a timing when one is due, which costs about 0.2% in all.
void speed_gauge_poll(speed_gauge *gauge, double time);
// Adds the timings to the folder's file, and frees them. Any thread may call it.
void speed_gauge_save(speed_gauge *gauge, const char *folder);

// A gauge with all the timings of a folder, which may have none. The caller frees `timings`.
speed_gauge speed_load(const char *folder);
// Writes the timings of all the folders into `out`, if they have any.
void speed_join(const char *out, char *const *folders, size_t count);

#endif
