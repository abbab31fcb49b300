// Counted memory that is freed all at once.
#ifndef SB_DOMAINS_PSVN_LANGUAGE_ARENA_H
#define SB_DOMAINS_PSVN_LANGUAGE_ARENA_H

#include "base/run.h"

typedef struct psvn_arena {
    sb_run *run;
    struct arena_block *last;
    size_t spare; // At the end of the last block.
    bool failed;  // Stays set, so that several requests need one check.
} psvn_arena;

// Zeroed; NULL if memory runs out.
void *sb_arena_take(psvn_arena *arena, size_t count, size_t item_bytes);
// Makes room for item `count` of an array that only this function has grown.
void *sb_arena_extend(psvn_arena *arena, void *items, size_t count, size_t item_bytes);
void sb_arena_free(psvn_arena *arena);

#define ARENA_ARRAY(arena, type, count) ((type *)sb_arena_take(arena, count, sizeof(type)))

#endif
