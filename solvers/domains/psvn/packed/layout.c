#include "domains/psvn/packed/layout.h"

#include <limits.h>

static unsigned bits_for(size_t size) {
    return size > 1 ? highest_bit(size - 1) + 1 : 0;
}

// Each word takes the widest positions that are left and still fit.
bool sb_psvn_lay_out(psvn_arena *arena, const psvn_space *space, psvn_layout *layout) {
    *layout = (psvn_layout){0, ARENA_ARRAY(arena, psvn_field, space->positions),
                            ARENA_ARRAY(arena, size_t, space->positions)};
    bool is_placed[PSVN_MAX_POSITIONS] = {false};
    for (size_t placed = 0; !arena->failed && placed < space->positions; layout->words++) {
        unsigned used = 0;
        for (unsigned bits = CHAR_BIT + 1; bits-- > 0;) {
            for (size_t i = 0; i < space->positions && used + bits <= 64; i++) {
                if (!is_placed[i] && bits_for(space->sizes[i]) == bits) {
                    is_placed[i] = true;
                    layout->order[placed++] = i;
                    layout->fields[i] = (psvn_field){(uint16_t)layout->words, (uint8_t)(used % 64),
                                                     (uint8_t)(bit_at(bits) - 1)};
                    used += bits;
                }
            }
        }
    }
    return !arena->failed;
}
