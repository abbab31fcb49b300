// Lists the sequences that are allowed, breadth first from every cell at once. Those that begin a
// forbidden one become the states; any other stands for its longest ending that does.
#include "domains/tiles/repeats.h"

#include "base/random.h"
#include "base/shared_table.h"
#include "containers/store.h"

#include <string.h>

enum { EFFECT_WORDS = 4, NONE = 0, NEVER = UINT8_MAX, SEQUENCES_PER_ROW = 12, LONGEST = 32 };

// Follows the effect in a record: where each cell's tile came from, and then the first cell.
typedef struct sequence {
    uint32_t longer[BLANK_MOVES]; // NONE if forbidden; record 0 is a root, and no one's child.
    uint32_t parent;
    uint32_t ending; // Without its first move.
    uint32_t state;
    uint8_t blank;
    uint8_t length;
    uint8_t needed_from; // The length of the shortest forbidden sequence that it begins.
} __attribute__((may_alias)) sequence;

static sequence *sequence_at(const sb_store *all, size_t number) {
    return (sequence *)sb_store_own(all, number);
}

static bool extend(const tiles_grid *grid, sb_store *all, uint32_t number, int direction) {
    sequence before = *sequence_at(all, number);
    int cell = grid_neighbour(grid, before.blank, direction);
    uint32_t ending =
        before.length > 0 ? sequence_at(all, before.ending)->longer[direction] : (uint32_t)cell;
    if (cell == before.blank || (before.length > 0 && ending == NONE)) {
        return true;
    }
    uint64_t effect[EFFECT_WORDS];
    key_copy(effect, sb_store_key(all, number), EFFECT_WORDS);
    swap_cells((uint8_t *)effect, before.blank, (size_t)cell);
    size_t known = all->count;
    uint32_t found = sb_store_add(all, effect);
    uint8_t length = (uint8_t)(before.length + 1);
    if (all->count > known) {
        *sequence_at(all, found) = (sequence){.parent = number,
                                              .ending = ending,
                                              .blank = (uint8_t)cell,
                                              .length = length,
                                              .needed_from = NEVER};
        sequence_at(all, number)->longer[direction] = found;
        return true;
    }
    for (sequence *s = sequence_at(all, number); s->needed_from == NEVER;
         s = sequence_at(all, s->parent)) {
        s->needed_from = length;
    }
    return found != SB_ABSENT;
}

// Returns the greatest length to which all are listed, or 0 if memory runs out.
static int list_sequences(const tiles_grid *grid, sb_store *all, size_t most) {
    for (int start = 0; start < grid->cells; start++) {
        uint64_t effect[EFFECT_WORDS] = {0};
        for (int cell = 0; cell <= grid->cells; cell++) {
            ((uint8_t *)effect)[cell] = (uint8_t)(cell < grid->cells ? cell : start);
        }
        if (sb_store_add(all, effect) == SB_ABSENT) {
            return 0;
        }
        *sequence_at(all, (size_t)start) = (sequence){.blank = (uint8_t)start};
    }
    int length = 0;
    for (uint32_t next = 0; length < LONGEST && all->count < most; length++) {
        for (size_t end = all->count; next < end; next++) {
            for (int direction = 0; direction < BLANK_MOVES; direction++) {
                if (!extend(grid, all, next, direction)) {
                    return 0;
                }
            }
        }
    }
    return length;
}

static size_t number_states(const sb_store *all, int longest) {
    uint32_t count = 1;
    for (size_t i = 0; i < all->count; i++) {
        sequence *s = sequence_at(all, i);
        move_history allowed = 0;
        for (int direction = 0; direction < BLANK_MOVES; direction++) {
            allowed |= (move_history)(s->longer[direction] != NONE) << direction;
        }
        s->state = s->needed_from <= longest ? count++ << BLANK_MOVES | allowed
                                             : sequence_at(all, s->ending)->state;
    }
    return count;
}

bool sb_tiles_find_repeats(const tiles_grid *grid, history_row *rows, size_t room) {
    for (int i = 0; i < (1 + grid->cells) * BLANK_MOVES; i++) {
        rows[i / BLANK_MOVES].after[i % BLANK_MOVES] = ALL_DIRECTIONS;
    }
    if (grid->heavy) {
        return true;
    }
    sb_run run;
    sb_table_open_run(&run);
    sb_store all = sb_store_open(&run, EFFECT_WORDS, (sizeof(sequence) + 7) / 8);
    int longest = list_sequences(grid, &all, room * SEQUENCES_PER_ROW);
    while (longest > 0 && number_states(&all, longest) > room) {
        longest--;
    }
    for (size_t i = 0; longest > 0 && i < all.count; i++) {
        const sequence *s = sequence_at(&all, i);
        for (int direction = 0; s->needed_from <= longest && direction < BLANK_MOVES; direction++) {
            uint32_t longer = s->longer[direction];
            rows[s->state >> BLANK_MOVES].after[direction] =
                longer != NONE ? sequence_at(&all, longer)->state : ALL_DIRECTIONS;
        }
    }
    sb_store_close(&all);
    return longest > 0;
}
