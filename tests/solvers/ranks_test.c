// Layers in two bits a state are those of a plain BFS.
#include "psvn_samples.h"
#include "tiles_fixtures.h"

#include "containers/store.h"
#include "domains/psvn/packed/ranking.h"

#include <searchbench/enumerate.h>
#include <searchbench/psvn.h>

enum { MOST_LAYERS = 64, BOARD_WORDS = 2 };

typedef struct layer_counts {
    uint64_t at[MOST_LAYERS];
} layer_counts;

static layer_counts plain_layers(const sb_instance *start) {
    sb_run run;
    sb_run_open(&run, start, &(sb_limits){0});
    sb_store boards = sb_store_open(&run, BOARD_WORDS, 0);
    uint64_t board[BOARD_WORDS] = {0};
    memcpy(board, start->cells, start->cell_count);
    sb_store_add(&boards, board);
    layer_counts counts = {{0}};
    for (size_t next = 0, depth = 0; next < boards.count; depth++) {
        counts.at[depth] = boards.count - next;
        for (size_t end = boards.count; next < end; next++) {
            for (sb_move move = 0; move <= start->cell_count; move++) {
                key_copy(board, sb_store_key(&boards, next), BOARD_WORDS);
                if (start->domain->play(start, (uint8_t *)board, move)) {
                    sb_store_add(&boards, board);
                }
            }
        }
    }
    sb_store_close(&boards);
    return counts;
}

static void note_layer(int64_t distance, uint64_t states, void *context) {
    assert_in_range(distance, 0, MOST_LAYERS - 1);
    ((layer_counts *)context)->at[distance] = states;
}

// Sorted layers would not fit in so little, and would fail to find the scratch folder.
static sb_enumeration cramped(layer_counts *counts, uint64_t bytes) {
    return (sb_enumeration){.size = sizeof(sb_enumeration),
                            .limits.bytes = bytes,
                            .scratch = "/dev/null/none",
                            .visit = note_layer,
                            .context = counts};
}

static void check_corpus(sb_corpus corpus) {
    for (size_t i = 0; i < corpus.count; i++) {
        layer_counts expected = plain_layers(&corpus.instances[i]);
        layer_counts counts = {{0}};
        sb_enumeration wanted = cramped(&counts, 64 << 10);
        assert_int_equal(sb_enumerate(&corpus.instances[i], &wanted, &(sb_error){0}), SB_SOLVED);
        assert_memory_equal(&counts, &expected, sizeof counts);
    }
    sb_corpus_free(&corpus);
}

static void tiles_of_each_shape_from_any_start(void **state) {
    (void)state;
    static const char *const shapes[] = {"2x2", "3x2", "2x3", "4x2", "2x4", "3x3"};
    for (size_t i = 0; i < SB_COUNT_OF(shapes); i++) {
        check_corpus(draw_tiles((tiles_kind){shapes[i], "blank-first", "unit"}, -1, 4));
    }
}

static void pancakes_of_each_height(void **state) {
    (void)state;
    for (int height = 2; height <= 8; height++) {
        check_corpus(draw_sample((sample){"pancake", {height, -1}, 2}));
    }
}

static void tall_stacks_begin_with_the_layers_of_the_formula(void **state) {
    (void)state;
    for (int n = 9; n <= 12; n++) {
        sb_corpus corpus = draw_sample((sample){"pancake", {n, -1}, 1});
        layer_counts counts = {{0}};
        sb_enumeration wanted = cramped(&counts, 0);
        wanted.limits.nodes = 2000;
        assert_int_equal(sb_enumerate(corpus.instances, &wanted, &(sb_error){0}), SB_TIMEOUT);
        assert_int_equal(counts.at[2], (n - 1) * (n - 2));
        assert_int_equal(counts.at[3], (n - 1) * (n - 2) * (n - 2) - 1);
        sb_corpus_free(&corpus);
    }
}

