#include "digraph.h"

#include "base/compiler.h"
#include "kernel/guidance.h"

digraph the_digraph;

static bool play(const sb_instance *instance, uint8_t *board, sb_move move) {
    (void)instance;
    *board = the_digraph.targets[*board][move];
    return true;
}

static bool is_goal(const sb_instance *instance, const uint8_t *board) {
    (void)instance;
    return *board == DIGRAPH_GOAL;
}

static size_t candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves) {
    (void)instance, (void)board;
    for (size_t move = 0; move < DIGRAPH_MOVES; move++) {
        moves[move] = (sb_move)move;
    }
    return DIGRAPH_MOVES;
}

static int move_cost(const sb_instance *instance, const uint8_t *board, sb_move move) {
    (void)instance;
    return the_digraph.costs[*board][move] * the_digraph.scale;
}

static int best_heuristic(const sb_instance *instance) {
    (void)instance;
    return DIGRAPH_HALF;
}

static solver_stage auto_stage(const sb_instance *instance, int step) {
    (void)instance, (void)step;
    return (solver_stage){"astar", 0};
}

static const sb_heuristic_spec heuristics[] = {
    [DIGRAPH_HALF] = {"half", "half the distance", .traits = SB_TWO_WAY | SB_CONSISTENT},
    [DIGRAPH_ERRATIC] = {"erratic", "the distance or nothing", .traits = SB_TWO_WAY},
};

static const sb_guidance guidance = {.heuristics = heuristics,
                                     .heuristic_count = SB_COUNT_OF(heuristics),
                                     .best_heuristic = best_heuristic,
                                     .auto_stage = auto_stage};

const sb_domain digraph_domain = {.name = "digraph",
                                  .play = play,
                                  .is_goal = is_goal,
                                  .candidate_moves = candidate_moves,
                                  .guidance = &guidance,
                                  .move_cost = move_cost};

// Bellman and Ford's way, which shares nothing with the solvers.
static void measure_distances(digraph *g, size_t start) {
    for (size_t node = 0; node < DIGRAPH_NODES; node++) {
        g->to_goal[node] = node == DIGRAPH_GOAL ? 0 : SB_NO_WAY;
        g->from_start[node] = node == start ? 0 : SB_NO_WAY;
    }
    for (size_t round = 0; round < DIGRAPH_NODES; round++) {
        for (size_t from = 0; from < DIGRAPH_NODES; from++) {
            for (size_t move = 0; move < DIGRAPH_MOVES; move++) {
                size_t to = g->targets[from][move];
                int cost = g->costs[from][move];
                g->to_goal[from] = min_int(g->to_goal[from], g->to_goal[to] + cost);
                g->from_start[to] = min_int(g->from_start[to], g->from_start[from] + cost);
            }
        }
    }
}

// Targets lie near their node, so that solutions are long, and some graphs have none.
sb_instance digraph_draw(sb_random *random, int least_cost, int most_cost, uint8_t *start) {
    enum { REACH = 15 };
    the_digraph.least_cost = least_cost;
    the_digraph.scale = 1;
    for (size_t node = 0; node < DIGRAPH_NODES; node++) {
        for (size_t move = 0; move < DIGRAPH_MOVES; move++) {
            size_t step = DIGRAPH_NODES - REACH + sb_random_below(random, 2 * REACH + 1);
            the_digraph.targets[node][move] = (uint8_t)((node + step) % DIGRAPH_NODES);
            the_digraph.costs[node][move] =
                least_cost +
                (int)sb_random_below(random, (uint64_t)most_cost + 1 - (uint64_t)least_cost);
        }
    }
    *start = (uint8_t)sb_random_below(random, DIGRAPH_NODES);
    measure_distances(&the_digraph, *start);
    return (sb_instance){&digraph_domain, 1, 0, 1, start};
}
