// The Tower of Hanoi with four pegs, by its plain rules. A board is each disc's peg, from 1 to 4,
// smallest disc first. The goal is every disc on peg 4.
#include <searchbench/own_puzzle.h>

enum { PEGS = 4 };

// The number of discs if the peg is empty.
static size_t top_disc(const sb_instance *tower, const uint8_t *board, uint32_t peg) {
    size_t disc = 0;
    while (disc < tower->cell_count && board[disc] != peg) {
        disc++;
    }
    return disc;
}

// A move is any 32 bits: here the disc * 256 + the peg that it goes to.
static size_t list_moves(const sb_instance *tower, const uint8_t *board, uint32_t *moves) {
    size_t tops[PEGS + 1];
    for (uint32_t peg = 1; peg <= PEGS; peg++) {
        tops[peg] = top_disc(tower, board, peg);
    }
    size_t count = 0;
    for (uint32_t from = 1; from <= PEGS; from++) {
        for (uint32_t to = 1; to <= PEGS; to++) {
            if (tops[from] < tops[to]) {
                moves[count++] = (uint32_t)tops[from] * 256 + to;
            }
        }
    }
    return count;
}

static void play(const sb_instance *tower, uint8_t *board, uint32_t move) {
    (void)tower;
    board[move / 256] = (uint8_t)(move % 256);
}

// Every disc on a wrong peg must move, and a move takes one disc.
static int count_strays(const sb_instance *tower, const uint8_t *board) {
    int strays = 0;
    for (size_t disc = 0; disc < tower->cell_count; disc++) {
        strays += board[disc] != PEGS;
    }
    return strays;
}

static bool is_goal(const sb_instance *tower, const uint8_t *board) {
    return count_strays(tower, board) == 0;
}

static const char *find_fault(const sb_instance *tower) {
    for (size_t disc = 0; disc < tower->cell_count; disc++) {
        if (tower->cells[disc] < 1 || tower->cells[disc] > PEGS) {
            return "a peg is from 1 to 4";
        }
    }
    return NULL;
}

static void generate(sb_random *random, sb_instance *tower) {
    for (size_t disc = 0; disc < tower->cell_count; disc++) {
        tower->cells[disc] = (uint8_t)(1 + sb_random_below(random, PEGS));
    }
}

static void write_move(FILE *out, const sb_instance *tower, const uint8_t *board, uint32_t move) {
    (void)tower;
    fprintf(out, "%d>%u", board[move / 256], move % 256);
}

const sb_puzzle searchbench_puzzle = {
    SB_PUZZLE,
    .name = "hanoi",
    .moves = list_moves,
    .play = play,
    .is_goal = is_goal,

    // The rest is optional.
    .summary = "the Tower of Hanoi with four pegs",
    .edition = "1",
    .max_moves = 6, // One for each pair of pegs.
    .estimate = count_strays,
    .heuristic = "strays",
    .consistent = true,
    .max_size = 31,
    .size_unit = "discs",
    .generate = generate,
    .fault = find_fault,
    .write_move = write_move,
};
