// Sliding tiles as the library sees them: generator, options and entry in the table of puzzles.
#include "domains/tiles/tiles.h"

#include "base/compiler.h"
#include "base/random.h"
#include "base/text.h"
#include "domains/tiles/tables.h"
#include "kernel/guidance.h"

enum { LONGEST_WALK = 10000 };

static size_t cell_count(int side) {
    return (size_t)side * (size_t)side;
}

static int max_pieces(int side) {
    (void)side;
    return LONGEST_WALK;
}

// Never undoes the move before.
static void walk(sb_random *random, sb_instance *board, int moves) {
    for (int last = -1; moves > 0;) {
        int move = (int)sb_random_below(random, BLANK_MOVES);
        if (move != BLANK_DOWN - last && sb_tiles_play(board, board->cells, (sb_move)move)) {
            last = move;
            moves--;
        }
    }
}

// Uniform over the solvable boards, unless a walk is asked for.
static void generate(sb_random *random, sb_shape shape, uint8_t *cells) {
    sb_instance board = {&sb_tiles, shape.size, 0, cell_count(shape.size), cells};
    for (size_t cell = 0; cell < board.cell_count; cell++) {
        cells[cell] = (uint8_t)cell;
    }
    if (shape.pieces >= 0) {
        walk(random, &board, shape.pieces);
        return;
    }
    do {
        sb_shuffle(random, cells, board.cell_count);
    } while (!sb_tiles_is_solvable(shape.size, cells));
}

static void mutate(sb_random *random, sb_instance *board) {
    walk(random, board, 3);
}

static int best_heuristic(const sb_instance *board) {
    (void)board;
    return TILES_PATTERNS;
}

static const sb_table_recipe *table_for(const sb_instance *board, int heuristic) {
    if (heuristic == TILES_PATTERNS) {
        return board->size == TILES_MAX_SIDE ? &sb_tiles_cached_patterns : &sb_tiles_patterns;
    }
    return heuristic == TILES_LINEAR_CONFLICT ? &sb_tiles_lines : NULL;
}

// An easy board is solved before the pattern databases could be loaded.
static solver_stage auto_stage(const sb_instance *board, int step) {
    (void)board;
    return step == 0 ? (solver_stage){"idastar:manhattan", 20000} : (solver_stage){"idastar", 0};
}

// Blind search may list an 8-puzzle's 181,440 states, but never a 15-puzzle's 10^13.
static bool is_hopeless(const sb_instance *board) {
    return board->size == TILES_MAX_SIDE && !sb_tiles_is_solvable(board->size, board->cells);
}

static const sb_heuristic_spec heuristics[] = {
    [TILES_MANHATTAN] = {"manhattan", "each tile's distance from its cell",
                         .traits = SB_CONSISTENT | SB_TWO_WAY},
    [TILES_LINEAR_CONFLICT] = {"linear-conflict",
                               "manhattan, plus two for each tile that must leave its line",
                               .traits = SB_CONSISTENT},
    [TILES_PATTERNS] = {"pdb", "additive pattern databases, 6-6-3 with the mirror image",
                        .traits = 0},
};

static const sb_guidance guidance = {
    .heuristics = heuristics,
    .heuristic_count = SB_COUNT_OF(heuristics),
    .best_heuristic = best_heuristic,
    .table_for = table_for,
    .auto_stage = auto_stage,
    .serves_abi_1 = true,
    .is_hopeless = is_hopeless,
};

static const sb_shape ladder[] = {{4, 10}, {4, 13}, {4, 16}, {4, 19}, {4, 22},  {4, 25},
                                  {4, 30}, {4, 40}, {4, 60}, {4, 90}, {4, 150}, {4, -1}};

const sb_domain sb_tiles = {
    .name = "tiles",
    .summary = "sliding tiles: the 8-puzzle and the 15-puzzle",
    .size_unit = "side",
    .min_size = TILES_MIN_SIDE,
    .max_size = TILES_MAX_SIDE,
    .parse = sb_tiles_parse,
    .write_corpus = sb_tiles_write_corpus,
    .write_answer = sb_write_length,
    .parse_answer = sb_parse_length,
    .write_move = sb_tiles_write_move,
    .draw = sb_tiles_draw,
    .cell_count = cell_count,
    .play = sb_tiles_play,
    .is_goal = sb_tiles_is_goal,
    .candidate_moves = sb_tiles_candidate_moves,
    .max_pieces = max_pieces,
    .generate = generate,
    .mutate = mutate,
    .ladder = ladder,
    .ladder_length = SB_COUNT_OF(ladder),
    .guidance = &guidance,
};
