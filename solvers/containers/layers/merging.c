// Merging sequences, a stretch of keys at a time.
//
// A stretch of every input goes into a small hash set, the same stretch of every sieve is struck
// from it, and only what is left is sorted. So no key passes through a heap, whose branches a
// processor cannot foresee.
#include "containers/layers/layers.h"

enum {
    STRETCH_BLOCKS = 16,
    SLOTS_PER_KEY = 8,
    MARKS_PER_SLOT = 8,
    PARTS_PER_LANE = 4,
    SAMPLES_PER_PART = 64,
    INPUT_KEY_WORK = 8, // In keys of a sieve.
    SPARSE_FROM = 32,   // In a sieve so many times the size of the inputs, keys are looked up.
};

typedef struct merge {
    layering *l;
    merge_order order;
    uint64_t input_keys;
    size_t stretch_keys;
    size_t page_bytes;
    size_t part_count;
    uint64_t *borders; // The last key of each part but the last.
    sequence *parts;
} merge;

typedef struct merge_room {
    sequence_writer writer;
    key_set set;
    size_t capacity;
    uint64_t *scratch;
    sequence_reader *readers; // The inputs', then the sieves'.
} merge_room;

// The inputs, and then the sieves.
static const sequence *sequence_at(const merge *m, size_t number) {
    size_t inputs = m->order.input_count;
    return number < inputs ? &m->order.inputs[number] : &m->order.sieves[number - inputs];
}

static merge_room lay_out(const merge *m, sequence *part, carver *c) {
    archive *a = &m->l->archive;
    const merge_order *order = &m->order;
    merge_room room = {.writer = sb_writer_open(a, part, m->page_bytes, c)};
    room.capacity =
        min_size(m->stretch_keys + order->input_count * 2 * a->block_keys, m->input_keys) + 2;
    size_t slots = min_size(sb_place_bytes(room.capacity * SLOTS_PER_KEY), UINT16_MAX + 1);
    room.set.slot_mask = slots - 1;
    room.set.slots = carve(c, slots * sizeof *room.set.slots);
    room.set.slot_of = carve(c, room.capacity * sizeof *room.set.slot_of);
    room.set.struck = carve(c, room.capacity * sizeof *room.set.struck);
    room.set.mark_mask = min_size(slots * MARKS_PER_SLOT, MOST_MARKS) - 1;
    room.set.marks = carve(c, room.set.mark_mask / 8 + 1);
    room.set.keys = carve(c, room.capacity * a->words * sizeof *room.set.keys);
    room.scratch = carve(c, sort_scratch_words(room.capacity, a->words) * sizeof *room.scratch);
    size_t inputs = order->input_count;
    room.readers = carve(c, (inputs + order->sieve_count) * sizeof *room.readers);
    for (size_t i = 0; i < inputs + order->sieve_count; i++) {
        sequence_reader reader = sb_reader_open(a, sequence_at(m, i), c);
        if (room.readers != NULL) {
            room.readers[i] = reader;
        }
    }
    return room;
}

// What lay_out() takes at most for each key of the set.
static size_t bytes_per_key(const archive *a) {
    return 2 * a->words * sizeof(uint64_t) + (a->words > 1 ? 14 : 4) +
           2 * SLOTS_PER_KEY * sizeof(uint16_t);
}

static size_t stretch_keys(const layering *l) {
    const archive *a = &l->archive;
    return min_size(STRETCH_BLOCKS * a->block_keys,
                    sb_layers_allowance(l) / 8 / bytes_per_key(a) + 1);
}

size_t sb_layers_fan_in(const layering *l) {
    const archive *a = &l->archive;
    size_t window_keys = 2 * a->block_keys + 1;
    size_t each = l->largest_page + sizeof(sequence_reader) + 256 +
                  window_keys * (a->words * sizeof(uint64_t) + bytes_per_key(a));
    size_t fixed = each + a->block_bytes + MOST_MARKS / 8 + stretch_keys(l) * bytes_per_key(a);
    size_t allowance = sb_layers_allowance(l);
    size_t affordable = (allowance - min_size(fixed, allowance)) / each;
    return max_size(min_size(affordable, MOST_FAN_IN), LEAST_FAN_IN);
}

