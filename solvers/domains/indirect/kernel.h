// Any puzzle through the function pointers that a plugin gets: for a like-for-like comparison, and
// for a puzzle that has only its plain rules.
#ifndef SB_DOMAINS_INDIRECT_KERNEL_H
#define SB_DOMAINS_INDIRECT_KERNEL_H

#define PUZZLE_DOMAIN NULL
#define PUZZLE_VARIES_IN_MOVES
enum { PUZZLE_MAX_WORDS = SB_MAX_KEY_WORDS, PUZZLE_MAX_MOVES = MOST_SUCCESSORS };

typedef struct puzzle {
    const sb_graph *graph;
    size_t words;
} puzzle;

SB_INLINE size_t puzzle_words(const puzzle *p) {
    if (p->words == 0 || p->words > PUZZLE_MAX_WORDS) {
        __builtin_unreachable();
    }
    return p->words;
}

SB_INLINE size_t puzzle_most_moves(const puzzle *p) {
    return p->graph->max_successors;
}

SB_INLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    *p = (puzzle){run->graph, run->graph->key_words};
    key_copy(start, p->graph->start, puzzle_words(p));
}

#ifdef PUZZLE_HAS_COSTS

enum { INDIRECT_DEAD_END = SB_NO_WAY };

SB_INLINE int puzzle_least_cost(const puzzle *p) {
    return p->graph->least_cost;
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, int *costs) {
    return p->graph->expand(p->graph, key, children, moves, costs);
}

#else

enum { INDIRECT_DEAD_END = SB_DEAD_END };

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves) {
    int costs[PUZZLE_MAX_MOVES];
    return p->graph->expand(p->graph, key, children, moves, costs);
}

#endif

SB_INLINE bool puzzle_accepts(const sb_instance *instance) {
    return sb_domain_has_costs(instance->domain) == (INDIRECT_DEAD_END == SB_NO_WAY);
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return p->graph->is_goal(p->graph, key);
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    (void)heuristic;
    return min_int(p->graph->estimate(p->graph, key), INDIRECT_DEAD_END);
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    p->graph->unpack(p->graph, key, board);
}

#endif
