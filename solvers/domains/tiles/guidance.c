// The sliding-tile heuristics by name, and the steps of `auto`.
#include "base/shared_table.h"
#include "domains/tiles/general/patterns.h"
#include "domains/tiles/views.h"

// Blind search may list the 1.8 million states of a 5x2 board, but hardly a 4x3's 240 million.
enum { MOST_CELLS_LISTED = 10, LARGE_BUILD_BYTES = 1500 << 20 };

static int best_heuristic(const sb_instance *board) {
    (void)board;
    return TILES_PATTERNS;
}

static const sb_table_recipe *table_for(const sb_instance *board, int heuristic) {
    if (!tiles_are_tuned(board)) {
        return heuristic == TILES_PATTERNS ? &sb_tiles_general_patterns : NULL;
    }
    if (heuristic == TILES_PATTERNS) {
        return &sb_tiles_patterns;
    }
    return heuristic == TILES_LINEAR_CONFLICT ? &sb_tiles_lines : NULL;
}

// An easy board is solved before the pattern databases could be loaded. Where they take seconds to
// build, small ones get a turn first.
static solver_stage auto_stage(const sb_instance *board, int step) {
    static const solver_stage two_steps[] = {{"idastar:manhattan", 20000}, {"idastar", 0}};
    static const solver_stage three_steps[] = {
        {"idastar:manhattan", 200000}, {"idastar:pdb+group=4", 1000000}, {"idastar", 0}};
    // With fractions, each round of IDA* would add only a few states.
    static const solver_stage fine_steps[] = {
        {"astar:linear-conflict", 100000}, {"astar", INT64_MAX}, {"idastar", 0}};
    tiles_rules rules = tiles_rules_of(board);
    if (tiles_cost_is_fine(rules.cost)) {
        return fine_steps[step];
    }
    bool builds_quickly = board->cell_count <= 12 ||
                          (rules.columns == 4 && rules.rows == 4 && rules.cost != COST_HEAVY);
    return builds_quickly ? two_steps[step] : three_steps[step];
}

// The 15-puzzle's usual databases get about as long as it takes to build or fetch the large ones.
// If memory runs out there, they get another turn.
static solver_stage eager_stage(const sb_instance *board, int step, uint64_t bytes) {
    static const uint64_t shares[] = {
        [TABLE_UNBUILT] = 350000000, [TABLE_CACHED] = 1000000, [TABLE_HELD] = 0};
    tiles_rules rules = tiles_rules_of(board);
    if (step == 0 || rules.columns != 4 || rules.rows != 4 || rules.cost == COST_HEAVY ||
        !tiles_are_tuned(board) || (bytes != 0 && bytes < LARGE_BUILD_BYTES)) {
        return auto_stage(board, step);
    }
    if (step == 1) {
        table_order large = {&sb_tiles_patterns, board, (double[]){MAX_GROUP_TILES},
                             .parameter_count = 1};
        return (solver_stage){"idastar", AS_RENT + shares[sb_table_whereabouts(&large)]};
    }
    return step == 2 ? (solver_stage){"idastar:pdb+group=8", INT64_MAX}
                     : (solver_stage){"idastar", 0};
}

static const char *deepening(const sb_domain *domain, int heuristic) {
    const tiles_choices *choices = tiles_choices_of(domain);
    return (heuristic == TILES_PATTERNS || heuristic == HEURISTIC_BEST) &&
                   tiles_rules_are_tuned(choices) && !choices->is_large
               ? DEEPENING_BY_PROBES
               : DEEPENING_IN_A_TREE;
}

static bool is_unsolvable(const sb_instance *board) {
    return !sb_tiles_is_solvable(tiles_rules_of(board), board->cells);
}

static bool is_hopeless(const sb_instance *board) {
    return board->cell_count > MOST_CELLS_LISTED && is_unsolvable(board);
}

static void describe(const sb_instance *instance, sb_board *board) {
    tiles_rules rules = tiles_rules_of(instance);
    board->columns = rules.columns;
    board->rows = rules.rows;
    board->has_goal = true;
    sb_tiles_write_goal(rules, board->goal);
    for (size_t tile = 0; tile < instance->cell_count; tile++) {
        board->piece_costs[tile] = sb_tiles_weight(rules.cost, (int)tile);
    }
}

static const sb_parameter pattern_parameters[] = {
    {.key = "group",
     .summary = "most tiles in a database; 0 chooses by the board",
     .type = SB_INTEGER,
     .most = MAX_GROUP_TILES},
    {0},
};

static const sb_heuristic_spec heuristics[] = {
    [TILES_MANHATTAN] = {.name = "manhattan",
                         .summary = "each tile's distance from its cell",
                         .traits = SB_COSTS | SB_CONSISTENT | SB_TWO_WAY},
    [TILES_LINEAR_CONFLICT] = {.name = "linear-conflict",
                               .summary = "manhattan, plus two moves of each tile that must leave "
                                          "its line",
                               .traits = SB_COSTS | SB_CONSISTENT},
    [TILES_PATTERNS] = {.name = "pdb",
                        .summary = "additive pattern databases, the better of two partitions",
                        .traits = SB_COSTS,
                        .parameters = pattern_parameters},
};

const sb_guidance sb_tiles_guidance = {
    .heuristics = heuristics,
    .heuristic_count = SB_COUNT_OF(heuristics),
    .best_heuristic = best_heuristic,
    .table_for = table_for,
    .auto_stage = auto_stage,
    .eager_stage = eager_stage,
    .is_hopeless = is_hopeless,
    .rank = sb_tiles_rank,
    .serves_abi_1 = true,
    .deepening = deepening,
    .is_unsolvable = is_unsolvable,
    .histories = &sb_tiles_histories,
    .describe = describe,
};
