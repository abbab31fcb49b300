// A kernel with costs and guidance of its own, for ../cli/shift_puzzle.c on two cells.
#ifndef SHIFT_KERNEL_H
#define SHIFT_KERNEL_H

#define PUZZLE_HAS_COSTS
#define PUZZLE_GUIDANCE (&guidance)
enum { PUZZLE_MAX_WORDS = 1, PUZZLE_MAX_MOVES = 256 };

typedef struct puzzle {
    int unused;
} puzzle;

static int best_heuristic(const sb_instance *instance) {
    return 1;
}

static solver_stage auto_stage(const sb_instance *instance, int step) {
    return (solver_stage){"astar", 0};
}

static const sb_heuristic_spec heuristics[] = {{"blind", "nothing"}, {"last", "the last move"}};
static const sb_guidance guidance = {.heuristics = heuristics,
                                     .heuristic_count = 2,
                                     .best_heuristic = best_heuristic,
                                     .auto_stage = auto_stage};

SB_INLINE bool puzzle_accepts(const sb_instance *instance) {
    return instance->cell_count == 2;
}

SB_INLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    *start = run->instance->cells[0] << 8 | run->instance->cells[1];
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    return 1;
}

SB_INLINE int puzzle_least_cost(const puzzle *p) {
    return 0;
}

SB_INLINE size_t puzzle_expand(const puzzle *p, const uint64_t *key, uint64_t *children,
                               sb_move *moves, int *costs) {
    for (int byte = 0; byte < PUZZLE_MAX_MOVES; byte++) {
        children[byte] = (*key & 0xFF) << 8 | byte;
        moves[byte] = byte;
        costs[byte] = byte % 7;
    }
    return PUZZLE_MAX_MOVES;
}

SB_INLINE bool puzzle_is_goal(const puzzle *p, const uint64_t *key) {
    return *key == 0xFFFE;
}

SB_INLINE int puzzle_heuristic(const puzzle *p, int heuristic, const uint64_t *key) {
    return heuristic == 0 || *key == 0xFFFE ? 0 : 254 % 7 + ((*key & 0xFF) == 255 ? 0 : 255 % 7);
}

SB_INLINE void puzzle_unpack(const puzzle *p, const uint64_t *key, uint8_t *board) {
    board[0] = *key >> 8;
    board[1] = *key;
}

#endif
