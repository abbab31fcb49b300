#include "domains/psvn/language/arena.h"

#include "base/allocator.h"

#include <string.h>

enum { LEAST_BLOCK_BYTES = 1 << 16 };

typedef struct arena_block {
    struct arena_block *before;
    size_t bytes;
} arena_block;

void *sb_arena_take(psvn_arena *arena, size_t count, size_t item_bytes) {
    size_t bytes = round_up(max_size(count * item_bytes, 1), sizeof(uint64_t));
    if (bytes > arena->spare) {
        size_t whole = max_size(sizeof(arena_block) + bytes, LEAST_BLOCK_BYTES);
        arena_block *block = sb_alloc_zeroed(arena->run, whole);
        if (block == NULL) {
            arena->failed = true;
            return NULL;
        }
        *block = (arena_block){arena->last, whole};
        arena->last = block;
        arena->spare = whole - sizeof *block;
    }
    char *start = (char *)arena->last + arena->last->bytes - arena->spare;
    arena->spare -= bytes;
    return start;
}

// The array is full whenever its count is a power of two.
void *sb_arena_extend(psvn_arena *arena, void *items, size_t count, size_t item_bytes) {
    if ((count & (count - 1)) != 0) {
        return items;
    }
    void *grown = sb_arena_take(arena, max_size(2 * count, 1), item_bytes);
    if (grown != NULL && count > 0) {
        memcpy(grown, items, count * item_bytes);
    }
    return grown;
}

void sb_arena_free(psvn_arena *arena) {
    while (arena->last != NULL) {
        arena_block block = *arena->last;
        sb_free(arena->run, arena->last, block.bytes);
        arena->last = block.before;
    }
    *arena = (psvn_arena){.run = arena->run};
}
