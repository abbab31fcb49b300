// The automaton that forbids repeated move sequences, against breadth-first search.
#include "containers/store.h"
#include "domains/tiles/repeats.h"
#include "tiles_fixtures.h"

enum { ROWS = 4000, STATES = 30000, BOARD_WORDS = 4 };

// A board of a byte per cell, then its blank's cell and the history of the first way to it.

// First in, first out finds the first of the shortest ways to each board, and all of those must be
// allowed. Returns how many other moves were forbidden.
static size_t search_from(const tiles_grid *grid, const history_row *rows, int start) {
    sb_run run;
    sb_run_open(&run, NULL, &(sb_limits){0});
    sb_store seen = sb_store_open(&run, BOARD_WORDS, 2);
    uint64_t board[BOARD_WORDS] = {0};
    uint8_t *cells = (uint8_t *)board;
    for (int cell = 0; cell < grid->cells; cell++) {
        cells[cell] = (uint8_t)cell;
    }
    assert_int_equal(sb_store_add(&seen, board), 0);
    sb_store_key(&seen, 0)[BOARD_WORDS] = (uint64_t)start;
    sb_store_key(&seen, 0)[BOARD_WORDS + 1] = first_history(start);
    size_t forbidden = 0;
    for (size_t next = 0; next < seen.count && next < STATES; next++) {
        int blank = (int)sb_store_key(&seen, next)[BOARD_WORDS];
        move_history history = (move_history)sb_store_key(&seen, next)[BOARD_WORDS + 1];
        for (int direction = 0; direction < BLANK_MOVES; direction++) {
            int cell = grid_neighbour(grid, blank, direction);
            bool allowed = (history >> direction & 1) != 0;
            key_copy(board, sb_store_key(&seen, next), BOARD_WORDS);
            uint8_t tile = cells[cell];
            cells[cell] = cells[blank];
            cells[blank] = tile;
            size_t known = seen.count;
            uint32_t number = sb_store_add(&seen, board);
            if (seen.count > known) {
                assert_true(allowed);
                uint64_t *notes = sb_store_key(&seen, number) + BOARD_WORDS;
                notes[0] = (uint64_t)cell;
                notes[1] = next_history(rows, history, direction);
            }
            forbidden += !allowed && number > next;
        }
    }
    sb_store_close(&seen);
    return forbidden;
}

static void the_first_shortest_way_is_never_forbidden(void **state) {
    (void)state;
    static const char *const shapes[] = {"3x2", "3x3", "2x5", "4x4", "5x5"};
    static history_row rows[ROWS];
    for (size_t i = 0; i < SB_COUNT_OF(shapes); i++) {
        sb_corpus corpus = draw_tiles((tiles_kind){shapes[i], "blank-first", "unit"}, 0, 1);
        tiles_grid grid = grid_of(corpus.instances);
        assert_true(sb_tiles_find_repeats(&grid, rows, ROWS));
        for (int start = 0; start < grid.cells; start += 2) {
            assert_true(search_from(&grid, rows, start) > 0);
        }
        sb_corpus_free(&corpus);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_first_shortest_way_is_never_forbidden)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
