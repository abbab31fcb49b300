// Sliding tiles: the 8-puzzle and the 15-puzzle, with the blank first in the goal.
#ifndef SB_DOMAINS_TILES_H
#define SB_DOMAINS_TILES_H

#include <searchbench/puzzle.h>

enum { TILES_MIN_SIDE = 3, TILES_MAX_SIDE = 4, TILES_MAX_CELLS = 16 };
// Where the blank goes. A move's opposite is BLANK_DOWN minus it.
enum { BLANK_UP, BLANK_LEFT, BLANK_RIGHT, BLANK_DOWN, BLANK_MOVES };
enum { TILES_MANHATTAN, TILES_LINEAR_CONFLICT, TILES_PATTERNS };

extern const sb_domain sb_tiles;

bool sb_tiles_parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error);
void sb_tiles_write_corpus(FILE *out, const sb_instance *instances, size_t count);
void sb_tiles_write_move(FILE *out, const sb_instance *instance, sb_move move);
void sb_tiles_draw(FILE *out, const sb_instance *instance, const uint8_t *board);

bool sb_tiles_play(const sb_instance *instance, uint8_t *board, sb_move move);
bool sb_tiles_is_goal(const sb_instance *instance, const uint8_t *board);
size_t sb_tiles_candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves);
bool sb_tiles_is_solvable(int side, const uint8_t *board);

#endif
