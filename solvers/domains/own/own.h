// A user's sb_puzzle as an sb_domain, whose moves are places in the list of a board's legal moves.
#ifndef SB_DOMAINS_OWN_OWN_H
#define SB_DOMAINS_OWN_OWN_H

#include "kernel/dispatch.h"

#include <searchbench/own_puzzle.h>

typedef struct own_puzzle {
    sb_puzzle rules; // With every default filled in.
    const sb_kernel *kernel;
    sb_domain domain; // Its `definition` points back here.
    sb_guidance guidance;
    sb_heuristic_spec heuristic;
    sb_shape ladder[SB_PUZZLE_MAX_CELLS];
} own_puzzle;

static inline const own_puzzle *own_of(const sb_domain *domain) {
    return domain->definition;
}

// Fills in the rest of a puzzle that has its rules and kernel.
void sb_own_complete(own_puzzle *own);

// Serves any such puzzle by its rules.
extern const sb_kernel sb_kernel_own_portable;

// Twice the limit, so that a list that is too long is caught before it does harm.
enum { OWN_MOVE_ROOM = 2 * SB_PUZZLE_MAX_MOVES };

// The user's moves() and cost(). They end the process if she has broken a limit.
size_t sb_own_moves(const sb_instance *instance, const uint8_t *board,
                    uint32_t moves[OWN_MOVE_ROOM]);
int sb_own_cost(const sb_instance *instance, const uint8_t *board, uint32_t move);

// The members of the sb_domain.
size_t sb_own_places(const sb_instance *instance, const uint8_t *board, sb_move *places);
bool sb_own_play(const sb_instance *instance, uint8_t *board, sb_move place);
int sb_own_place_cost(const sb_instance *instance, const uint8_t *board, sb_move place);
void sb_own_describe(FILE *out, const sb_instance *instance, const uint8_t *board, sb_move place);
bool sb_own_load(const sb_domain *domain, const char *text, size_t length, const char *path,
                 sb_corpus *corpus, sb_decimal **answers, sb_error *error);
const sb_domain *sb_own_vary(const sb_domain *domain, const char *key, const char *value,
                             sb_error *error);
void sb_own_write_corpus(FILE *out, const sb_instance *instances, size_t count);
void sb_own_draw(FILE *out, const sb_instance *instance, const uint8_t *board);

#endif
