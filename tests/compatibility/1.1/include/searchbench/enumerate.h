// Counting the states at each distance from a start.
#ifndef SEARCHBENCH_ENUMERATE_H
#define SEARCHBENCH_ENUMERATE_H

#include "solver.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void sb_layer_visitor(int64_t distance, uint64_t states, void *context);

// It may grow in later releases: set `size` to sizeof the struct. Only `visit` is required.
typedef struct sb_enumeration {
    size_t size;
    sb_limits limits; // With the threads.
    // What memory cannot hold goes to nameless files in $TMPDIR, or else /var/tmp. If a folder is
    // given here, sorted layers all go to a named file in it, from which the same enumeration
    // continues after it was killed or ended in SB_TIMEOUT.
    const char *scratch;
    uint64_t disk_bytes; // 0 means no limit.
    // For a user's puzzle, text that changes with its rules, so that an old file is not taken up.
    const char *rules;

    // Gets each distance that some state has, in rising order, and may get several in a burst.
    sb_layer_visitor *visit;
    // The share of the states at a distance that have been expanded. Calls come from any of the
    // threads, but one at a time.
    void (*progress)(int64_t distance, double share, void *context);
    // What else a user should know, such as that the count continues from a file.
    void (*tell)(const char *sentence, void *context);
    void *context;
} sb_enumeration;

// Where moves have costs, a distance is the least cost, and every state is held in memory. It plays
// on past a goal. Returns SB_SOLVED once all are counted, and else the limit that it met, with the
// cause in `error`. A full disk is SB_MEMOUT.
sb_status sb_enumerate(const sb_instance *instance, const sb_enumeration *wanted, sb_error *error);

#ifdef __cplusplus
}
#endif

#endif