static bool has_counts(const psvn_counts *counts, const uint8_t *cells) {
    bool has = true;
    for (size_t i = 0; i < counts->space->positions * SAMPLE_MOST_VALUES; i++) {
        size_t part = i / SAMPLE_MOST_VALUES;
        int wanted = counts->in_part[part][i % SAMPLE_MOST_VALUES];
        int found = 0;
        for (size_t position = 0; position < counts->space->positions; position++) {
            found +=
                is_counted_in(counts, part, position) && cells[position] == i % SAMPLE_MOST_VALUES;
        }
        has &= wanted == COUNT_VARIES || wanted == found;
    }
    return has;
}

static size_t check_ranking(const psvn_counts *counts, const psvn_puzzle *puzzle,
                            const psvn_ranking *ranking) {
    const psvn_layout *layout = &puzzle->machine.layout;
    uint8_t cells[SAMPLE_LIVE + SAMPLE_PADDING] = {0};
    size_t ranked = 0;
    for (size_t number = 0; numbered_state(puzzle, number, cells); number++) {
        uint64_t key[PSVN_MAX_WORDS] = {0};
        uint64_t back[PSVN_MAX_WORDS] = {0};
        for (size_t i = 0; i < counts->space->positions; i++) {
            key[layout->fields[i].word] |= field_bits(layout->fields[i], cells[i]);
        }
        if (has_counts(counts, cells)) {
            uint64_t rank = 0;
            sb_psvn_rank(ranking, key, 1, &rank);
            assert_true(rank < ranking->size);
            sb_psvn_unrank(ranking, &rank, 1, back);
            assert_memory_equal(key, back, sizeof key);
            ranked++;
        }
    }
    return ranked;
}

static void psvn_ranks_are_exact_and_leave_no_hole(void **state) {
    (void)state;
    sb_random random = {6};
    for (int left = 150; left > 0;) {
        psvn_puzzle *puzzle = draw_puzzle(&random);
        if (puzzle == NULL) {
            continue;
        }
        const psvn_laws *laws = &puzzle->machine.laws;
        psvn_counts counts;
        psvn_ranking ranking;
        assert_true(sb_psvn_count_values(&puzzle->arena, &laws->space, laws->part_of, &counts));
        if (sb_psvn_make_ranking(&puzzle->arena, &counts, &puzzle->machine.layout, &ranking)) {
            assert_int_equal(check_ranking(&counts, puzzle, &ranking), ranking.size);
            left--;
        }
        sb_psvn_close(puzzle);
    }
}

static void psvn_goes_on_in_two_bits_and_each_allocation_may_fail(void **state) {
    (void)state;
    psvn_puzzle *puzzle = open_text("8\n8 8 8 8 8 8 8 8\n"
                                    "a b - - - - - - => b a - - - - - -\n"
                                    "a b c - - - - - => c b a - - - - -\n"
                                    "a b c d - - - - => d c b a - - - -\n"
                                    "a b c d e - - - => e d c b a - - -\n"
                                    "a b c d e f - - => f e d c b a - -\n"
                                    "a b c d e f g - => g f e d c b a -\n"
                                    "a b c d e f g h => h g f e d c b a\n"
                                    "GOAL 0 1 2 3 4 5 6 7\n");
    sb_corpus stack = draw_sample((sample){"pancake", {8, -1}, 1});
    layer_counts expected = plain_layers(stack.instances);
    layer_counts counts = {{0}};
    uint64_t live = 0;
    sb_enumeration wanted = cramped(&counts, 400 << 10); // Less than a hash table of all.
    wanted.limits.live_bytes = &live;
    wanted.limits.failing_allocation = 1;
    while (sb_psvn_enumerate(&puzzle->domain, &wanted, &(sb_error){0}) != SB_SOLVED) {
        assert_int_equal(live, 0);
        assert_in_range(wanted.limits.failing_allocation++, 1, 100);
    }
    assert_memory_equal(&counts, &expected, sizeof counts);
    sb_corpus_free(&stack);
    sb_psvn_close(puzzle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_of_each_shape_from_any_start),
        cmocka_unit_test(pancakes_of_each_height),
        cmocka_unit_test(tall_stacks_begin_with_the_layers_of_the_formula),
        cmocka_unit_test(psvn_ranks_are_exact_and_leave_no_hole),
        cmocka_unit_test(psvn_goes_on_in_two_bits_and_each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
