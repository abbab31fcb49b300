// Sliding tiles of any shape up to 25 cells, with either goal, at unit or heavy cost.
#ifndef SB_DOMAINS_TILES_H
#define SB_DOMAINS_TILES_H

#include "base/compiler.h"
#include "kernel/guidance.h"

enum { TILES_MIN_SIDE = 2, TILES_MAX_SIDE = 5, TILES_MAX_CELLS = 25, TILES_RUNGS = 12 };
// Where the blank goes. A move's opposite is BLANK_DOWN minus it.
enum { BLANK_UP, BLANK_LEFT, BLANK_RIGHT, BLANK_DOWN, BLANK_MOVES };
enum { TILES_MANHATTAN, TILES_LINEAR_CONFLICT, TILES_PATTERNS };
enum { GOAL_UNNAMED, GOAL_BLANK_FIRST, GOAL_BLANK_LAST };
enum { COST_UNNAMED, COST_UNIT, COST_HEAVY };

// What a file's header lines, or options, have said. All are zero in sb_tiles itself.
typedef struct tiles_choices {
    int columns; // 0 for square boards, whose size is their side. Any other's size is its cells.
    int rows;
    int goal;
    int cost;
    int unusual_side; // Whether some square board is neither 3x3 nor 4x4.
} tiles_choices;

typedef struct tiles_variant {
    sb_domain domain;
    tiles_choices choices;
    sb_guidance guidance;
    sb_shape ladder[TILES_RUNGS];
    struct tiles_variant *next;
} tiles_variant;

typedef struct tiles_rules {
    int columns;
    int rows;
    bool blank_last;
    bool heavy;
} tiles_rules;

extern const sb_domain sb_tiles;
extern const sb_guidance sb_tiles_guidance;

SB_INLINE tiles_choices tiles_choices_of(const sb_domain *domain) {
    return domain->family != NULL ? ((const tiles_variant *)domain)->choices : (tiles_choices){0};
}

SB_INLINE tiles_rules tiles_rules_of(const sb_instance *board) {
    tiles_choices choices = tiles_choices_of(board->domain);
    return (tiles_rules){.columns = choices.columns != 0 ? choices.columns : board->size,
                         .rows = choices.rows != 0 ? choices.rows : board->size,
                         .blank_last = choices.goal == GOAL_BLANK_LAST,
                         .heavy = choices.cost == COST_HEAVY};
}

// choices.c. A key is "shape", "goal" or "cost". A value that contradicts an earlier one is
// refused.
bool sb_tiles_choose(tiles_choices *choices, const char *key, const char *value, sb_error *error);
void sb_tiles_write_choices(FILE *out, tiles_choices choices);

// variant.c. These give NULL if memory runs out, or a choice is refused.
const sb_domain *sb_tiles_vary(const sb_domain *domain, const char *key, const char *value,
                               sb_error *error);
// The domain of instances that were read or generated under these choices.
const sb_domain *sb_tiles_settle(tiles_choices choices, sb_error *error);
SB_INLINE bool tiles_side_is_unusual(int side) {
    return side != 3 && side != 4;
}

// parse.c and format.c
bool sb_tiles_parse(const sb_domain *domain, const char *text, size_t length, sb_corpus *corpus,
                    sb_error *error);
bool sb_tiles_remark(const sb_corpus *corpus, size_t index, sb_error *remark);
void sb_tiles_write_corpus(FILE *out, const sb_instance *instances, size_t count);
void sb_tiles_write_move(FILE *out, const sb_instance *instance, sb_move move);
void sb_tiles_draw(FILE *out, const sb_instance *instance, const uint8_t *board);

// rules.c
bool sb_tiles_play(const sb_instance *instance, uint8_t *board, sb_move move);
int sb_tiles_heavy_cost(const sb_instance *instance, const uint8_t *board, sb_move move);
bool sb_tiles_is_goal(const sb_instance *instance, const uint8_t *board);
size_t sb_tiles_candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves);
void sb_tiles_write_goal(tiles_rules rules, uint8_t *board);
bool sb_tiles_is_solvable(tiles_rules rules, const uint8_t *board);

// ranks.c
bool sb_tiles_rank(const sb_instance *start, struct ranked_space *space);

#endif
