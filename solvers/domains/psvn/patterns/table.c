// Fills a table. Pilots are chosen for the largest groups first, while most slots are free.
#include "domains/psvn/patterns/table.h"

#include "base/allocator.h"

#include <endian.h>

enum {
    STATES_PER_PILOT = 4,
    LARGEST_GROUP = 64,
    SMALL_TABLE_STATES = 1 << 19,
    SMALL_CHECK_BITS = 24,
    LARGE_CHECK_BITS = 4,
    AHEAD = 32, // Of a prefetch.
};

static uint64_t class_hash(size_t position, size_t class) {
    sb_random random = {position * PSVN_MAX_VALUES + class};
    return sb_random_next(&random);
}

static void add_to_chunk(pattern_chunk *chunk, size_t position, psvn_field field,
                         const uint8_t *class_of) {
    for (size_t byte = 0; byte < SB_COUNT_OF(chunk->hashes); byte++) {
        size_t value = byte >> (field.shift - chunk->shift) & field.mask;
        chunk->hashes[byte] ^= class_hash(position, class_of != NULL ? class_of[value] : value);
    }
}

size_t sb_pattern_chunks(const pattern_survey *survey, const psvn_layout *layout,
                         uint8_t (*class_of)[PSVN_MAX_VALUES], pattern_chunk *chunks) {
    size_t count = 0;
    psvn_field first = {0};
    for (size_t i = 0; i < survey->space.positions; i++) {
        size_t position = layout->order[i];
        psvn_field field = layout->fields[position];
        if (survey->space.sizes[position] == 1) {
            continue;
        }
        if (count == 0 || field.word != first.word ||
            field.shift + count_bits(field.mask) > first.shift + 8U) {
            first = field;
            count++;
        }
        if (chunks != NULL) {
            chunks[count - 1].word = first.word;
            chunks[count - 1].shift = first.shift;
            add_to_chunk(&chunks[count - 1], position, field,
                         class_of != NULL ? class_of[position] : NULL);
        }
    }
    return count;
}

typedef struct filler {
    const pattern_survey *survey;
    const pattern_table *table;
    uint16_t *pilots;
    uint8_t *slots;
    uint32_t *starts; // Of each pilot's group in `grouped`.
    uint64_t *grouped;
    uint64_t *taken;
} filler;

// Of the state at `index`, or of the last.
SB_INLINE size_t group_of(const filler *f, size_t index) {
    return scale_hash(f->survey->hashes[min_size(index, f->survey->count - 1)],
                      f->table->pilot_count);
}

static void group_hashes(const filler *f) {
    const pattern_survey *survey = f->survey;
    size_t groups = f->table->pilot_count;
    for (size_t i = 0; i < survey->count; i++) {
        __builtin_prefetch(&f->starts[group_of(f, i + AHEAD)]);
        f->starts[group_of(f, i)]++;
    }
    for (size_t group = 1; group <= groups; group++) {
        f->starts[group] += f->starts[group - 1];
    }
    for (size_t i = 0; i < survey->count; i++) {
        __builtin_prefetch(&f->starts[group_of(f, i + 2 * AHEAD)]);
        __builtin_prefetch(&f->grouped[f->starts[group_of(f, i + AHEAD)]]);
        f->grouped[--f->starts[group_of(f, i)]] = survey->hashes[i];
    }
}

static bool flip(uint64_t *bits, size_t bit) {
    return ((bits[bit / 64] ^= bit_at(bit % 64)) >> bit % 64 & 1) != 0;
}

static bool take_slots(const filler *f, const uint64_t *hashes, size_t count, uint16_t pilot) {
    size_t slots[LARGEST_GROUP];
    uint64_t clash = 0;
    for (size_t i = 0; i < count; i++) {
        slots[i] = pattern_slot(hashes[i], pilot, f->table->slot_count);
        clash |= f->taken[slots[i] / 64] >> slots[i] % 64;
    }
    for (size_t i = 0; (clash & 1) == 0 && i < count; i++) {
        if (!flip(f->taken, slots[i])) { // Two of the group want it.
            for (size_t j = 0; j <= i; j++) {
                flip(f->taken, slots[j]);
            }
            return false;
        }
    }
    return (clash & 1) == 0;
}

