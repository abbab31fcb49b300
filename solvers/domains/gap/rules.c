// Gap's rules on a plain board.
#include "domains/gap/gap.h"

#include "base/random.h"

#include <string.h>

void sb_gap_set_up(const sb_instance *instance, uint8_t *board) {
    size_t width = (size_t)instance->size + 1;
    for (size_t cell = 0; cell < instance->cell_count; cell++) {
        if (gap_rank(board[cell]) == 1) {
            swap_cells(board, cell, (size_t)(gap_suit(board[cell]) - 1) * width);
        }
    }
}

bool sb_gap_play(const sb_instance *instance, uint8_t *board, sb_move move) {
    if (gap_rank(move) < 2) {
        return false;
    }
    const uint8_t *card = memchr(board, move, instance->cell_count);
    const uint8_t *before = memchr(board, move - 1, instance->cell_count);
    if (card == NULL || before == NULL) {
        return false;
    }
    // Past a row's end comes the next row's ace, which is never a gap.
    size_t target = (size_t)(before - board) + 1;
    if (target == instance->cell_count || board[target] != 0) {
        return false;
    }
    swap_cells(board, target, (size_t)(card - board));
    return true;
}

bool sb_gap_is_goal(const sb_instance *instance, const uint8_t *board) {
    for (int suit = 1; suit <= GAP_SUITS; suit++, board += instance->size + 1) {
        for (int rank = 1; rank <= instance->size; rank++) {
            if (board[rank - 1] != gap_card(suit, rank)) {
                return false;
            }
        }
    }
    return true;
}

size_t sb_gap_candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves) {
    size_t count = 0;
    for (size_t cell = 1; cell < instance->cell_count; cell++) {
        uint8_t left = board[cell - 1];
        if (board[cell] == 0 && left != 0 && gap_rank(left) < instance->size) {
            moves[count++] = (sb_move)(left + 1);
        }
    }
    return count;
}
