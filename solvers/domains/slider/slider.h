// Link Slider: bring the player to a stop on the centre of an N x N board.
#ifndef SB_DOMAINS_SLIDER_H
#define SB_DOMAINS_SLIDER_H

#include <searchbench/puzzle.h>

enum { SLIDER_MAX_SIDE = 64 };
enum { CELL_PLAYER = 0, CELL_SLIDER = 2, CELL_FLOOR = 3 };
enum { MOVE_LEFT, MOVE_RIGHT, MOVE_UP, MOVE_DOWN, DIRECTIONS };
enum { SLIDER_LINE, SLIDER_ONE_TRACKED, SLIDER_TWO_TRACKED, SLIDER_REACH };

extern const sb_domain sb_slider;

static inline int slider_centre(int side) {
    return side / 2 * (side + 1);
}

// The next cell in a direction, or -1 past the edge. The opposite direction is `direction ^ 1`.
static inline int slider_neighbour(int side, int cell, int direction) {
    switch (direction) {
    case MOVE_LEFT:
        return cell % side > 0 ? cell - 1 : -1;
    case MOVE_RIGHT:
        return cell % side < side - 1 ? cell + 1 : -1;
    case MOVE_UP:
        return cell >= side ? cell - side : -1;
    default:
        return cell + side < side * side ? cell + side : -1;
    }
}

bool sb_slider_parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error);
void sb_slider_write_digits(FILE *out, const sb_instance *instance, const uint8_t *board);
void sb_slider_write_corpus(FILE *out, const sb_instance *instances, size_t count);
void sb_slider_write_answer(FILE *out, const sb_instance *instance, const sb_answer *answer);
bool sb_slider_parse_answer(const char *text, size_t length, const sb_instance *instance,
                            sb_answer *answer, sb_error *error);
void sb_slider_write_move(FILE *out, const sb_instance *instance, sb_move move);
void sb_slider_draw(FILE *out, const sb_instance *instance, const uint8_t *board);

bool sb_slider_play(const sb_instance *instance, uint8_t *board, sb_move move);
bool sb_slider_is_goal(const sb_instance *instance, const uint8_t *board);
size_t sb_slider_candidate_moves(const sb_instance *instance, const uint8_t *board, sb_move *moves);
size_t sb_slider_count(const sb_instance *instance);

#endif
