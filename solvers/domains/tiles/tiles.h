// Sliding tiles of any shape up to 64 cells, with any goal and four kinds of cost.
#ifndef SB_DOMAINS_TILES_H
#define SB_DOMAINS_TILES_H

#include "base/compiler.h"
#include "kernel/guidance.h"

enum { TILES_MIN_SIDE = 2, TILES_MAX_SIDE = 8, TILES_MAX_CELLS = 64, TILES_RUNGS = 12 };
enum { PACKED_CELLS = 25 }; // The most that the tuned kernel takes. general/ serves the rest.
// Where the blank goes. A move's opposite is BLANK_DOWN minus it.
enum { BLANK_UP, BLANK_LEFT, BLANK_RIGHT, BLANK_DOWN, BLANK_MOVES };
enum { TILES_MANHATTAN, TILES_LINEAR_CONFLICT, TILES_PATTERNS };
enum { GOAL_UNNAMED, GOAL_BLANK_FIRST, GOAL_BLANK_LAST, GOAL_BOARD };
enum { COST_UNNAMED, COST_UNIT, COST_HEAVY, COST_INVERSE, COST_SQRT };

// What a file's header lines, or options, have said. All are zero in sb_tiles itself.
typedef struct tiles_choices {
    int columns; // 0 for square boards, whose size is their side. Any other's size is its cells.
    int rows;
    int goal;
    int cost;
    int unusual_side; // Whether some square board is neither 3x3 nor 4x4.
    int is_large;     // Whether some board has more than PACKED_CELLS.
    int goal_cells;   // Of a goal that was given as a board.
    uint8_t goal_board[TILES_MAX_CELLS];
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
    int cost;
    const uint8_t *goal; // NULL if the tiles are to stand in order.
} tiles_rules;

extern const sb_domain sb_tiles;
extern const sb_guidance sb_tiles_guidance;

SB_INLINE const tiles_choices *tiles_choices_of(const sb_domain *domain) {
    static const tiles_choices none;
    return domain->family != NULL ? &((const tiles_variant *)domain)->choices : &none;
}

SB_INLINE tiles_rules tiles_rules_of(const sb_instance *board) {
    const tiles_choices *choices = tiles_choices_of(board->domain);
    const uint8_t *goal = choices->goal == GOAL_BOARD ? choices->goal_board : NULL;
    return (tiles_rules){.columns = choices->columns != 0 ? choices->columns : board->size,
                         .rows = choices->rows != 0 ? choices->rows : board->size,
                         .blank_last = goal != NULL ? goal[choices->goal_cells - 1] == 0
                                                    : choices->goal == GOAL_BLANK_LAST,
                         .cost = choices->cost,
                         .goal = goal};
}

SB_INLINE bool tiles_cost_is_fine(int cost) {
    return cost == COST_INVERSE || cost == COST_SQRT;
}

// At unit cost the tiles' names mean nothing, so any goal with its blank first or last will do.
SB_INLINE bool tiles_rules_are_tuned(const tiles_choices *choices) {
    return !tiles_cost_is_fine(choices->cost) &&
           (choices->goal != GOAL_BOARD ||
            (choices->cost != COST_HEAVY &&
             (choices->goal_board[0] == 0 || choices->goal_board[choices->goal_cells - 1] == 0)));
}

SB_INLINE bool tiles_are_tuned(const sb_instance *board) {
    return board->cell_count <= PACKED_CELLS &&
           tiles_rules_are_tuned(tiles_choices_of(board->domain));
}

// choices.c. A key is "shape", "goal" or "cost". A value that contradicts an earlier one is
// refused.
bool sb_tiles_choose(tiles_choices *choices, const char *key, const char *value, sb_error *error);
bool sb_tiles_choose_goal(tiles_choices *choices, const uint8_t *board, int cells, sb_error *error);
void sb_tiles_write_choices(FILE *out, const tiles_choices *choices);
const char *sb_tiles_cost_name(int cost);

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
bool sb_tiles_parse_goal(tiles_choices *choices, const char *text, sb_error *error);
bool sb_tiles_remark(const sb_corpus *corpus, size_t index, sb_error *remark);
void sb_tiles_write_corpus(FILE *out, const sb_instance *instances, size_t count);
void sb_tiles_write_move(FILE *out, const sb_instance *instance, sb_move move);
void sb_tiles_draw(FILE *out, const sb_instance *instance, const uint8_t *board);

// rules.c
bool sb_tiles_play(const sb_instance *instance, uint8_t *board, sb_move move);
int sb_tiles_heavy_cost(const sb_instance *instance, const uint8_t *board, sb_move move);
sb_cost sb_tiles_fine_cost(const sb_instance *instance, const uint8_t *board, sb_move move);
sb_cost sb_tiles_cost_unit(int cost);
sb_cost sb_tiles_weight(int cost, int tile); // What it costs to move it, in those units.
bool sb_tiles_is_goal(const sb_instance *instance, const uint8_t *board);
size_t sb_tiles_candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves);
void sb_tiles_write_goal(tiles_rules rules, uint8_t *board);
bool sb_tiles_is_solvable(tiles_rules rules, const uint8_t *board);

// ranks.c
bool sb_tiles_rank(const sb_instance *start, struct ranked_space *space);

#endif
