// One way to expand a state, with costs or without. At unit cost they are constants, which the
// compiler folds away. kernel.h includes this.
#ifndef SB_KERNEL_COSTS_H
#define SB_KERNEL_COSTS_H

#ifdef PUZZLE_HAS_COSTS

enum { DEAD_END = SB_NO_WAY, HAS_COSTS = true };

SB_INLINE size_t expand_costed(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, int *costs) {
    return puzzle_expand(p, key, children, moves, costs);
}

#else

enum { DEAD_END = SB_DEAD_END, HAS_COSTS = false };

SB_INLINE int puzzle_least_cost(const puzzle *p) {
    (void)p;
    return 1;
}

SB_INLINE size_t expand_costed(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, int *costs) {
    (void)costs;
    return puzzle_expand(p, key, children, moves);
}

// Whether some move leads from `parent` to `child`, and if so the first.
SB_INLINE bool find_move(const puzzle *p, const uint64_t *parent, const uint64_t *child,
                         sb_move *move) {
    uint64_t children[SUCCESSOR_WORDS];
    sb_move moves[PUZZLE_MAX_MOVES];
    size_t count = puzzle_expand(p, parent, children, moves);
    size_t position = key_position(children, count, child, puzzle_words(p));
    if (position < count) {
        *move = moves[position];
    }
    return position < count;
}

#endif

// Reads what expand_costed() or predecessors_costed() wrote.
SB_INLINE int cost_at(const int *costs, size_t index) {
    return HAS_COSTS ? costs[index] : 1;
}

#ifdef PUZZLE_MAX_PREDECESSORS
SB_INLINE size_t predecessors_costed(const puzzle *p, const uint64_t *key, uint64_t *parents,
                                     int *costs) {
#ifdef PUZZLE_HAS_COSTS
    return puzzle_predecessors(p, key, parents, costs);
#else
    (void)costs;
    return puzzle_predecessors(p, key, parents);
#endif
}
#endif

// The successors that the run's pruning rules leave, and what each step costs.
SB_INLINE size_t expand_pruned(const puzzle *p, const sb_run *run, const uint64_t *key,
                               uint64_t *children, search_step *steps, int *costs) {
#ifdef PUZZLE_PRUNES
    _Static_assert(!HAS_COSTS, "a pruned step costs its length");
    if (run->pruning != 0) {
        size_t count = puzzle_expand_pruned(p, run->pruning, key, children, steps);
        for (size_t i = 0; i < count; i++) {
            costs[i] = steps[i].length;
        }
        return count;
    }
#else
    (void)run;
#endif
    sb_move moves[PUZZLE_MAX_MOVES];
    size_t count = expand_costed(p, key, children, moves, costs);
    for (size_t i = 0; i < count; i++) {
        steps[i] = (search_step){1, {moves[i]}};
        costs[i] = cost_at(costs, i);
    }
    return count;
}

#endif
