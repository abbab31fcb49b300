// Slides on bit masks of the sliders in each row and column.
#ifndef SB_DOMAINS_SLIDER_LINES_H
#define SB_DOMAINS_SLIDER_LINES_H

#include "domains/slider/packing.h"

// Rows are lines 0 to 63, and the columns follow.
enum { COLUMNS = SLIDER_MAX_SIDE, LINES = 2 * SLIDER_MAX_SIDE };

// A cell, as the line of the last move and the one across it, a byte each. The upper half is a note
// on the way there.
typedef uint32_t slide_stop;

SB_INLINE slide_stop stop_at(unsigned line, unsigned across, unsigned note) {
    return line | across << 8 | note << 16;
}

SB_INLINE unsigned line_of(slide_stop stop) {
    return stop & UINT8_MAX;
}

SB_INLINE unsigned across_of(slide_stop stop) {
    return stop >> 8 & UINT8_MAX;
}

SB_INLINE unsigned note_of(slide_stop stop) {
    return stop >> 16;
}

SB_INLINE int stop_cell(const puzzle *p, slide_stop stop) {
    int line = (int)line_of(stop);
    int across = (int)across_of(stop);
    return min_int(line, across) * p->side + max_int(line, across) - COLUMNS;
}

// The move along a line towards its lower end. The next is its opposite.
SB_INLINE unsigned move_down(unsigned line) {
    return line / COLUMNS * MOVE_UP;
}

SB_INLINE int stride_of(const puzzle *p, size_t move) {
    return (move & 1 ? 1 : -1) * (move & MOVE_UP ? p->side : 1);
}

// Where a slide along a line with these sliders ends, as the line across it.
SB_INLINE unsigned slide_down(uint64_t sliders, unsigned across) {
    unsigned place = across % COLUMNS;
    return across - place + highest_bit((sliders & (bit_at(place) - 1)) << 1 | 1);
}

SB_INLINE unsigned slide_up(uint64_t sliders, unsigned across, uint64_t last_place) {
    unsigned place = across % COLUMNS;
    return across - place + lowest_bit((sliders & ~(bit_at(place) - 1)) >> 1 | last_place);
}

// Puts a slider on its two lines, or takes it off.
SB_INLINE void flip_lines(const puzzle *p, uint64_t *lines, int cell) {
    lines[p->row_of[cell]] ^= bit_at(p->column_of[cell]);
    lines[COLUMNS + p->column_of[cell]] ^= bit_at(p->row_of[cell]);
}

#endif
