// Gap as the library sees it: its generator, its options and its entry in the table of puzzles.
#include "domains/gap/gap.h"

#include "base/compiler.h"
#include "base/random.h"
#include "base/text.h"
#include "kernel/guidance.h"

#include <string.h>

static size_t cell_count(int ranks) {
    return GAP_SUITS * ((size_t)ranks + 1);
}

static int max_pieces(int ranks) {
    return GAP_SUITS * ranks;
}

static void generate(sb_random *random, sb_shape shape, uint8_t *cells) {
    uint8_t deck[GAP_SUITS * GAP_MAX_RANKS];
    int ranks = shape.size;
    for (int index = 0; index < GAP_SUITS * ranks; index++) {
        deck[index] = gap_card(index / ranks + 1, index % ranks + 1);
    }
    sb_shuffle(random, deck, GAP_SUITS * (size_t)ranks);
    // High cards end a gap's run of moves, so at the ends of rows they make searches larger.
    for (int piece = 0; piece < shape.pieces; piece++) {
        int suit = piece % GAP_SUITS + 1;
        int rank = ranks - piece / GAP_SUITS;
        const uint8_t *card = memchr(deck, gap_card(suit, rank), GAP_SUITS * (size_t)ranks);
        swap_cells(deck, (size_t)(card - deck), (size_t)((suit - 1) * ranks + rank - 1));
    }
    for (int index = 0; index < GAP_SUITS * ranks; index++) {
        cells[gap_dealt_cell(ranks, (size_t)index)] = deck[index];
    }
}

static void mutate(sb_random *random, sb_instance *deal) {
    size_t cards = GAP_SUITS * (size_t)deal->size;
    size_t first = sb_random_below(random, cards);
    size_t second = (first + 1 + sb_random_below(random, cards - 1)) % cards;
    swap_cells(deal->cells, gap_dealt_cell(deal->size, first), gap_dealt_cell(deal->size, second));
}

static int best_heuristic(const sb_instance *deal) {
    (void)deal;
    return GAP_BLOCKERS;
}

static solver_stage auto_stage(const sb_instance *deal, int step) {
    (void)deal;
    (void)step;
    return (solver_stage){"astar", 0};
}

static const sb_heuristic_spec heuristics[] = {
    [GAP_MISPLACED] = {"misplaced", "cards off their final cell",
                       .traits = SB_CONSISTENT | SB_TWO_WAY},
    [GAP_BLOCKERS] = {"blockers", "misplaced, plus cards that must first step aside for their suit",
                      .traits = SB_CONSISTENT},
};

static const named_option prunings[] = {
    {"dead-ends", "drop states with a misplaced card that can never move"},
    {"persistent", "partial-order reduction: try only a set of moves that no other can disturb"},
    {"blocks", "persistent, and play a gap's undisturbed run of moves as one step"},
};

static void describe(const sb_instance *deal, sb_board *board) {
    board->columns = deal->size + 1;
    board->rows = GAP_SUITS;
    board->has_goal = true;
    for (int cell = 0; cell < (int)deal->cell_count; cell++) {
        int rank = cell % board->columns + 1;
        board->goal[cell] = rank <= deal->size ? gap_card(cell / board->columns + 1, rank) : 0;
    }
}

static const sb_guidance guidance = {
    .heuristics = heuristics,
    .heuristic_count = SB_COUNT_OF(heuristics),
    .best_heuristic = best_heuristic,
    .prunings = prunings,
    .pruning_count = SB_COUNT_OF(prunings),
    .auto_stage = auto_stage,
    .serves_abi_1 = true,
    .describe = describe,
};

static const sb_shape ladder[] = {{5, -1},  {6, -1},  {7, -1},  {8, -1}, {9, -1}, {10, -1},
                                  {11, -1}, {12, -1}, {13, -1}, {13, 2}, {13, 4}, {13, 8}};

const sb_domain sb_gap = {
    .name = "gap",
    .summary = "the card game Gap, with four suits",
    .size_unit = "ranks",
    .min_size = GAP_MIN_RANKS,
    .max_size = GAP_MAX_RANKS,
    .parse = sb_gap_parse,
    .write_corpus = sb_gap_write_corpus,
    .write_answer = sb_write_length,
    .parse_answer = sb_parse_length,
    .write_move = sb_gap_write_move,
    .draw = sb_gap_draw,
    .cell_count = cell_count,
    .set_up = sb_gap_set_up,
    .play = sb_gap_play,
    .is_goal = sb_gap_is_goal,
    .candidate_moves = sb_gap_candidate_moves,
    .max_pieces = max_pieces,
    .generate = generate,
    .mutate = mutate,
    .ladder = ladder,
    .ladder_length = SB_COUNT_OF(ladder),
    .guidance = &guidance,
};
