// The layered search's loops over keys, vector and portable, on keys of awkward patterns.
#include "fixtures.h"

#include "base/processor.h"
#include "containers/layers/key_work.h"

#include <stdlib.h>

enum { MOST_KEYS = 3000, MOST_WORDS = 3, PATTERNS = 6, BLOCK = 128 };

static size_t words;

static int by_key(const void *left, const void *right) {
    return key_less(right, left, words) - key_less(left, right, words);
}

static uint64_t draw_word(uint64_t seed, size_t position, size_t pattern) {
    uint64_t random = key_hash((const uint64_t[]){seed, position}, 2);
    const uint64_t extremes[] = {0, 1, INT64_MAX, (uint64_t)INT64_MIN, UINT64_MAX};
    const uint64_t choices[PATTERNS] = {random,   random >> (random >> 20) % 64,
                                        0,        extremes[(random >> 32) % SB_COUNT_OF(extremes)],
                                        position, ~(position / 2)};
    return choices[pattern];
}

static void check_codes(const key_work *work, const uint64_t *keys, size_t count) {
    uint8_t code[BLOCK * MOST_WORDS * 10];
    uint64_t decoded[(BLOCK + 1) * MOST_WORDS];
    size_t bytes = work->encode(keys, count, code, words);
    memset(code + bytes, 0xFF, sizeof code - bytes);
    key_copy(decoded, keys, words);
    work->decode(code, decoded, count, words);
    assert_memory_equal(decoded, keys, count * words * sizeof *keys);
}

static void check_keys(const key_work *work, size_t count, size_t pattern) {
    static uint64_t keys[MOST_KEYS * MOST_WORDS];
    static uint64_t expected[MOST_KEYS * MOST_WORDS];
    static uint64_t scratch[2 * MOST_KEYS * MOST_WORDS];
    for (size_t i = 0; i < count * words; i++) {
        keys[i] = expected[i] = draw_word(count, i, pattern);
    }
    qsort(expected, count, words * sizeof *keys, by_key);
    size_t distinct = 0;
    for (const uint64_t *key = expected; key < expected + count * words; key += words) {
        if (distinct == 0 || !key_equal(key, expected + (distinct - 1) * words, words)) {
            memmove(expected + distinct++ * words, key, words * sizeof *key);
        }
    }
    assert_int_equal(work->sort(keys, count, scratch, words), distinct);
    assert_memory_equal(keys, expected, distinct * words * sizeof *keys);
    for (size_t first = 0; first < distinct; first += BLOCK) {
        check_codes(work, keys + first * words, min_size(BLOCK, distinct - first));
    }
}

static void sorted_keys_survive_their_code(void **state) {
    (void)state;
    for (words = 1; words <= MOST_WORDS; words++) {
        for (size_t count = 0; count < MOST_KEYS; count += 1 + count / 40) {
            for (size_t pattern = 0; pattern < PATTERNS; pattern++) {
                check_keys(&sb_key_work_portable, count, pattern);
                if (sb_use_avx2()) {
                    check_keys(&sb_key_work_avx2, count, pattern);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sorted_keys_survive_their_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
