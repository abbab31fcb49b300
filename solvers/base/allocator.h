// Where memory comes from: the chosen allocator for small blocks, the kernel for large ones.
#ifndef SB_BASE_ALLOCATOR_H
#define SB_BASE_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SB_HUGE_PAGE_BYTES ((size_t)2 << 20)

void *sb_heap_take(size_t bytes, bool zeroed);
void sb_heap_give(void *block, size_t bytes);
// What the block really occupies.
size_t sb_heap_size(void *block, size_t bytes);

// The default heap, which a plugin's malloc() and new use, whatever the chosen allocator. A
// sanitizer build cannot see it, and gives NULL and 0.
typedef struct heap_counters {
    const volatile uint64_t *taken; // By the calling thread, ever.
    const volatile uint64_t *given;
} heap_counters;
// Also starts the thread's peak afresh.
heap_counters sb_default_heap_counters(void);
// The most that the thread has held since then, to within 100 KiB.
size_t sb_default_heap_peak(void);
// What all threads hold. It takes tens of microseconds.
size_t sb_default_heap_total(void);

static inline size_t round_up(size_t bytes, size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

size_t sb_whole_pages(size_t bytes);

// Zeroed, and on huge pages where the kernel has them. Sizes come from sb_whole_pages().
void *sb_pages_map(size_t bytes);
// Puts the start of a file at the start of such a block, read-only and shared with other processes.
bool sb_pages_map_file(void *block, int descriptor, size_t bytes);
void *sb_pages_extend(void *block, size_t old_bytes, size_t new_bytes);
void sb_pages_unmap(void *block, size_t bytes);
size_t sb_pages_mapped_bytes(void);

#endif
