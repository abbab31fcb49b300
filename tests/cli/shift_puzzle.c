// A puzzle plugin at the limits. A move pushes any byte in at the board's end, and the goal is to
// end on 255, 254. MORE adds members to the puzzle, and MOVES changes how many moves there are.
#include <searchbench/own_puzzle.h>

#include <string.h>

#ifndef MORE
#define MORE .summary = "a shift register"
#endif
#ifndef MOVES
#define MOVES 256
#endif

static size_t list_moves(const sb_instance *instance, const uint8_t *board, uint32_t *moves) {
    (void)instance;
    (void)board;
    for (uint32_t byte = 0; byte < MOVES; byte++) {
        moves[byte] = byte << 24;
    }
    return MOVES;
}

static void play(const sb_instance *instance, uint8_t *board, uint32_t move) {
    memmove(board, board + 1, instance->cell_count - 1);
    board[instance->cell_count - 1] = (uint8_t)(move >> 24);
}

static bool is_goal(const sb_instance *instance, const uint8_t *board) {
    return memcmp(board + instance->cell_count - 2, "\xFF\xFE", 2) == 0;
}

// Some moves cost nothing.
__attribute__((unused)) static int by_sevens(const sb_instance *instance, const uint8_t *board,
                                             uint32_t move) {
    (void)instance;
    (void)board;
    return (int)((move >> 24) % 7);
}

const sb_puzzle searchbench_puzzle = {SB_PUZZLE,    .name = "shift",    .moves = list_moves,
                                      .play = play, .is_goal = is_goal, .min_size = 2,
                                      MORE};
