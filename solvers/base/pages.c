// Large blocks are mapped directly. They can then grow without a copy, sit on huge pages, and
// leave the resident set the moment they are freed.
#include "base/allocator.h"

#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>

static atomic_size_t mapped_bytes;

// Huge pages need an aligned address, which mmap does not promise.
static char *map_aligned(size_t bytes) {
    char *wide = mmap(NULL, bytes + SB_HUGE_PAGE_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wide == MAP_FAILED) {
        return NULL;
    }
    size_t before = -(uintptr_t)wide % SB_HUGE_PAGE_BYTES;
    if (before != 0) {
        munmap(wide, before);
    }
    munmap(wide + before + bytes, SB_HUGE_PAGE_BYTES - before);
    return wide + before;
}

void *sb_pages_map(size_t bytes) {
    void *block = map_aligned(bytes);
    if (block != NULL) {
        madvise(block, bytes, MADV_HUGEPAGE);
        mapped_bytes += bytes;
    }
    return block;
}

void *sb_pages_extend(void *block, size_t old_bytes, size_t new_bytes) {
    void *target = map_aligned(new_bytes);
    if (target == NULL) {
        return NULL;
    }
    if (mremap(block, old_bytes, new_bytes, MREMAP_MAYMOVE | MREMAP_FIXED, target) == MAP_FAILED) {
        munmap(target, new_bytes);
        return NULL;
    }
    mapped_bytes += new_bytes - old_bytes;
    return target;
}

void sb_pages_unmap(void *block, size_t bytes) {
    munmap(block, bytes);
    mapped_bytes -= bytes;
}

size_t sb_pages_mapped_bytes(void) {
    return mapped_bytes;
}
