// Rush Hour as a puzzle plugin with a text of its own. A board is 36 letters, with 'o' for an empty
// cell, and car A must reach the right edge. With ROWS it is written as six lines; with STEPS a
// move costs the cells that it covers.
#include <searchbench/own_puzzle.h>

#include <stdlib.h>
#include <string.h>

enum { SIDE = 6, CELLS = SIDE * SIDE, EXIT_CELL = 17, EMPTY = 'o' };

#ifdef ROWS
enum { LINE_CELLS = SIDE };
#else
enum { LINE_CELLS = CELLS };
#endif

// A move is a car << 24 | the cells that it covers << 16 | CELLS + the step from each to the next.
static int step_of(uint32_t move) {
    return (int)(move & 0xFFFF) - CELLS;
}

static int cells_covered(const sb_instance *instance, const uint8_t *board, uint32_t move) {
    (void)instance;
    (void)board;
    return (int)(move >> 16 & 0xFF);
}

// The cell one step on, or -1 at the edge.
static int beside(int cell, int step) {
    int next = cell + step;
    return next >= 0 && next < CELLS && (abs(step) == SIDE || next / SIDE == cell / SIDE) ? next
                                                                                          : -1;
}

static size_t list_moves(const sb_instance *instance, const uint8_t *board, uint32_t *moves) {
    (void)instance;
    static const int steps[] = {-SIDE, -1, 1, SIDE};
    size_t count = 0;
    for (int i = 0; i < 4 * CELLS; i++) {
        int cell = i / 4;
        int step = steps[i % 4];
        int behind = beside(cell, -step);
        if (board[cell] == EMPTY || behind < 0 || board[behind] != board[cell]) {
            continue;
        }
        uint32_t move = (uint32_t)board[cell] << 24 | (uint32_t)(CELLS + step);
        for (int at = beside(cell, step); at >= 0 && board[at] == EMPTY; at = beside(at, step)) {
            moves[count++] = move += 1 << 16;
        }
    }
    return count;
}

static void play(const sb_instance *instance, uint8_t *board, uint32_t move) {
    uint8_t car = (uint8_t)(move >> 24);
    uint8_t before[CELLS];
    memcpy(before, board, CELLS);
    for (int cell = 0; cell < CELLS; cell++) {
        board[cell] = before[cell] == car ? EMPTY : before[cell];
    }
    for (int cell = 0; cell < CELLS; cell++) {
        if (before[cell] == car) {
            board[cell + step_of(move) * cells_covered(instance, before, move)] = car;
        }
    }
}

static bool is_goal(const sb_instance *instance, const uint8_t *board) {
    (void)instance;
    return board[EXIT_CELL] == 'A';
}

static size_t read_board(const char *text, uint8_t *board, sb_error *error) {
    size_t count = 0;
    for (; *text != '\0' && count <= CELLS; text++) {
        if (*text == EMPTY || (*text >= 'A' && *text <= 'Z')) {
            board[count++] = (uint8_t)*text;
        } else if (*text != '\n') {
            snprintf(error->cause, sizeof error->cause, "'%c' is no car", *text);
            return 0;
        }
    }
    return count;
}

static void write_board(FILE *out, const sb_instance *instance, const uint8_t *board) {
    (void)instance;
    for (int first = 0; first < CELLS; first += LINE_CELLS) {
        fprintf(out, "%s%.*s", first > 0 ? "\n" : "", LINE_CELLS, (const char *)board + first);
    }
}

const sb_puzzle searchbench_puzzle = {
    SB_PUZZLE,
    .name = "rush",
    .moves = list_moves,
    .play = play,
    .is_goal = is_goal,
    .min_size = CELLS,
    .max_size = CELLS,
    .read = read_board,
    .write = write_board,
#ifdef ROWS
    .paragraphs = true,
    .comment = ";",
#endif
#ifdef STEPS
    .cost = cells_covered,
#endif
};
