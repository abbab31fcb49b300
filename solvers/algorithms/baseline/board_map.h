// A map keyed by a board's text, for the baselines. Its memory is the run's counted memory.
#ifndef SB_ALGORITHMS_BASELINE_BOARD_MAP_H
#define SB_ALGORITHMS_BASELINE_BOARD_MAP_H

#include "base/run.h"

#include <xxhash.h>

// uthash calls these where a `map` is in scope.
#define HASH_NONFATAL_OOM 1
#define HASH_FUNCTION(text, length, hash) ((hash) = (unsigned)XXH3_64bits(text, length))
#define uthash_malloc(bytes) sb_alloc(map->run, bytes)
#define uthash_free(block, bytes) sb_free(map->run, block, bytes)
#include <uthash.h>

typedef struct board_entry {
    UT_hash_handle hh; // hh.next runs through the entries in order of arrival.
    const struct board_entry *parent;
    int depth; // Of the shortest way found to it.
    sb_move move;
    uint8_t board[]; // One character for each cell.
} board_entry;

typedef struct board_map {
    sb_run *run;
    board_entry *entries;
    size_t extra_bytes; // After each board, for the algorithm.
} board_map;

static inline size_t board_entry_bytes(const board_map *map) {
    return max_size(offsetof(board_entry, board) + map->run->instance->cell_count +
                        map->extra_bytes,
                    sizeof(board_entry));
}

// The board's entry, which is new if its depth is INT32_MAX. NULL if memory runs out.
static inline board_entry *board_map_entry(board_map *map, const uint8_t *board) {
    unsigned length = (unsigned)map->run->instance->cell_count;
    unsigned hash = 0;
    board_entry *entry = NULL;
    HASH_VALUE(board, length, hash);
    HASH_FIND_BYHASHVALUE(hh, map->entries, board, length, hash, entry);
    if (entry != NULL) {
        return entry;
    }
    entry = sb_alloc(map->run, board_entry_bytes(map));
    if (entry == NULL) {
        return NULL;
    }
    *entry = (board_entry){.depth = INT32_MAX};
    memcpy(entry->board, board, length);
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->entries, entry->board, length, hash, entry);
    if (entry->hh.tbl == NULL) {
        sb_free(map->run, entry, board_entry_bytes(map));
        return NULL;
    }
    map->run->stored++;
    return entry;
}

static inline board_entry *board_map_start(board_map *map) {
    uint8_t board[SB_MAX_CELLS];
    sb_start_board(map->run->instance, board);
    board_entry *start = board_map_entry(map, board);
    if (start != NULL) {
        start->depth = 0;
    }
    return start;
}

// Records the way to `child` through `parent` if it is shorter than any known.
static inline bool board_map_improve(board_entry *child, const board_entry *parent, sb_move move) {
    if (child->depth <= parent->depth + 1) {
        return false;
    }
    child->parent = parent;
    child->depth = parent->depth + 1;
    child->move = move;
    return true;
}

static inline bool board_map_solution(const board_map *map, const board_entry *goal) {
    int length = 0;
    for (const board_entry *entry = goal; entry->parent != NULL; entry = entry->parent) {
        length++;
    }
    sb_move *moves = sb_solution(map->run, length);
    for (; moves != NULL && goal->parent != NULL; goal = goal->parent) {
        moves[--length] = goal->move;
    }
    return moves != NULL;
}

static inline void board_map_close(board_map *map) {
    board_entry *entry = map->entries;
    HASH_CLEAR(hh, map->entries);
    while (entry != NULL) {
        board_entry *next = entry->hh.next;
        sb_free(map->run, entry, board_entry_bytes(map));
        entry = next;
    }
}

#endif
