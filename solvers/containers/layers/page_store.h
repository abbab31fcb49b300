// Pages of bytes that are written once: in memory while that has room for them, and else in one
// file. A page takes a power of two there, and its place is used again once it is released.
//
// A team's threads may all write, read and release. What fails returns false, and the run has why.
#ifndef SB_CONTAINERS_LAYERS_PAGE_STORE_H
#define SB_CONTAINERS_LAYERS_PAGE_STORE_H

#include "containers/layered.h"

#include <stdatomic.h>

enum { PAGE_SLACK = 16 }; // A decoder may look so far past a page's end.
enum { LEAST_PLACE_BYTES = 64, PLACE_SIZES = 48 };

typedef struct page {
    union {
        uint64_t offset;
        uint8_t *memory;
    };
    uint32_t bytes : 31; // 0 once it is released.
    uint32_t resident : 1;
    uint32_t checksum;
} page;

typedef struct place_list {
    uint64_t *offsets;
    size_t count;
    size_t capacity;
} place_list;

typedef struct page_store {
    sb_run *run;
    atomic_bool failed;
    int file;               // -1 until it is needed.
    uint64_t end;           // Of the places given out.
    bool never_spills;      // There is no file, and memory that runs out ends the run.
    uint64_t resident_room; // Bytes of memory that more pages may take.
    place_list vacant[PLACE_SIZES];
    uint64_t vacant_bytes; // Of memory, for those lists.
    disk_traffic traffic;
} page_store;

// Both return false. The second tells of a system call's failure, from errno.
bool sb_pages_fail(page_store *store, sb_status failure);
bool sb_pages_fault(page_store *store, const char *verb);

// The room that so many bytes take.
uint64_t sb_place_bytes(uint64_t bytes);
bool sb_place_take(page_store *store, uint64_t bytes, uint64_t *offset);
void sb_place_give(page_store *store, uint64_t bytes, uint64_t offset);
bool sb_place_write(page_store *store, const void *bytes, size_t count, uint64_t offset);
// Fails no run, and leaves the cause in errno.
bool sb_place_read(page_store *store, void *bytes, size_t count, uint64_t offset);

bool sb_page_write(page_store *store, const uint8_t *bytes, size_t count, page *written);
// Where its bytes are, which for a page on disk is `buffer`. NULL fails no run, and sets errno.
const uint8_t *sb_page_read(page_store *store, const page *p, uint8_t *buffer);
void sb_page_release(page_store *store, page *p);

// Pages that are released afterwards give back only their memory.
void sb_pages_close(page_store *store);

#endif
