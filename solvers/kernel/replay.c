// Playing on a plain board, the same way for every puzzle.
#include <searchbench/puzzle.h>

#include <string.h>

void sb_start_board(const sb_instance *instance, uint8_t *board) {
    memcpy(board, instance->cells, instance->cell_count);
    if (instance->domain->set_up != NULL) {
        instance->domain->set_up(instance, board);
    }
}

bool sb_replays_to_goal(const sb_instance *instance, const sb_move *moves, int length) {
    uint8_t board[SB_MAX_CELLS];
    sb_start_board(instance, board);
    for (int i = 0; i < length; i++) {
        if (!instance->domain->play(instance, board, moves[i])) {
            return false;
        }
    }
    return length >= 0 && instance->domain->is_goal(instance, board);
}
