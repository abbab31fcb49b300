// The user's rules, with each move named by its place.
#include "domains/own/own.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// No answer could be trusted after this, and no status says so.
static _Noreturn void break_off(const sb_instance *instance, const char *what, long long value,
                                long long most) {
    fprintf(stderr, "searchbench: the puzzle %s: %s returned %lld, but may return 0 to %lld\n",
            instance->domain->name, what, value, most);
    _Exit(EXIT_FAILURE);
}

size_t sb_own_moves(const sb_instance *instance, const uint8_t *board,
                    uint32_t moves[OWN_MOVE_ROOM]) {
    const sb_puzzle *rules = &own_of(instance->domain)->rules;
    size_t count = rules->moves(instance, board, moves);
    if (count > rules->max_moves) {
        break_off(instance, "moves()", (long long)count, (long long)rules->max_moves);
    }
    return count;
}

int sb_own_cost(const sb_instance *instance, const uint8_t *board, uint32_t move) {
    const sb_puzzle *rules = &own_of(instance->domain)->rules;
    int cost = rules->cost != NULL ? rules->cost(instance, board, move) : 1;
    if (cost < 0 || cost > SB_PUZZLE_MAX_COST) {
        break_off(instance, "cost()", cost, SB_PUZZLE_MAX_COST);
    }
    return cost;
}

typedef struct move_list {
    const sb_domain *domain;
    size_t cell_count;
    uint8_t start[SB_PUZZLE_MAX_CELLS]; // The rules may read it.
    uint8_t board[SB_PUZZLE_MAX_CELLS];
    size_t count;
    uint32_t moves[OWN_MOVE_ROOM];
} move_list;

// The baselines play every move of a board in turn, and must not pay for a list each time.
static const move_list *legal_moves(const sb_instance *instance, const uint8_t *board) {
    static _Thread_local move_list latest;
    size_t cells = instance->cell_count;
    if (latest.domain != instance->domain || latest.cell_count != cells ||
        memcmp(latest.board, board, cells) != 0 ||
        memcmp(latest.start, instance->cells, cells) != 0) {
        latest.domain = instance->domain;
        latest.cell_count = cells;
        memcpy(latest.start, instance->cells, cells);
        memcpy(latest.board, board, cells);
        latest.count = sb_own_moves(instance, board, latest.moves);
    }
    return &latest;
}

size_t sb_own_places(const sb_instance *instance, const uint8_t *board, sb_move *places) {
    size_t count = legal_moves(instance, board)->count;
    for (size_t i = 0; i < count; i++) {
        places[i] = (sb_move)i;
    }
    return count;
}

bool sb_own_play(const sb_instance *instance, uint8_t *board, sb_move place) {
    const move_list *legal = legal_moves(instance, board);
    if (place < legal->count) {
        own_of(instance->domain)->rules.play(instance, board, legal->moves[place]);
    }
    return place < legal->count;
}

int sb_own_place_cost(const sb_instance *instance, const uint8_t *board, sb_move place) {
    return sb_own_cost(instance, board, legal_moves(instance, board)->moves[place]);
}

void sb_own_describe(FILE *out, const sb_instance *instance, const uint8_t *board, sb_move place) {
    const sb_puzzle *rules = &own_of(instance->domain)->rules;
    uint32_t move = legal_moves(instance, board)->moves[place];
    if (rules->write_move != NULL) {
        rules->write_move(out, instance, board, move);
    } else {
        fprintf(out, "%" PRIu32, move);
    }
}
