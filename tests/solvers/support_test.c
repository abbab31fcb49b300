// The containers and the table cache on their own.
#include "fixtures.h"

#include "base/table_cache.h"
#include "containers/bucket_queue.h"
#include "containers/key_sort.h"
#include "containers/key_stream.h"
#include "containers/state_store.h"

#include <stdlib.h>
#include <unistd.h>

static sb_run fresh_run(void) {
    static const sb_solver solver;
    sb_run run;
    sb_run_start(&run, &solver, NULL, &(sb_limits){0});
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

static void the_queue_orders_by_f_then_h_then_newest(void **state) {
    (void)state;
    sb_run run = fresh_run();
    bucket_queue queue = queue_open(&run, 5);
    for (uint32_t item = 0; item < 400; item++) {
        assert_true(queue_push(&queue, item % 4 < 2 ? 50 : 5, item % 2 == 0 ? 4 : 1, item));
    }
    for (uint32_t popped = 0; popped < 400; popped++) {
        int h = 0;
        uint32_t item = 0;
        while (!queue_pop(&queue, &h, &item)) {
            sb_queue_advance(&queue);
        }
        assert_int_equal(queue.f, popped < 200 ? 5 : 50);
        assert_int_equal(item, 399 - popped / 100 - popped % 100 * 4);
    }
    sb_queue_close(&queue);
    assert_int_equal(run.live_bytes, 0);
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

static void a_damaged_cache_is_not_believed(void **state) {
    (void)state;
    char folder[] = "cache-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    setenv("SEARCHBENCH_CACHE_DIR", folder, 1);
    char path[64];
    snprintf(path, sizeof path, "%s/test-4.table", folder);
    const cache_identity identity = {"test", "inputs", 6};
    const uint8_t table[] = "a table";
    uint8_t loaded[sizeof table] = {0};
    assert_false(sb_cache_load(&identity, 4, loaded, sizeof table));
    // A changed byte, a changed checksum, and a byte too many.
    for (long offset = 0; offset <= 16; offset += 8) {
        sb_cache_save(&identity, 4, table, sizeof table);
        assert_true(sb_cache_load(&identity, 4, loaded, sizeof table));
        assert_memory_equal(loaded, table, sizeof table);
        FILE *file = fopen(path, "r+b");
        fseek(file, offset, SEEK_SET);
        fputs("xx", file);
        fclose(file);
        assert_false(sb_cache_load(&identity, 4, loaded, sizeof table));
        assert_int_equal(loaded[3], 0);
    }
    sb_cache_save(&(cache_identity){"test", "others", 6}, 4, table, sizeof table);
    assert_false(sb_cache_load(&identity, 4, loaded, sizeof table));
    assert_int_equal(truncate(path, 5), 0);
    assert_false(sb_cache_load(&identity, 4, loaded, sizeof table));
    assert_int_equal(unlink(path) | rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_store_tells_apart_keys_with_one_hash),
        cmocka_unit_test(the_store_grows_without_doubling_its_peak),
        cmocka_unit_test(the_queue_orders_by_f_then_h_then_newest),
        cmocka_unit_test(sorted_keys_survive_compression),
        cmocka_unit_test(a_damaged_cache_is_not_believed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
