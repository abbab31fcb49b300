// Gap: four suits of R ranks in 4 rows of R + 1 cells.
#ifndef SB_DOMAINS_GAP_H
#define SB_DOMAINS_GAP_H

#include <searchbench/puzzle.h>

enum { GAP_SUITS = 4, GAP_MIN_RANKS = 2, GAP_MAX_RANKS = 13, GAP_SUIT_UNIT = 16 };
enum { GAP_MISPLACED, GAP_BLOCKERS };
enum { GAP_DEAD_ENDS = 1, GAP_PERSISTENT_SETS = 2, GAP_BLOCKS = 4 };

extern const sb_domain sb_gap;
// For each byte: 16 zeros, then how many clear bits lie below its first, second... set bit.
extern uint8_t sb_gap_zeros_below[256][2 * GAP_SUIT_UNIT];

// Suits and ranks count from 1.
static inline uint8_t gap_card(int suit, int rank) {
    return (uint8_t)(suit * GAP_SUIT_UNIT + rank);
}

static inline int gap_suit(uint8_t card) {
    return card / GAP_SUIT_UNIT;
}

static inline int gap_rank(uint8_t card) {
    return card % GAP_SUIT_UNIT;
}

// A card as files have it: 27, or 207 from 10 ranks up.
static inline int gap_suit_factor(int ranks) {
    return ranks < 10 ? 10 : 100;
}

static inline int gap_written(int ranks, uint8_t card) {
    return gap_suit(card) * gap_suit_factor(ranks) + gap_rank(card);
}

// The cell that the deal's card number `index` is laid on.
static inline size_t gap_dealt_cell(int ranks, size_t index) {
    return index + index / (size_t)ranks + 1;
}

bool sb_gap_parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error);
void sb_gap_write_corpus(FILE *out, const sb_instance *instances, size_t count);
void sb_gap_write_move(FILE *out, const sb_instance *instance, sb_move move);
void sb_gap_draw(FILE *out, const sb_instance *instance, const uint8_t *board);

void sb_gap_set_up(const sb_instance *instance, uint8_t *board);
bool sb_gap_play(const sb_instance *instance, uint8_t *board, sb_move move);
bool sb_gap_is_goal(const sb_instance *instance, const uint8_t *board);
size_t sb_gap_candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves);

#endif
