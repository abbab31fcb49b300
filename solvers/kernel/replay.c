// Playing on a plain board, the same way for every puzzle.
#include <searchbench/own_puzzle.h>
#include <searchbench/search.h>

#include "base/run.h"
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
    return domain->move_cost != NULL || domain->fine_cost != NULL;
}

sb_cost sb_cost_unit(const sb_domain *domain) {
    return domain->cost_unit > 0 ? domain->cost_unit : 1;
}

sb_cost sb_move_cost(const sb_instance *instance, const uint8_t *board, sb_move move) {
    const sb_domain *rules = instance->domain;
    return rules->fine_cost != NULL   ? rules->fine_cost(instance, board, move)
           : rules->move_cost != NULL ? rules->move_cost(instance, board, move)
                                      : 1;
}

int64_t sb_solution_cost(const sb_instance *instance, const sb_move *moves, int length) {
    const sb_domain *rules = instance->domain;
    uint8_t board[SB_MAX_CELLS];
    uint8_t before[SB_MAX_CELLS];
    sb_start_board(instance, board);
    int64_t cost = 0;
    for (int i = 0; i < length; i++) {
        if (sb_domain_has_costs(rules)) {
            memcpy(before, board, instance->cell_count);
        }
        if (!rules->play(instance, board, moves[i])) {
            return SB_UNKNOWN;
        }
        cost += sb_move_cost(instance, before, moves[i]);
    }
    return length >= 0 && rules->is_goal(instance, board) ? cost : SB_UNKNOWN;
}

bool sb_replays_to_goal(const sb_instance *instance, const sb_move *moves, int length) {
    return sb_solution_cost(instance, moves, length) != SB_UNKNOWN;
}

sb_cost sb_announce_solution(sb_run *run) {
    double wall = sb_clock_seconds(CLOCK_MONOTONIC);
    double cpu = sb_clock_seconds(run->cpu_clock);
    bool has_moves = run->answer.moves != NULL;
    sb_cost cost = has_moves
                       ? sb_solution_cost(run->instance, run->answer.moves, run->answer.length)
                       : SB_UNKNOWN;
    if (has_moves && run->listen != NULL) {
        run->listen(&(sb_milestone){run->answer, wall - run->wall_start, (int64_t)run->expanded,
                                    run->lower_bound},
                    run->listener);
    }
    run->cpu_start += sb_clock_seconds(run->cpu_clock) - cpu;
    double pause = sb_clock_seconds(CLOCK_MONOTONIC) - wall;
    run->wall_start += pause;
    run->deadline += pause;
    return cost;
}
