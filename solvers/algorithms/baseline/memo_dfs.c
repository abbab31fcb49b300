// Depth-first search that remembers the least depth at which it has seen each board, and never
// goes as deep as its best answer. The stack is counted memory, so depth is no danger.
#include "algorithms/algorithm.h"
#include "algorithms/baseline/board_map.h"
#include "base/allocator.h"

typedef struct frame {
    const board_entry *entry;
    uint16_t tried;
    uint16_t count;
    sb_move moves[];
} frame;

typedef struct dfs {
    board_map map;
    char *stack;
    size_t frame_bytes;
    size_t depth;
    size_t capacity;
    int best;
} dfs;

static frame *top_frame(const dfs *d) {
    return (frame *)(d->stack + (d->depth - 1) * d->frame_bytes);
}

static bool visit(dfs *d, const board_entry *entry) {
    sb_run *run = d->map.run;
    const sb_instance *instance = run->instance;
    if (instance->domain->is_goal(instance, entry->board)) {
        d->best = entry->depth;
        return board_map_solution(&d->map, entry);
    }
    char *stack = sb_reserve(run, d->stack, &d->capacity, d->depth + 1, d->frame_bytes);
    if (stack == NULL) {
        return false;
    }
    d->stack = stack;
    d->depth++;
    frame *top = top_frame(d);
    top->entry = entry;
    top->tried = 0;
    top->count = (uint16_t)instance->domain->candidate_moves(instance, entry->board, top->moves);
    return run_claim(run, 1) != 0;
}

static sb_status search(dfs *d) {
    sb_run *run = d->map.run;
    const sb_instance *instance = run->instance;
    const board_entry *start = board_map_start(&d->map);
    if (start == NULL || !visit(d, start)) {
        return run->failure;
    }
    while (d->depth > 0) {
        frame *top = top_frame(d);
        if (top->tried == top->count || top->entry->depth + 1 >= d->best) {
            d->depth--;
            continue;
        }
        sb_move move = top->moves[top->tried++];
        uint8_t board[SB_MAX_CELLS];
        memcpy(board, top->entry->board, instance->cell_count);
        if (!instance->domain->play(instance, board, move)) {
            continue;
        }
        run->generated++;
        board_entry *child = board_map_entry(&d->map, board);
        if (child == NULL || (board_map_improve(child, top->entry, move) && !visit(d, child))) {
            return run->failure;
        }
    }
    return d->best != INT32_MAX ? SB_SOLVED : SB_UNSOLVABLE;
}

static sb_status solve(sb_run *run, const sb_problem *problem, const sb_context *context) {
    (void)problem, (void)context;
    size_t moves = max_size(run->instance->domain->max_successors, SB_MAX_SUCCESSORS);
    dfs d = {.map.run = run,
             .frame_bytes = round_up(offsetof(frame, moves) + moves, _Alignof(frame)),
             .best = INT32_MAX};
    sb_status status = search(&d);
    sb_free(run, d.stack, d.capacity * d.frame_bytes);
    board_map_close(&d.map);
    return status;
}

const sb_solver_spec sb_memo_dfs = {
    .name = "memo-dfs",
    .summary = "DFS with a string-keyed map of best depths",
    .traits = STANDARD | PLAIN,
    .search = solve,
};
