// Where memory comes from: the chosen allocator for small blocks, the kernel for large ones.
#ifndef SB_BASE_ALLOCATOR_H
#define SB_BASE_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

#define SB_HUGE_PAGE_BYTES ((size_t)2 << 20)

void *sb_heap_take(size_t bytes, bool zeroed);
void sb_heap_give(void *block, size_t bytes);
// What the block really occupies.
size_t sb_heap_size(void *block, size_t bytes);

static inline size_t round_up(size_t bytes, size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

size_t sb_whole_pages(size_t bytes);

// Zeroed, and on huge pages where the kernel has them. Sizes come from sb_whole_pages().
void *sb_pages_map(size_t bytes);
// The start of a file, read-only and shared with other processes.
void *sb_pages_map_file(int descriptor, size_t bytes);
void *sb_pages_extend(void *block, size_t old_bytes, size_t new_bytes);
void sb_pages_unmap(void *block, size_t bytes);
size_t sb_pages_mapped_bytes(void);

#endif
