// Link Slider as the library sees it: its generator, its options and its entry in the table.
#include "domains/slider/slider.h"

#include "base/compiler.h"
#include "base/random.h"
#include "domains/slider/reach.h"
#include "domains/slider/tracked.h"
#include "kernel/guidance.h"

#include <string.h>

static size_t cell_count(int side) {
    return (size_t)side * (size_t)side;
}

static int max_pieces(int side) {
    return side * side - 1;
}

// A player who starts on the centre has nothing to solve.
static void leave_centre(sb_random *random, int side, uint8_t *cells) {
    size_t centre = (size_t)slider_centre(side);
    size_t count = cell_count(side);
    if (cells[centre] == CELL_PLAYER && count > 1) {
        swap_cells(cells, centre, (centre + 1 + sb_random_below(random, count - 1)) % count);
    }
}

static void generate(sb_random *random, sb_shape shape, uint8_t *cells) {
    int side = shape.size;
    int sliders = shape.pieces;
    if (sliders < 0) {
        // A tenth to a quarter of the cells: sparser boards are often unsolvable or very hard.
        int fewest = (side * side + 9) / 10;
        int spread = max_int(side * side / 4 - fewest, 0);
        sliders = fewest + (int)sb_random_below(random, (uint64_t)spread + 1);
        sliders = min_int(sliders, max_pieces(side));
    }
    memset(cells, CELL_FLOOR, cell_count(side));
    memset(cells + 1, CELL_SLIDER, (size_t)sliders);
    cells[0] = CELL_PLAYER;
    sb_shuffle(random, cells, cell_count(side));
    leave_centre(random, side, cells);
}

// Moves the player or one slider to a random cell.
static void mutate(sb_random *random, sb_instance *board) {
    size_t skip = sb_random_below(random, sb_slider_count(board) + 1);
    size_t piece = 0;
    while (board->cells[piece] == CELL_FLOOR || skip-- > 0) {
        piece++;
    }
    swap_cells(board->cells, piece, sb_random_below(random, board->cell_count));
    leave_centre(random, board->size, board->cells);
}

// Past this side the table for two sliders takes longer to build than it saves on most boards.
enum { TWO_TRACKED_PAYS_UP_TO = 15, REACH_PAYS_FROM = 9, FEW_SLIDERS = 8 };

static int best_heuristic(const sb_instance *board) {
    return board->size <= TWO_TRACKED_PAYS_UP_TO ? SLIDER_TWO_TRACKED : SLIDER_ONE_TRACKED;
}

static const sb_table_recipe *table_for(const sb_instance *board, int heuristic) {
    if (heuristic == SLIDER_REACH && reach_serves(board->size, sb_slider_count(board))) {
        return NULL;
    }
    switch (slider_tracked_count(board->size, heuristic)) {
    case 1:
        return &sb_slider_one_tracked;
    case 2:
        return &sb_slider_two_tracked;
    default:
        return NULL;
    }
}

static const char *caveat(const sb_instance *board, int heuristic) {
    if (heuristic == SLIDER_REACH && sb_slider_count(board) > REACH_MOST_SLIDERS) {
        return "past 12 sliders reach is too slow, so one-slider runs in its place";
    }
    return heuristic == SLIDER_TWO_TRACKED && board->size > TWO_TRACKED_MAX_SIDE
               ? "past side 21 the table of two-sliders is too large, so one-slider runs in its "
                 "place"
               : NULL;
}

// On a small board, or with many sliders, the table for two sliders does better than `reach`.
static int best_in_batches(const sb_instance *board) {
    size_t most = board->size <= TWO_TRACKED_PAYS_UP_TO ? FEW_SLIDERS : REACH_MOST_SLIDERS;
    return board->size >= REACH_PAYS_FROM && sb_slider_count(board) <= most ? SLIDER_REACH
                                                                            : best_heuristic(board);
}

// Most boards fall to plain BFS at once. Each step gets about as long as the next one's table
// takes.
static solver_stage auto_stage(const sb_instance *board, int step) {
    uint64_t cells = board->cell_count;
    size_t sliders = sb_slider_count(board);
    int best = best_in_batches(board);
    if (step == 0) {
        return (solver_stage){"packed-bfs", 1000 + (best == SLIDER_REACH ? 0 : cells * cells / 8)};
    }
    if (step == 1 && best == SLIDER_TWO_TRACKED && sliders > FEW_SLIDERS) {
        return (solver_stage){"astar:one-slider+slides", 1000 + cells * cells * cells / 160};
    }
    return (solver_stage){sliders <= FEW_SLIDERS ? "placings" : "astar", 0};
}

static const sb_heuristic_spec heuristics[] = {
    [SLIDER_LINE] = {"line", "one move for each of the centre's row and column not yet reached",
                     .traits = SB_CONSISTENT},
    [SLIDER_ONE_TRACKED] = {"one-slider", "table over the player and the last slider used",
                            .traits = SB_CONSISTENT},
    [SLIDER_TWO_TRACKED] = {"two-sliders", "table over the player and the last two sliders used",
                            .traits = SB_CONSISTENT},
    [SLIDER_REACH] = {"reach", "how soon each side of each slider can be reached; needs no table",
                      .traits = IN_BATCHES},
};

static const named_option prunings[] = {
    {"slides", "play the slides that lead up to a swap as one step with it"},
};

// Any board with the player on the centre is a goal.
static void describe(const sb_instance *instance, sb_board *board) {
    board->columns = board->rows = instance->size;
}

static const sb_guidance guidance = {
    .heuristics = heuristics,
    .heuristic_count = SB_COUNT_OF(heuristics),
    .best_heuristic = best_heuristic,
    .best_in_batches = best_in_batches,
    .prunings = prunings,
    .pruning_count = SB_COUNT_OF(prunings),
    .table_for = table_for,
    .auto_stage = auto_stage,
    .caveat = caveat,
    .serves_abi_1 = true,
    .describe = describe,
};

static const sb_shape ladder[] = {{5, 3},  {7, 3},  {9, 4},  {11, 4}, {13, 4}, {15, 4}, {17, 5},
                                  {19, 5}, {21, 5}, {25, 5}, {29, 6}, {35, 6}, {45, 6}, {63, 7}};

const sb_domain sb_slider = {
    .name = "slider",
    .summary = "Link Slider: stop the player on the centre",
    .size_unit = "side",
    .min_size = 1,
    .max_size = SLIDER_MAX_SIDE,
    .answers_have_moves = true,
    .parse = sb_slider_parse,
    .write_corpus = sb_slider_write_corpus,
    .write_answer = sb_slider_write_answer,
    .parse_answer = sb_slider_parse_answer,
    .write_move = sb_slider_write_move,
    .draw = sb_slider_draw,
    .cell_count = cell_count,
    .play = sb_slider_play,
    .is_goal = sb_slider_is_goal,
    .candidate_moves = sb_slider_candidate_moves,
    .max_pieces = max_pieces,
    .generate = generate,
    .mutate = mutate,
    .ladder = ladder,
    .ladder_length = SB_COUNT_OF(ladder),
    .guidance = &guidance,
};
