// The containers on their own.
#include "fixtures.h"

#include "containers/store.h"

#include <string.h>

static sb_run fresh_run(void) {
    sb_run run;
    sb_run_open(&run, NULL, &(sb_limits){0});
    return run;
}

static void the_store_tells_apart_keys_with_one_hash(void **state) {
    (void)state;
    sb_run run = fresh_run();
    sb_store store = sb_store_open(&run, 2, 0);
    assert_true(sb_store_reserve(&store, 100));
    for (uint64_t i = 0; i < 200; i++) {
        // The last bucket, so that the search also wraps round.
        uint64_t key[] = {7, i % 100};
        uint32_t *vacancy = NULL;
        assert_int_equal(store_probe(&store, key, UINT64_MAX, &vacancy, 2),
                         i < 100 ? SB_ABSENT : i % 100);
        assert_true(i >= 100 || store_append(&store, key, UINT64_MAX, vacancy, 2) == i);
    }
    sb_store_close(&store);
    assert_int_equal(run.live_bytes, 0);
}

static void the_store_grows_without_doubling_its_peak(void **state) {
    (void)state;
    sb_run run = fresh_run();
    sb_store store = sb_store_open(&run, 2, 0);
    for (uint64_t i = 0; i < 6000000; i += STORE_BATCH_KEYS) {
        uint64_t keys[2 * STORE_BATCH_KEYS] = {0};
        for (size_t k = 0; k < STORE_BATCH_KEYS; k++) {
            keys[2 * k] = i + k;
        }
        assert_true(sb_store_add_all(&store, keys, STORE_BATCH_KEYS, NULL));
        assert_true(store.count < 5000000 || run.peak_bytes <= 24 * store.count);
    }
    assert_int_equal(sb_store_add(&store, (uint64_t[]){12345, 0}), 12345);
    sb_store_close(&store);
}

// Keys come again and again, and each must keep the number of its first arrival.
static void check_huge_store(size_t words, size_t own_words) {
    enum { KEYS = 60000 };
    static uint32_t numbers[KEYS];
    memset(numbers, 0xFF, sizeof numbers);
    sb_run run = fresh_run();
    sb_store store = sb_store_open(&run, words, own_words);
    store.huge_from = 0;
    sb_random random = {words + own_words};
    uint32_t count = 0;
    for (size_t batch = 1; batch <= STORE_BATCH_KEYS; batch++) {
        uint64_t keys[2 * STORE_BATCH_KEYS] = {0};
        for (size_t k = 0; k < batch; k++) {
            uint64_t key = keys[k * words] = sb_random_below(&random, KEYS);
            numbers[key] = numbers[key] == SB_ABSENT ? count++ : numbers[key];
        }
        uint32_t given[STORE_BATCH_KEYS];
        assert_true(sb_store_add_all(&store, keys, batch, batch % 2 == 0 ? given : NULL));
        for (size_t k = 0; batch % 2 == 0 && k < batch; k++) {
            assert_int_equal(given[k], numbers[keys[k * words]]);
        }
        assert_int_equal(store.count, count);
    }
    assert_true(store.block_bits > 0);
    for (uint64_t key = 0; key < KEYS; key++) {
        assert_int_equal(sb_store_find(&store, (uint64_t[]){key, 0}), numbers[key]);
    }
    sb_store_close(&store);
    assert_int_equal(run.live_bytes, 0);
}

static void a_store_whose_slots_name_blocks_is_exact(void **state) {
    (void)state;
    check_huge_store(1, 0);
    check_huge_store(1, 1);
    check_huge_store(2, 0);
}

static void the_queue_orders_by_rank_then_newest(void **state) {
    (void)state;
    enum { ITEMS = 3000 };
    static sb_cost ranks[ITEMS];
    sb_random random = {1};
    for (uint64_t distinct = 3; distinct < 10000; distinct *= 10) {
        sb_run run = fresh_run();
        sb_queue queue = sb_queue_open(&run);
        for (uint32_t pushed = 0; pushed < ITEMS || queue.count > 0;) {
            if (pushed < ITEMS && (queue.count == 0 || sb_random_below(&random, 3) > 0)) {
                ranks[pushed] = (sb_cost)sb_random_below(&random, distinct);
                sb_rank rank = {ranks[pushed] / 2 << 45, (ranks[pushed] % 2 - 1) * SB_MOST_COST};
                assert_true(sb_queue_push(&queue, rank, pushed));
                pushed++;
                continue;
            }
            uint32_t best = 0;
            for (uint32_t item = 0; item < pushed; item++) {
                best = ranks[item] <= ranks[best] ? item : best;
            }
            assert_int_equal(queue.least.priority, (uint64_t)(ranks[best] / 2) << 45);
            assert_int_equal(sb_queue_pop(&queue), best);
            ranks[best] = SB_NEVER;
        }
        assert_int_equal(queue.least.priority, SB_NEVER);
        sb_queue_close(&queue);
        assert_int_equal(run.live_bytes, 0);
    }
}

static void the_queue_orders_many_ranks(void **state) {
    enum { ITEMS = 200000, RANKS = 1 << 18 };
    static uint32_t held[RANKS];
    static uint32_t ranks[ITEMS];
    (void)state;
    sb_random random = {2};
    sb_run run = fresh_run();
    sb_queue queue = sb_queue_open(&run);
    uint32_t least = 0;
    for (uint32_t pushed = 0; pushed < ITEMS || queue.count > 0;) {
        if (pushed < ITEMS && (queue.count == 0 || sb_random_below(&random, 3) > 0)) {
            // Some share one far rank, and some go before all the rest.
            uint32_t drawn = least - least % 64 + (uint32_t)sb_random_below(&random, 100000);
            ranks[pushed] = pushed % 50 == 49 ? RANKS / 2 : drawn % RANKS;
            held[ranks[pushed]]++;
            least = ranks[pushed] < least ? ranks[pushed] : least;
            assert_true(
                sb_queue_push(&queue, (sb_rank){ranks[pushed] / 4, ranks[pushed] % 4}, pushed));
            pushed++;
            continue;
        }
        while (held[least] == 0) {
            least++;
        }
        assert_int_equal(queue.least.priority, least / 4);
        assert_int_equal(ranks[sb_queue_pop(&queue)], least);
        held[least]--;
    }
    assert_non_null(queue.far);
    assert_int_equal(queue.least.priority, SB_NEVER);
    sb_queue_close(&queue);
    assert_int_equal(run.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_store_tells_apart_keys_with_one_hash),
        cmocka_unit_test(the_store_grows_without_doubling_its_peak),
        cmocka_unit_test(a_store_whose_slots_name_blocks_is_exact),
        cmocka_unit_test(the_queue_orders_by_rank_then_newest),
        cmocka_unit_test(the_queue_orders_many_ranks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
