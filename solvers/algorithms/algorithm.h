// A built-in algorithm is declared and written as a plugin's is. This is the little that it has
// besides.
#ifndef SB_ALGORITHMS_ALGORITHM_H
#define SB_ALGORITHMS_ALGORITHM_H

#include "base/compiler.h"
#include "kernel/guidance.h"

#include <math.h>
#include <searchbench/containers.h>

#define ALGORITHM(name) extern const sb_solver_spec sb_##name;
#include "algorithms/algorithms.def"
#undef ALGORITHM

// These go with an sb_trait.
enum algorithm_trait {
    STANDARD = 1 << 16, // Run when the user names no solver.
    PLAIN = 1 << 17,    // Works on plain boards, and gets no problem.
    BACKWARD = 1 << 18, // Searches back from the goal where the kernel can, with no heuristic.
    STAGED = 1 << 19,   // Runs other solvers in turn.
    DEEPENS = 1 << 20,  // An IDA*, whose parameters have their defaults from the puzzle.
    REOPENS = 1 << 21,  // With reopen=no, its bound needs a consistent heuristic.
};

// The places of an IDA*'s parameters, and its choices of `skip`.
enum { DEEPENING_TABLE, DEEPENING_SKIP, DEEPENING_BATCH };
enum { SKIP_CYCLES, SKIP_UNDO, SKIP_REPEATS };

#define NO_OR_YES ((const char *const[]){"no", "yes", NULL})

// The bounds of a solver whose first parameter is its weight, and of one that promises nothing.
static inline double weight_bound(const double *parameters) {
    return *parameters;
}

static inline double no_bound(const double *parameters) {
    (void)parameters;
    return INFINITY;
}

#define WEIGHT_PARAMETER(summary, usual)                                                           \
    { "w", summary, SB_REAL, 1, 100, usual, NULL }

enum { LARGEST_BATCH = 64 };
#define BATCH_PARAMETER(usual)                                                                     \
    {                                                                                              \
        "batch", "most states expanded together in a large search; 1 is the textbook's order",     \
            SB_INTEGER, 1, LARGEST_BATCH, usual, NULL                                              \
    }

#endif
