// Taking up a checkpoint. Nothing in the file is trusted before its checksum has been seen.
#include "containers/layers/checkpoint.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <xxhash.h>

typedef struct place {
    uint64_t offset;
    uint64_t bytes;
} place;

typedef struct restoration {
    layering *l;
    uint64_t read; // Of the record.
    uint64_t checksum;
    size_t largest_page;
    size_t page_count;
    bool damaged;
} restoration;

// The record's next items in new memory, or NULL.
static void *read_items(restoration *r, uint64_t count, size_t item_bytes) {
    archive *a = &r->l->archive;
    const checkpoint_head *head = &r->l->checkpoint->head;
    if (count == 0 || count > (head->bytes - r->read) / item_bytes) {
        return NULL;
    }
    size_t bytes = count * item_bytes;
    void *items = sb_archive_alloc(a, bytes);
    if (items == NULL || !sb_place_read(&a->pages, items, bytes, head->offset + r->read)) {
        sb_free(r->l->run, items, bytes);
        return NULL;
    }
    r->read += bytes;
    r->checksum = XXH3_64bits_withSeed(items, bytes, r->checksum);
    return items;
}

static bool read_sequence(restoration *r) {
    layering *l = r->l;
    saved_sequence *saved = read_items(r, 1, sizeof *saved);
    if (saved == NULL) {
        return false;
    }
    // It gets its pages once they are known to be sound.
    sequence s = {.index = read_items(r, saved->page_count, index_entry_bytes(&l->archive)),
                  .capacity = saved->page_count,
                  .count = saved->count};
    sb_free(l->run, saved, sizeof *saved);
    return s.index != NULL && sb_layers_add(l, &l->known, &s);
}

static bool read_record(restoration *r) {
    layering *l = r->l;
    const checkpoint_head *head = &l->checkpoint->head;
    struct stat status;
    if (fstat(l->archive.pages.file, &status) != 0 || head->bytes > (uint64_t)status.st_size) {
        return false;
    }
    l->sizes = read_items(r, head->depth, sizeof *l->sizes);
    l->size_capacity = l->sizes != NULL ? head->depth : 0;
    bool going = l->sizes != NULL && head->sequence_count > 0;
    for (size_t i = 0; going && i < head->sequence_count; i++) {
        going = read_sequence(r);
    }
    if (!going || r->read != head->bytes || r->checksum != head->checksum) {
        return false;
    }
    for (sequence *s = l->known.items; s < l->known.items + l->known.count; s++) {
        for (size_t i = 0; i < s->capacity; i++) {
            s->largest_page = max_size(s->largest_page, page_at(&l->archive, s, i)->bytes);
        }
        r->largest_page = max_size(r->largest_page, s->largest_page);
        r->page_count += s->capacity;
    }
    return true;
}

static void check_pages(void *context, size_t number, carver memory) {
    restoration *r = context;
    archive *a = &r->l->archive;
    const sequence *s = &r->l->known.items[number];
    uint8_t *buffer = carve(&memory, r->largest_page);
    for (size_t i = 0; i < s->capacity && sb_layers_go_on(r->l); i++) {
        if (sb_page_read(&a->pages, page_at(a, s, i), buffer) == NULL) {
            __atomic_store_n(&r->damaged, true, __ATOMIC_RELAXED);
            return;
        }
    }
}

static int by_offset(const void *left, const void *right) {
    uint64_t a = ((const place *)left)->offset;
    uint64_t b = ((const place *)right)->offset;
    return (a > b) - (a < b);
}

// What lies between the pages is vacant.
static bool find_vacancies(const restoration *r) {
    layering *l = r->l;
    page_store *store = &l->archive.pages;
    size_t count = r->page_count + 1;
    place *places = sb_archive_alloc(&l->archive, count * sizeof *places);
    if (places == NULL) {
        return false;
    }
    place *next = places;
    *next++ = (place){l->checkpoint->head.offset, l->checkpoint->head.bytes};
    for (sequence *s = l->known.items; s < l->known.items + l->known.count; s++) {
        for (; s->page_count < s->capacity; s->page_count++) {
            const page *p = page_at(&l->archive, s, s->page_count);
            *next++ = (place){p->offset, p->bytes};
        }
    }
    qsort(places, count, sizeof *places, by_offset);
    for (const place *p = places; p < places + count; p++) {
        while (store->end < p->offset) {
            uint64_t bytes = min_size(bit_at(highest_bit(p->offset - store->end)), l->largest_page);
            sb_place_give(store, bytes, store->end);
            store->end += bytes;
        }
        store->end += sb_place_bytes(p->bytes);
    }
    sb_free(l->run, places, count * sizeof *places);
    return !has_failed(l);
}

bool sb_checkpoint_restore(layering *l) {
    restoration r = {.l = l};
    if (read_record(&r) &&
        sb_layers_work(l, (r.largest_page / 64 + 1) * 64, l->known.count, check_pages, &r) &&
        !r.damaged && find_vacancies(&r)) {
        l->depth = l->checkpoint->head.depth;
        // Pages that were written with more memory at hand must still fit into a merge.
        l->largest_page = max_size(l->largest_page, sb_place_bytes(r.largest_page));
        return true;
    }
    while (l->known.count > 0) {
        sb_sequence_free(&l->archive, &l->known.items[--l->known.count]);
    }
    return false;
}
