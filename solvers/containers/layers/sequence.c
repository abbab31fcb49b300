// Making sequences. sequence_reader.c reads them.
#include "containers/layers/sequence.h"

#include "base/processor.h"

enum { MOST_BLOCK_KEYS = MOST_STRUCK / 2, MOST_BLOCK_WORDS = 1024, MOST_BYTES_PER_WORD = 10 };

// Each reader holds two blocks in full, which would tell beside layers in memory.
archive sb_archive_open(sb_run *run, size_t words, bool never_spills) {
    size_t block_keys =
        min_size(MOST_BLOCK_KEYS, MOST_BLOCK_WORDS / (never_spills ? 4U : 1U) / words);
    return (archive){.pages = {.run = run, .file = -1, .never_spills = never_spills},
                     .work = sb_use_avx2() ? &sb_key_work_avx2 : &sb_key_work_portable,
                     .words = words,
                     .block_keys = block_keys,
                     .block_bytes = block_keys * words * MOST_BYTES_PER_WORD + 2 * PAGE_SLACK};
}

void *sb_archive_alloc(archive *a, size_t bytes) {
    void *block = sb_alloc(a->pages.run, bytes);
    if (block == NULL) {
        sb_pages_fail(&a->pages, SB_MEMOUT);
    }
    return block;
}

size_t sb_sequence_find(const archive *a, const sequence *s, const uint64_t *key) {
    size_t number = 0;
    for (size_t span = s->page_count; span > 1; span -= span / 2) {
        number += key_less(key, first_key(a, s, number + span / 2), a->words) ? 0 : span / 2;
    }
    return number;
}

bool sb_sequence_join(archive *a, sequence *parts, size_t count, sequence *whole) {
    size_t pages = 0;
    for (size_t i = 0; i < count; i++) {
        pages += parts[i].page_count;
    }
    uint64_t *index = a->pages.failed ? NULL : sb_archive_alloc(a, pages * index_entry_bytes(a));
    *whole = (sequence){.index = index, .capacity = pages};
    for (sequence *part = parts; part < parts + count; part++) {
        if (index != NULL && part->page_count > 0) {
            memcpy(page_at(a, whole, whole->page_count), part->index,
                   part->page_count * index_entry_bytes(a));
            whole->page_count += part->page_count;
            whole->count += part->count;
            whole->largest_page = max_size(whole->largest_page, part->largest_page);
            part->page_count = 0;
        }
        sb_sequence_free(a, part);
    }
    return index != NULL;
}

void sb_sequence_free(archive *a, sequence *s) {
    if (!s->borrowed) {
        for (size_t i = 0; i < s->page_count; i++) {
            sb_page_release(&a->pages, page_at(a, s, i));
        }
        sb_free(a->pages.run, s->index, s->capacity * index_entry_bytes(a));
    }
    *s = (sequence){0};
}

sequence_writer sb_writer_open(archive *a, sequence *to, size_t page_bytes, carver *room) {
    sequence_writer w = {.archive = a, .to = to, .page_bytes = page_bytes};
    w.buffer = carve(room, page_bytes + a->block_bytes);
    w.waiting = carve(room, a->block_keys * a->words * sizeof *w.waiting);
    return w;
}

static void write_page(sequence_writer *w) {
    archive *a = w->archive;
    sequence *s = w->to;
    uint64_t *index = a->pages.failed ? NULL
                                      : sb_reserve(a->pages.run, s->index, &s->capacity,
                                                   s->page_count + 1, index_entry_bytes(a));
    if (index == NULL) {
        sb_pages_fail(&a->pages, SB_MEMOUT);
        return;
    }
    s->index = index;
    page *p = page_at(a, s, s->page_count);
    if (sb_page_write(&a->pages, w->buffer, w->used, p)) {
        memcpy(p + 1, w->buffer + sizeof(block_head), a->words * sizeof *index);
        s->page_count++;
        s->largest_page = max_size(s->largest_page, w->used);
    }
}

static void write_block(sequence_writer *w, const uint64_t *keys, size_t count) {
    const archive *a = w->archive;
    uint8_t *block = w->buffer + w->used;
    size_t bytes = sizeof(block_head) + a->words * sizeof *keys;
    memcpy(block + sizeof(block_head), keys, a->words * sizeof *keys);
    bytes += a->work->encode(keys, count, block + bytes, a->words);
    memcpy(block, &(block_head){(uint16_t)bytes, (uint16_t)count}, sizeof(block_head));
    if (w->used + bytes + PAGE_SLACK > w->page_bytes) {
        write_page(w);
        memmove(w->buffer, block, bytes);
        w->used = 0;
    }
    w->used += bytes;
    w->to->count += count;
}

void sb_writer_put(sequence_writer *w, const uint64_t *keys, size_t count) {
    const archive *a = w->archive;
    while (count > 0) {
        size_t taken = min_size(count, a->block_keys - w->waiting_count);
        memcpy(w->waiting + w->waiting_count * a->words, keys, taken * a->words * sizeof *keys);
        w->waiting_count += taken;
        keys += taken * a->words;
        count -= taken;
        if (w->waiting_count == a->block_keys) {
            write_block(w, w->waiting, a->block_keys);
            w->waiting_count = 0;
        }
    }
}

void sb_writer_finish(sequence_writer *w) {
    if (w->waiting_count > 0) {
        write_block(w, w->waiting, w->waiting_count);
    }
    if (w->used > 0) {
        write_page(w);
    }
}
