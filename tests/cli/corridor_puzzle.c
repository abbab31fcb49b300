// A puzzle plugin with a data file: walk to the left end of a corridor in which '#' is a wall.
#include <searchbench/own_puzzle.h>

#include <string.h>

static const void *read_corridor(const char *text, size_t length, sb_error *error) {
    static char corridor[UINT8_MAX + 1];
    (void)error;
    return memcpy(corridor, text, length < sizeof corridor ? length : sizeof corridor);
}

static size_t list_moves(const sb_instance *instance, const uint8_t *board, uint32_t *moves) {
    const char *corridor = sb_instance_data(instance);
    *moves = 0;
    return *board > 0 && corridor[*board - 1] != '#';
}

static void play(const sb_instance *instance, uint8_t *board, uint32_t move) {
    (void)instance, (void)move;
    --*board;
}

static bool is_goal(const sb_instance *instance, const uint8_t *board) {
    (void)instance;
    return *board == 0;
}

const sb_puzzle searchbench_puzzle = {SB_PUZZLE,    .name = "corridor", .moves = list_moves,
                                      .play = play, .is_goal = is_goal, .read_data = read_corridor};
