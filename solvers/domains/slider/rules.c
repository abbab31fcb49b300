// Link Slider's rules on a plain board.
#include "domains/slider/slider.h"

#include "base/random.h"

#include <string.h>

bool sb_slider_play(const sb_instance *instance, uint8_t *board, sb_move move) {
    if (move >= DIRECTIONS) {
        return false;
    }
    int side = instance->size;
    int player = (int)((uint8_t *)memchr(board, CELL_PLAYER, instance->cell_count) - board);
    int across = (move == MOVE_RIGHT) - (move == MOVE_LEFT);
    int down = (move == MOVE_DOWN) - (move == MOVE_UP);
    int stop = player;
    for (int x = player % side + across, y = player / side + down;
         x >= 0 && x < side && y >= 0 && y < side; x += across, y += down) {
        bool slider = board[y * side + x] == CELL_SLIDER;
        if (!slider || stop == player) {
            stop = y * side + x;
        }
        if (slider) {
            break;
        }
    }
    swap_cells(board, (size_t)player, (size_t)stop);
    return stop != player;
}

bool sb_slider_is_goal(const sb_instance *instance, const uint8_t *board) {
    return board[slider_centre(instance->size)] == CELL_PLAYER;
}

size_t sb_slider_candidate_moves(const sb_instance *instance, const uint8_t *board,
                                 sb_move *moves) {
    (void)instance;
    (void)board;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        moves[direction] = (sb_move)direction;
    }
    return DIRECTIONS;
}

size_t sb_slider_count(const sb_instance *instance) {
    size_t sliders = 0;
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        sliders += instance->cells[cell] == CELL_SLIDER;
    }
    return sliders;
}
