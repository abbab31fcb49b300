// The Tower of Hanoi with four pegs, as a template for a new puzzle. An instance is one line: each
// disc's peg, from 1 to 4, smallest disc first. The goal is every disc on peg 4.
#include "base/compiler.h"
#include "base/text.h"
#include "kernel/guidance.h"

enum { PEGS = 4, MOST_DISCS = 31 };

extern const sb_domain sb_hanoi;

// The reader deals with comments, commas and line ends, and knows the line for a message.
static bool parse_tower(text_reader *reader, sb_corpus *corpus, sb_error *error) {
    int pegs[MOST_DISCS];
    int discs = 0;
    do {
        int peg = 0;
        if (!sb_text_number(reader, "a peg", &peg, error)) {
            return false;
        }
        if (peg < 1 || peg > PEGS) {
            return sb_text_unexpected(reader, "a peg from 1 to 4", error);
        }
        if (discs == MOST_DISCS) {
            return sb_fail(error, reader->line, "the line has more than %d discs", MOST_DISCS);
        }
        pegs[discs++] = peg;
    } while (!sb_text_at_line_end(reader));

    sb_instance *tower = sb_corpus_append(corpus, &sb_hanoi, discs, reader->line, error);
    for (int disc = 0; tower != NULL && disc < discs; disc++) {
        tower->cells[disc] = (uint8_t)(pegs[disc] - 1);
    }
    return tower != NULL;
}

static bool parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader reader = sb_text_open_typed(text, length);
    sb_text_skip_titles(&reader);
    do {
        if (!parse_tower(&reader, corpus, error)) {
            return false;
        }
    } while (!sb_text_at_end(&reader));
    return true;
}

static void draw(FILE *out, const sb_instance *tower, const uint8_t *board) {
    for (int disc = 0; disc < tower->size; disc++) {
        fprintf(out, "%d%c", board[disc] + 1, disc + 1 < tower->size ? ' ' : '\n');
    }
}

static void write_corpus(FILE *out, const sb_instance *towers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        draw(out, &towers[i], towers[i].cells);
    }
}

// A move is the peg that it leaves * PEGS + the peg that it reaches.
static void write_move(FILE *out, const sb_instance *tower, sb_move move) {
    (void)tower;
    fprintf(out, "%d to %d", move / PEGS + 1, move % PEGS + 1);
}

// The number of discs if the peg is empty.
static int top_disc(const sb_instance *tower, const uint8_t *board, int peg) {
    int disc = 0;
    while (disc < tower->size && board[disc] != peg) {
        disc++;
    }
    return disc;
}

// The plain rules judge the solvers, so write them for clarity.
static bool play(const sb_instance *tower, uint8_t *board, sb_move move) {
    int disc = top_disc(tower, board, move / PEGS);
    if (disc >= top_disc(tower, board, move % PEGS)) {
        return false;
    }
    board[disc] = move % PEGS;
    return true;
}

static bool is_goal(const sb_instance *tower, const uint8_t *board) {
    int arrived = 0;
    while (arrived < tower->size && board[arrived] == PEGS - 1) {
        arrived++;
    }
    return arrived == tower->size;
}

// play() refuses those that are not legal.
static size_t candidate_moves(const sb_instance *tower, const uint8_t *board, sb_move *moves) {
    (void)tower;
    (void)board;
    size_t count = 0;
    for (int move = 0; move < PEGS * PEGS; move++) {
        moves[count++] = (sb_move)move;
    }
    return count;
}

static size_t cell_count(int discs) {
    return (size_t)discs;
}

static void generate(sb_random *random, sb_shape shape, uint8_t *cells) {
    for (int disc = 0; disc < shape.size; disc++) {
        cells[disc] = (uint8_t)sb_random_below(random, PEGS);
    }
}

// A small change, for `generate --climb` and `stress`.
static void mutate(sb_random *random, sb_instance *tower) {
    size_t disc = sb_random_below(random, tower->cell_count);
    tower->cells[disc] = (uint8_t)sb_random_below(random, PEGS);
}

// The kernel gets a heuristic's position in this list. `check-heuristic` tests what is claimed.
static const sb_heuristic_spec heuristics[] = {
    {.name = "strays", .summary = "discs on a wrong peg", .traits = SB_CONSISTENT | SB_TWO_WAY},
};

static int best_heuristic(const sb_instance *tower) {
    (void)tower;
    return 0;
}

// What `solve` runs by default.
static solver_stage auto_stage(const sb_instance *tower, int step) {
    (void)tower;
    (void)step;
    return (solver_stage){"bidirectional", 0};
}

static const sb_guidance guidance = {.heuristics = heuristics,
                                     .heuristic_count = SB_COUNT_OF(heuristics),
                                     .best_heuristic = best_heuristic,
                                     .auto_stage = auto_stage};

// The sizes that `stress` goes through.
static const sb_shape ladder[] = {{6, -1}, {8, -1}, {10, -1}, {12, -1}, {14, -1}, {16, -1}};

const sb_domain sb_hanoi = {
    .name = "hanoi",
    .summary = "the Tower of Hanoi with four pegs",
    .size_unit = "discs",
    .min_size = 1,
    .max_size = MOST_DISCS,
    .cell_count = cell_count,
    .play = play,
    .is_goal = is_goal,
    .candidate_moves = candidate_moves,
    .parse = parse,
    .draw = draw,
    .write_corpus = write_corpus,
    .write_move = write_move,
    .write_answer = sb_write_length,
    .parse_answer = sb_parse_length,
    .guidance = &guidance,
    .generate = generate,
    .mutate = mutate,
    .ladder = ladder,
    .ladder_length = SB_COUNT_OF(ladder),
};