// Adds the inputs' keys up to some point, which becomes `last`. False if there are no more.
static bool add_keys(const merge *m, merge_room *room, const uint64_t *border, uint64_t *last) {
    const archive *a = &m->l->archive;
    sequence_reader *end = room->readers + m->order.input_count;
    const uint64_t *least = NULL;
    for (sequence_reader *r = room->readers; r < end; r++) {
        size_t ready = sb_reader_fill(r) ? sb_reader_ready(r, border) : 0;
        const uint64_t *key = ready > 0 ? r->keys + (ready - 1) * a->words : NULL;
        if (key != NULL && (least == NULL || key_less(key, least, a->words))) {
            least = key;
        }
    }
    if (least == NULL) {
        return false;
    }
    key_copy(last, least, a->words);
    for (sequence_reader *r = room->readers; r < end; r++) {
        size_t count = sb_reader_ready(r, last);
        if (count > 0) {
            a->work->add(&room->set, reader_take(r, count), count, a->words);
        }
    }
    return true;
}

static bool is_sparse(const merge *m, const sequence *sieve) {
    return sieve->count / SPARSE_FROM > m->input_keys;
}

// Keeps those of the sorted keys that the sieve lacks.
static size_t look_up(sequence_reader *sieve, uint64_t *keys, size_t count, size_t words) {
    size_t left = 0;
    for (const uint64_t *key = keys; key < keys + count * words; key += words) {
        if (!sb_reader_skip(sieve, key) || !key_equal(sieve->keys, key, words)) {
            memmove(keys + left++ * words, key, words * sizeof *key);
        }
    }
    return left;
}

static void write_stretch(const merge *m, merge_room *room, const uint64_t *last) {
    const archive *a = &m->l->archive;
    sequence_reader *sieves = room->readers + m->order.input_count;
    sequence_reader *end = sieves + m->order.sieve_count;
    for (sequence_reader *r = sieves; r < end; r++) {
        size_t count = 0;
        while (!is_sparse(m, r->from) && (r->count > 0 || sb_reader_fill(r)) &&
               (count = sb_reader_ready(r, last)) > 0) {
            a->work->strike(&room->set, reader_take(r, count), count, a->words);
        }
    }
    uint64_t *keys = room->set.keys;
    size_t left = a->work->drain(&room->set, a->words);
    left = m->order.input_count > 1 ? a->work->sort(keys, left, room->scratch, a->words) : left;
    for (sequence_reader *r = sieves; r < end; r++) {
        left = is_sparse(m, r->from) ? look_up(r, keys, left, a->words) : left;
    }
    sb_writer_put(&room->writer, keys, left);
}

static void merge_part(void *context, size_t number, carver memory) {
    const merge *m = context;
    size_t words = m->l->archive.words;
    merge_room room = lay_out(m, &m->parts[number], &memory);
    memset(room.set.slots, 0, (room.set.slot_mask + 1) * sizeof *room.set.slots);
    memset(room.set.struck, 0, room.capacity * sizeof *room.set.struck);
    memset(room.set.marks, 0, room.set.mark_mask / 8 + 1);
    memset(room.set.keys, 0, words * sizeof *room.set.keys);
    key_span span = {number > 0 ? m->borders + (number - 1) * words : NULL,
                     number + 1 < m->part_count ? m->borders + number * words : NULL};
    for (size_t i = 0; i < m->order.input_count + m->order.sieve_count; i++) {
        sb_reader_start(&room.readers[i], span, m->order.consume && i < m->order.input_count);
    }
    for (size_t done = 0; done < m->order.key_count;) {
        size_t some = min_size(m->order.key_count - done, m->stretch_keys);
        const uint64_t *keys = m->order.keys + done * words;
        done += some;
        if (m->order.sieve_count == 0) {
            sb_writer_put(&room.writer, keys, some);
        } else {
            m->l->archive.work->add(&room.set, keys, some, words);
            write_stretch(m, &room, keys + (some - 1) * words);
        }
    }
    KEY_ROOM(last);
    for (bool more = m->order.input_count > 0; more && sb_layers_go_on(m->l);) {
        while (more && room.set.count < m->stretch_keys) {
            more = add_keys(m, &room, span.last, last);
        }
        if (room.set.count > 0) {
            write_stretch(m, &room, last);
        }
    }
    sb_writer_finish(&room.writer);
}