// Fails only if two states have one hash, which no estimate may rest on.
static bool choose_pilots(const filler *f) {
    size_t largest = 0;
    for (size_t group = 0; group < f->table->pilot_count; group++) {
        largest = max_size(largest, f->starts[group + 1] - f->starts[group]);
    }
    for (size_t size = largest; size > 0 && largest <= LARGEST_GROUP; size--) {
        for (size_t group = 0; group < f->table->pilot_count; group++) {
            while (f->starts[group + 1] - f->starts[group] == size &&
                   !take_slots(f, f->grouped + f->starts[group], size, f->pilots[group])) {
                if (++f->pilots[group] == UINT16_MAX) {
                    return false;
                }
            }
        }
    }
    return largest <= LARGEST_GROUP;
}

SB_INLINE size_t slot_bit_of(const filler *f, size_t index) {
    uint64_t hash = f->survey->hashes[min_size(index, f->survey->count - 1)];
    return pattern_slot(hash, f->pilots[group_of(f, index)], f->table->slot_count) *
           f->table->slot_bits;
}

static void write_slots(const filler *f) {
    const pattern_table *t = f->table;
    for (size_t i = 0; i < f->survey->count; i++) {
        uint64_t hash = f->survey->hashes[i];
        __builtin_prefetch(&f->pilots[group_of(f, i + 2 * AHEAD)]);
        __builtin_prefetch(f->slots + slot_bit_of(f, i + AHEAD) / 8);
        size_t bit = slot_bit_of(f, i);
        uint64_t slot = (uint64_t)(f->survey->distances[i] + 1) << t->check_bits |
                        (hash & (bit_at(t->check_bits) - 1));
        uint64_t around = 0;
        memcpy(&around, f->slots + bit / 8, sizeof around);
        around |= htole64(slot << bit % 8);
        memcpy(f->slots + bit / 8, &around, sizeof around);
    }
}

// Returns where the table would end.
static size_t plan_table(const pattern_set *set, const pattern_survey *survey, size_t check_bits,
                         pattern_table *t) {
    t->chunks_at = set->bytes;
    t->pilots_at = t->chunks_at + t->chunk_count * sizeof(pattern_chunk);
    t->pilot_count = survey->count / STATES_PER_PILOT + 1;
    t->slots_at = t->pilots_at + t->pilot_count * sizeof(uint16_t);
    t->slot_count = survey->count + survey->count / 4 + LARGEST_GROUP;
    t->check_bits = check_bits;
    t->slot_bits = check_bits + highest_bit(survey->distances[survey->count - 1] + 1) + 1;
    return round_up(t->slots_at + t->slot_count * t->slot_bits / 8 + sizeof(uint64_t), 64);
}

pattern_fit sb_pattern_add(pattern_set *set, size_t bytes, const pattern_survey *survey,
                           const psvn_layout *layout) {
    pattern_table *t = &set->tables[set->count];
    t->chunk_count = sb_pattern_chunks(survey, layout, NULL, NULL);
    size_t end = plan_table(set, survey, SMALL_CHECK_BITS, t);
    if (survey->count > SMALL_TABLE_STATES || end > bytes) {
        end = plan_table(set, survey, LARGE_CHECK_BITS, t);
    }
    if (end > bytes) {
        return PATTERN_TOO_LARGE;
    }
    uint8_t *base = (uint8_t *)set;
    psvn_arena arena = {.run = survey->arena.run};
    filler f = {survey,
                t,
                (uint16_t *)(base + t->pilots_at),
                base + t->slots_at,
                ARENA_ARRAY(&arena, uint32_t, t->pilot_count + 1),
                ARENA_ARRAY(&arena, uint64_t, survey->count),
                ARENA_ARRAY(&arena, uint64_t, t->slot_count / 64 + 1)};
    pattern_fit fit = PATTERN_FAILED;
    if (!arena.failed) {
        group_hashes(&f);
        fit = choose_pilots(&f) ? PATTERN_ADDED : PATTERN_TOO_LARGE;
        set->bytes = end;
    }
    sb_arena_free(&arena);
    if (fit == PATTERN_ADDED) {
        write_slots(&f);
        sb_pattern_chunks(survey, layout, survey->abstraction.class_of,
                          (pattern_chunk *)(base + t->chunks_at));
        set->count++;
    }
    return fit;
}
