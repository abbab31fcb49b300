// Iterative-deepening A*. Where the puzzle offers a tree with few transpositions it keeps only its
// path; elsewhere it also keeps a bounded table of states.
#include "algorithms/depth_first/graph_descent.h"
#include "algorithms/dispatch.h"

#ifdef PUZZLE_WALK_HEADER
#include "algorithms/depth_first/tree_descent.h"
#endif
#ifdef PUZZLE_HAS_RULES
#include "algorithms/depth_first/rule_descent.h"
#endif

static sb_status search(sb_run *run, const puzzle *p, const uint64_t *start) {
    run->generated = 1; // Published counts for IDA* include the root.
    if (!estimate_start(p, run, start)) {
        return SB_UNSOLVABLE;
    }
#ifdef PUZZLE_WALK_HEADER
    if (run->heuristic >= 0) {
        return deepen_tree(run, p, start);
    }
#endif
#ifdef PUZZLE_HAS_RULES
    if (puzzle_least_cost(p) > 0) {
        return deepen_by_rules(run, p, start);
    }
#endif
    return deepen_graph(run, p, start);
}

sb_status KERNEL_NAME(sb_idastar)(sb_run *run) {
    return open_and_search(run, search);
}

// The same search, in a run that has more threads.
sb_status KERNEL_NAME(sb_parallel_idastar)(sb_run *run) {
    return KERNEL_NAME(sb_idastar)(run);
}