static uint64_t work_of(const merge *m, size_t number) {
    const sequence *s = sequence_at(m, number);
    return number < m->order.input_count ? s->count * INPUT_KEY_WORK
           : is_sparse(m, s)             ? 0
                                         : s->count;
}

// Cuts the keys into parts of about equal work, by a sample of the pages.
static void choose_borders(merge *m, size_t samples) {
    const archive *a = &m->l->archive;
    uint64_t work = 0;
    for (size_t i = 0; i < m->order.input_count + m->order.sieve_count; i++) {
        work += work_of(m, i);
    }
    uint64_t passed = 0;
    for (size_t i = 0, chosen = 0; i < samples; i++) {
        for (; passed + work_of(m, chosen) <= work / samples * i; chosen++) {
            passed += work_of(m, chosen);
        }
        const sequence *s = sequence_at(m, chosen);
        // Multiples of the golden ratio spread evenly, however few of them a sequence gets.
        size_t number = (size_t)((uint128)(i * 0x9E3779B97F4A7C15U) * s->page_count >> 64);
        key_copy(m->borders + i * a->words, first_key(a, s, number), a->words);
    }
    size_t distinct = a->work->sort(m->borders, samples, m->borders + samples * a->words, a->words);
    m->part_count = min_size(m->part_count, distinct);
    for (size_t i = 1; i < m->part_count; i++) {
        key_copy(m->borders + (i - 1) * a->words,
                 m->borders + i * distinct / m->part_count * a->words, a->words);
    }
}

bool sb_layers_merge(layering *l, merge_order order, sequence *merged) {
    archive *a = &l->archive;
    merge m = {.l = l, .order = order, .input_keys = order.key_count, .part_count = 1};
    for (size_t i = 0; i < order.input_count; i++) {
        m.input_keys += order.inputs[i].count;
    }
    m.page_bytes = sb_layers_page_bytes(l, m.input_keys / 2);
    m.stretch_keys = stretch_keys(l);
    size_t lanes = sb_layers_lanes_for(l, m.input_keys);
    if (lanes > 1) {
        m.part_count =
            sb_layers_lanes_for(l, m.input_keys / 16) == l->lanes ? lanes * PARTS_PER_LANE : lanes;
    }
    size_t samples = lanes > 1 ? m.part_count * SAMPLES_PER_PART : 0;
    size_t part_bytes = m.part_count * sizeof *m.parts;
    size_t bytes = part_bytes +
                   (samples * a->words + sort_scratch_words(samples, a->words)) * sizeof(uint64_t);
    *merged = (sequence){0};
    m.parts = sb_archive_alloc(a, bytes);
    if (m.parts == NULL) {
        return false;
    }
    m.borders = (uint64_t *)(m.parts + m.part_count);
    memset(m.parts, 0, part_bytes);
    if (samples > 0) {
        choose_borders(&m, samples);
    }
    carver needed = {0};
    lay_out(&m, NULL, &needed);
    sb_layers_work(l, needed.used, m.part_count, merge_part, &m);
    bool joined = sb_sequence_join(a, m.parts, m.part_count, merged);
    sb_free(l->run, m.parts, bytes);
    return joined;
}
