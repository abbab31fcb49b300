// Playing on a plain board, the same way for every puzzle.
#include <searchbench/own_puzzle.h>
#include <searchbench/search.h>

#include <string.h>

void sb_start_board(const sb_instance *instance, uint8_t *board) {
    memcpy(board, instance->cells, instance->cell_count);
    if (instance->domain->set_up != NULL) {
        instance->domain->set_up(instance, board);
    }
}

void sb_move_write(FILE *out, const sb_instance *instance, const uint8_t *board, sb_move move) {
    if (instance->domain->describe_move != NULL) {
        instance->domain->describe_move(out, instance, board, move);
    } else {
        instance->domain->write_move(out, instance, move);
    }
}

bool sb_domain_has_costs(const sb_domain *domain) {
    return domain->move_cost != NULL;
}

int64_t sb_solution_cost(const sb_instance *instance, const sb_move *moves, int length) {
    const sb_domain *rules = instance->domain;
    uint8_t board[SB_MAX_CELLS];
    uint8_t before[SB_MAX_CELLS];
    sb_start_board(instance, board);
    int64_t cost = 0;
    for (int i = 0; i < length; i++) {
        if (rules->move_cost != NULL) {
            memcpy(before, board, instance->cell_count);
        }
        if (!rules->play(instance, board, moves[i])) {
            return SB_UNKNOWN;
        }
        cost += rules->move_cost != NULL ? rules->move_cost(instance, before, moves[i]) : 1;
    }
    return length >= 0 && rules->is_goal(instance, board) ? cost : SB_UNKNOWN;
}

bool sb_replays_to_goal(const sb_instance *instance, const sb_move *moves, int length) {
    return sb_solution_cost(instance, moves, length) != SB_UNKNOWN;
}
