// Iterative-deepening A*. Where the puzzle offers a tree with few transpositions it keeps only its
// path; elsewhere it also keeps a bounded table of states.
#include "algorithms/depth_first/idastar_graph.h"
#include "algorithms/dispatch.h"

#ifdef PUZZLE_WALK_HEADER
#include "algorithms/depth_first/idastar_tree.h"
#endif

static sb_status search(sb_run *run, const puzzle *p, const uint64_t *start) {
    run->initial_h = estimate(p, run, start);
    run->stored = 1;
    run->generated = 1; // Published counts for IDA* include the root.
    if (run->initial_h == SB_DEAD_END) {
        return SB_UNSOLVABLE;
    }
#ifdef PUZZLE_WALK_HEADER
    if (run->solver->heuristic >= 0) {
        return deepen_tree(run, p, start);
    }
#endif
    return deepen_graph(run, p, start);
}

sb_status KERNEL_NAME(sb_idastar)(sb_run *run) {
    return open_and_search(run, search);
}
