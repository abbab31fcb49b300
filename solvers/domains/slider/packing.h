// Link Slider's key. The player's cell is in the lowest bits. The sliders follow as a sorted list
// of cells or as one bit per cell, whichever takes fewer words.
#ifndef SB_DOMAINS_SLIDER_PACKING_H
#define SB_DOMAINS_SLIDER_PACKING_H

#include "domains/slider/slider.h"

enum { PUZZLE_MAX_WORDS = SLIDER_WORDS != 0 ? SLIDER_WORDS : SB_MAX_KEY_WORDS };
// A list is only used for 64 cells or more, so at most ten fields share a word.
enum { MAX_FIELDS = PUZZLE_MAX_WORDS * 10 };

typedef struct slider_format {
    size_t sliders;
    size_t cell_bits;
    size_t words;
    bool listed;
} slider_format;

typedef struct field_place {
    uint8_t word;
    uint8_t shift;
} field_place;

typedef struct puzzle {
    slider_format format;
    int side;
    int cell_count;
    int centre;
    uint64_t cell_mask;
    const uint8_t *tables;
    field_place fields[MAX_FIELDS]; // Of a list; the player is field 0.
    uint128 column_bits;            // The first column of a bitmap of at most two words.
    uint8_t column_of[SB_MAX_CELLS];
    uint8_t row_of[SB_MAX_CELLS];
} puzzle;

SB_INLINE slider_format format_for(const sb_instance *board) {
    size_t sliders = sb_slider_count(board);
    size_t cell_bits = highest_bit((board->cell_count - 1) | 1) + 1;
    size_t list_words = sliders / (64 / cell_bits) + 1;
    size_t bitmap_words = (cell_bits + board->cell_count + 63) / 64;
    return (slider_format){sliders, cell_bits, min_size(list_words, bitmap_words),
                           list_words < bitmap_words};
}

SB_INLINE size_t puzzle_words(const puzzle *p) {
    if (p->format.words == 0 || p->format.words > PUZZLE_MAX_WORDS) {
        __builtin_unreachable();
    }
    return SLIDER_WORDS != 0 ? SLIDER_WORDS : p->format.words;
}

SB_INLINE int player_of(const puzzle *p, const uint64_t *key) {
    return (int)(key[0] & p->cell_mask);
}

SB_INLINE int field_of(const puzzle *p, const uint64_t *key, size_t field) {
    field_place place = p->fields[field];
    return (int)(key[SLIDER_WORDS == 1 ? 0 : place.word] >> place.shift & p->cell_mask);
}

SB_INLINE void flip_field(const puzzle *p, uint64_t *key, size_t field, int flips) {
    field_place place = p->fields[field];
    key[SLIDER_WORDS == 1 ? 0 : place.word] ^= (uint64_t)flips << place.shift;
}

SB_INLINE bool bitmap_has(const puzzle *p, const uint64_t *key, int cell) {
    size_t bit = (size_t)cell + p->format.cell_bits;
    return (key[bit / 64] >> (bit % 64) & 1) != 0;
}

SB_INLINE void flip_bitmap(const puzzle *p, uint64_t *key, int cell) {
    size_t bit = (size_t)cell + p->format.cell_bits;
    key[SLIDER_WORDS == 1 ? 0 : bit / 64] ^= bit_at(bit % 64);
}

// The ranks are the slider's places in the sorted list, before and after.
SB_INLINE void move_ranked_slider(const puzzle *p, uint64_t *key, int from, int to, size_t rank,
                                  size_t new_rank) {
    if (!p->format.listed) {
        flip_bitmap(p, key, from);
        flip_bitmap(p, key, to);
        return;
    }
    // The sliders in between shift by one field to keep the list sorted.
    while (rank != new_rank) {
        size_t next = rank < new_rank ? rank + 1 : rank - 1;
        int passed = field_of(p, key, 1 + next);
        flip_field(p, key, 1 + rank, from ^ passed);
        from = passed;
        rank = next;
    }
    flip_field(p, key, 1 + rank, from ^ to);
}

SB_INLINE void move_slider(const puzzle *p, uint64_t *key, int from, int to) {
    size_t rank = 0;
    size_t new_rank = 0;
    for (size_t i = 1; p->format.listed && i <= p->format.sliders; i++) {
        rank += field_of(p, key, i) < from;
        new_rank += field_of(p, key, i) < to;
    }
    move_ranked_slider(p, key, from, to, rank, new_rank - (from < to));
}

// Writes the sliders' cells in rising order, and returns how many there are.
SB_INLINE size_t list_sliders(const puzzle *p, const uint64_t *key, uint16_t *cells) {
    size_t count = 0;
    if (p->format.listed) {
        for (; count < p->format.sliders; count++) {
            cells[count] = (uint16_t)field_of(p, key, count + 1);
        }
        return count;
    }
    for (size_t word = 0, words = puzzle_words(p); word < words; word++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): every key has `words` words
        uint64_t bits = word == 0 ? key[0] & ~p->cell_mask : key[word];
        for (; bits != 0; bits &= bits - 1) {
            cells[count++] = (uint16_t)(word * 64 + lowest_bit(bits) - p->format.cell_bits);
        }
    }
    return count;
}

SB_OUTLINE void puzzle_open(puzzle *p, const sb_run *run, uint64_t *start) {
    const sb_instance *board = run->instance;
    p->format = format_for(board);
    size_t bits = p->format.cell_bits;
    p->side = board->size;
    p->cell_count = (int)board->cell_count;
    p->centre = slider_centre(p->side);
    p->cell_mask = bit_at(bits) - 1;
    p->tables = run->guide.table;
    p->column_bits = 0;
    for (size_t i = 0; board->cell_count + bits <= 128 && i < (size_t)p->side; i++) {
        p->column_bits |= (uint128)1 << (bits + i * (size_t)p->side);
    }
    for (size_t field = 0; p->format.listed && field <= p->format.sliders; field++) {
        p->fields[field] =
            (field_place){(uint8_t)(field / (64 / bits)), (uint8_t)(field % (64 / bits) * bits)};
    }
    for (size_t word = 0; word < puzzle_words(p); word++) {
        start[word] = 0;
    }
    size_t field = 1;
    for (int cell = 0, column = 0, row = 0; cell < p->cell_count; cell++) {
        p->column_of[cell] = (uint8_t)column;
        p->row_of[cell] = (uint8_t)row;
        row += column + 1 == p->side;
        column = column + 1 < p->side ? column + 1 : 0;
        if (board->cells[cell] == CELL_PLAYER) {
            start[0] |= (uint64_t)cell;
        } else if (board->cells[cell] == CELL_SLIDER && p->format.listed) {
            flip_field(p, start, field++, cell);
        } else if (board->cells[cell] == CELL_SLIDER) {
            flip_bitmap(p, start, cell);
        }
    }
}

#endif
