// The containers on their own.
#include "fixtures.h"

#include "containers/bucket_queue.h"
#include "containers/key_sort.h"
#include "containers/key_stream.h"
#include "containers/state_store.h"

#include <stdlib.h>

static sb_run fresh_run(void) {
    sb_run run;
    sb_run_open(&run, NULL, &(sb_limits){0});
    return run;
}

static void the_store_tells_apart_keys_with_one_hash(void **state) {
    (void)state;
    const store_layout layout = {2, 2};
    sb_run run = fresh_run();
    state_store store = store_open(&run, layout);
    assert_true(store_reserve(&store, layout, 100));
    for (uint64_t i = 0; i < 200; i++) {
        // The last bucket, so that the search also wraps round.
        assert_int_equal(store_add(&store, layout, (uint64_t[]){7, i % 100}, UINT64_MAX), i % 100);
    }
    assert_int_equal(store_find(&store, layout, (uint64_t[]){7, 100}, UINT64_MAX), STORE_ABSENT);
    sb_store_close(&store);
    assert_int_equal(run.live_bytes, 0);
}

static void the_store_grows_without_doubling_its_peak(void **state) {
    (void)state;
    const store_layout layout = {2, 2};
    sb_run run = fresh_run();
    state_store store = store_open(&run, layout);
    for (uint64_t i = 0; i < 6000000; i += STORE_BATCH_KEYS) {
        uint64_t keys[2 * STORE_BATCH_KEYS] = {0};
        for (size_t k = 0; k < STORE_BATCH_KEYS; k++) {
            keys[2 * k] = i + k;
        }
        assert_true(store_reserve(&store, layout, STORE_BATCH_KEYS));
        store_add_all(&store, layout, keys, STORE_BATCH_KEYS);
        assert_true(store.count < 5000000 || run.peak_bytes <= 24 * store.count);
    }
    assert_int_equal(store_put(&store, layout, (uint64_t[]){12345, 0}), 12345);
    sb_store_close(&store);
}

// Keys come again and again, and each must keep the number of its first arrival.
SB_INLINE void check_huge_store(store_layout layout) {
    enum { KEYS = 60000 };
    static uint32_t numbers[KEYS];
    memset(numbers, 0xFF, sizeof numbers);
    sb_run run = fresh_run();
    state_store store = store_open(&run, layout);
    store.huge_from = 0;
    sb_random random = {layout.record_words};
    uint32_t count = 0;
    for (size_t batch = 1; batch <= STORE_BATCH_KEYS; batch++) {
        uint64_t keys[2 * STORE_BATCH_KEYS] = {0};
        for (size_t k = 0; k < batch; k++) {
            uint64_t key = keys[k * layout.key_words] = sb_random_below(&random, KEYS);
            numbers[key] = numbers[key] == STORE_ABSENT ? count++ : numbers[key];
        }
        assert_true(store_reserve(&store, layout, batch));
        store_add_all(&store, layout, keys, batch);
        assert_int_equal(store.count, count);
    }
    assert_true(store.block_bits > 0);
    for (uint64_t key = 0; key < KEYS; key++) {
        uint64_t words[2] = {key, 0};
        assert_int_equal(store_find(&store, layout, words, key_hash(words, layout.key_words)),
                         numbers[key]);
    }
    sb_store_close(&store);
    assert_int_equal(run.live_bytes, 0);
}

static void a_store_whose_slots_name_blocks_is_exact(void **state) {
    (void)state;
    check_huge_store((store_layout){1, 1});
    check_huge_store((store_layout){1, 2});
    check_huge_store((store_layout){2, 2});
}

static void the_queue_orders_by_rank_then_newest(void **state) {
    (void)state;
    enum { ITEMS = 3000 };
    static uint64_t ranks[ITEMS];
    sb_random random = {1};
    for (uint64_t distinct = 3; distinct < 10000; distinct *= 10) {
        sb_run run = fresh_run();
        bucket_queue queue = queue_open(&run);
        for (uint32_t pushed = 0; pushed < ITEMS || queue.count > 0;) {
            if (pushed < ITEMS && (queue.count == 0 || sb_random_below(&random, 3) > 0)) {
                ranks[pushed] = sb_random_below(&random, distinct) << 20;
                assert_true(queue_push(&queue, ranks[pushed], pushed));
                pushed++;
                continue;
            }
            uint32_t best = 0;
            for (uint32_t item = 0; item < pushed; item++) {
                best = ranks[item] <= ranks[best] ? item : best;
            }
            assert_int_equal(queue_least(&queue), ranks[best]);
            assert_int_equal(queue_pop(&queue), best);
            ranks[best] = NO_RANK;
        }
        assert_int_equal(queue_least(&queue), NO_RANK);
        sb_queue_close(&queue);
        assert_int_equal(run.live_bytes, 0);
    }
}

static void sorted_keys_survive_compression(void **state) {
    (void)state;
    enum { COUNT = 5000, WORDS = 3 };
    static uint64_t keys[COUNT * WORDS];
    static uint64_t scratch[2 * COUNT * WORDS];
    sb_random random = {1};
    uint64_t checksum = 0;
    for (size_t i = 0; i < SB_COUNT_OF(keys); i++) {
        keys[i] = sb_random_next(&random) & (i % WORDS == 0 ? UINT64_MAX : 0x8000010000000001U);
        checksum += i % WORDS == WORDS - 1 ? key_hash(keys + i + 1 - WORDS, WORDS) : 0;
    }
    sort_keys(keys, COUNT, scratch, WORDS);
    sb_run run = fresh_run();
    key_stream stream = {0};
    uint64_t key[WORDS];
    stream_origin(key, WORDS);
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(i == 0 || key_less(key, keys + i * WORDS, WORDS));
        assert_true(stream_write(&run, &stream, key, keys + i * WORDS, WORDS));
    }
    stream_origin(key, WORDS);
    for (stream_cursor cursor = cursor_at(stream.first); stream_read(&cursor, key, WORDS);) {
        checksum -= key_hash(key, WORDS);
    }
    assert_int_equal(checksum, 0);
    sb_stream_free(&run, &stream, NULL);
    assert_int_equal(run.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_store_tells_apart_keys_with_one_hash),
        cmocka_unit_test(the_store_grows_without_doubling_its_peak),
        cmocka_unit_test(a_store_whose_slots_name_blocks_is_exact),
        cmocka_unit_test(the_queue_orders_by_rank_then_newest),
        cmocka_unit_test(sorted_keys_survive_compression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
