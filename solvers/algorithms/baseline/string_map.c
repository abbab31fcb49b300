// BFS with the board's text as the key of a map: the baseline that anyone would write first.
// It uses no packed code, which also makes it the reference for the other solvers.
#include "algorithms/algorithm.h"
#include "algorithms/baseline/board_map.h"

static sb_status search(board_map *map) {
    sb_run *run = map->run;
    const sb_instance *instance = run->instance;
    const sb_domain *rules = instance->domain;
    const board_entry *parent = board_map_start(map);
    if (parent == NULL) {
        return SB_MEMOUT;
    }
    if (rules->is_goal(instance, parent->board)) {
        return board_map_solution(map, parent) ? SB_SOLVED : SB_MEMOUT;
    }
    for (; parent != NULL; parent = parent->hh.next) {
        run->lower_bound = parent->depth + 1;
        if (run_claim(run, 1) == 0) {
            return SB_TIMEOUT;
        }
        sb_move moves[MOST_SUCCESSORS];
        size_t count = rules->candidate_moves(instance, parent->board, moves);
        for (size_t i = 0; i < count; i++) {
            uint8_t board[SB_MAX_CELLS];
            memcpy(board, parent->board, instance->cell_count);
            if (!rules->play(instance, board, moves[i])) {
                continue;
            }
            run->generated++;
            board_entry *child = board_map_entry(map, board);
            if (child == NULL) {
                return SB_MEMOUT;
            }
            if (board_map_improve(child, parent, moves[i]) && rules->is_goal(instance, board)) {
                return board_map_solution(map, child) ? SB_SOLVED : SB_MEMOUT;
            }
        }
    }
    return SB_UNSOLVABLE;
}

static sb_status solve(sb_run *run, const sb_problem *problem, const sb_context *context) {
    (void)problem, (void)context;
    board_map map = {.run = run};
    sb_status status = search(&map);
    board_map_close(&map);
    return status;
}

const sb_solver_spec sb_string_map = {
    .name = "string-map",
    .summary = "BFS with the board's text as the key of a map",
    .traits = STANDARD | PLAIN,
    .search = solve,
};
