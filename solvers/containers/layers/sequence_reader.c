#include "containers/layers/sequence.h"

sequence_reader sb_reader_open(archive *a, const sequence *from, carver *room) {
    sequence_reader r = {.archive = a, .from = from, .end_page = from->page_count};
    r.buffer = carve(room, a->pages.never_spills ? 0 : from->largest_page + PAGE_SLACK);
    size_t keys = min_size(2 * a->block_keys, from->count) + 1;
    r.keys = r.window = carve(room, keys * a->words * sizeof *r.window);
    return r;
}

static bool load_page(sequence_reader *r) {
    archive *a = r->archive;
    if (r->next_page > r->first_spent && r->next_page <= r->end_spent) {
        sb_page_release(&a->pages, page_at(a, r->from, r->next_page - 1));
    }
    if (r->next_page >= r->end_page || a->pages.failed) {
        return false;
    }
    const page *p = page_at(a, r->from, r->next_page++);
    const uint8_t *bytes = sb_page_read(&a->pages, p, r->buffer);
    if (bytes == NULL) {
        return sb_pages_fault(&a->pages, "read");
    }
    r->block = bytes;
    r->blocks_end = bytes + p->bytes;
    return true;
}

static block_head read_head(const sequence_reader *r, const uint8_t *block, uint64_t *key) {
    block_head head;
    memcpy(&head, block, sizeof head);
    memcpy(key, block + sizeof head, r->archive->words * sizeof *key);
    return head;
}

bool sb_reader_fill(sequence_reader *r) {
    const archive *a = r->archive;
    size_t key_bytes = a->words * sizeof *r->keys;
    if (r->count < a->block_keys && (r->block != r->blocks_end || load_page(r))) {
        r->keys = memmove(r->window, r->keys, r->count * key_bytes);
        uint64_t *keys = r->keys + r->count * a->words;
        block_head head = read_head(r, r->block, keys);
        a->work->decode(r->block + sizeof head + key_bytes, keys, head.count, a->words);
        r->block += head.bytes;
        r->count += head.count;
    }
    return r->count > 0;
}

size_t sb_reader_ready(const sequence_reader *r, const uint64_t *last) {
    size_t words = r->archive->words;
    if (last == NULL || r->count == 0 || !key_less(last, r->keys + (r->count - 1) * words, words)) {
        return r->count;
    }
    if (key_less(last, r->keys, words)) {
        return 0;
    }
    size_t found = 0;
    for (size_t span = r->count; span > 1; span -= span / 2) {
        found += span / 2 * !key_less(last, r->keys + (found + span / 2) * words, words);
    }
    return found + 1;
}

// With no keys ready, goes on to the block that would hold the key.
static void skip_blocks(sequence_reader *r, const uint64_t *key) {
    const archive *a = r->archive;
    if (r->next_page < r->end_page &&
        !key_less(key, first_key(a, r->from, r->next_page), a->words)) {
        r->next_page = sb_sequence_find(a, r->from, key);
        r->block = r->blocks_end;
        load_page(r);
    }
    for (const uint8_t *block = r->block; block != r->blocks_end;) {
        block_head head = read_head(r, block, r->window);
        if (key_less(key, r->window, a->words)) {
            break;
        }
        r->block = block;
        block += head.bytes;
    }
}

bool sb_reader_skip(sequence_reader *r, const uint64_t *key) {
    size_t words = r->archive->words;
    do {
        size_t passed = sb_reader_ready(r, key);
        passed -= passed > 0 && key_equal(r->keys + (passed - 1) * words, key, words);
        reader_take(r, passed);
        if (r->count > 0) {
            return true;
        }
        skip_blocks(r, key);
    } while (sb_reader_fill(r));
    return false;
}

void sb_reader_start(sequence_reader *r, key_span span, bool consume) {
    const archive *a = r->archive;
    if (span.last != NULL && r->end_page > 0) {
        r->end_page = sb_sequence_find(a, r->from, span.last) + 1;
    }
    if (consume) {
        r->first_spent = span.after != NULL ? sb_sequence_find(a, r->from, span.after) + 1 : 0;
        r->end_spent = r->end_page - (span.last != NULL && r->end_page > 0);
    }
    if (span.after != NULL && sb_reader_skip(r, span.after)) {
        reader_take(r, sb_reader_ready(r, span.after));
    }
}
