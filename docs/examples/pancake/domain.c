// Pancake sorting, as a template for a new puzzle: a move turns over the top of a stack.
// An instance is its height, then the pancakes from the top, numbered from 0.
#include "base/compiler.h"
#include "base/random.h"
#include "base/text.h"
#include "kernel/guidance.h"

enum { LOWEST = 2, HIGHEST = 15 };

extern const sb_domain sb_pancake;

// The reader deals with line ends and white space, and knows the line for a message.
static bool parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error) {
    text_reader reader = sb_text_open(text, length);
    do {
        int height = 0;
        if (!sb_text_number(&reader, "a height", &height, error)) {
            return false;
        }
        if (height < LOWEST || height > HIGHEST) {
            return sb_text_unexpected(&reader, "a height from 2 to 15", error);
        }
        sb_instance *stack = sb_corpus_append(corpus, &sb_pancake, height, reader.line, error);
        bool seen[HIGHEST] = {false};
        for (int i = 0, pancake = 0; i < height; i++) {
            if (stack == NULL || !sb_text_number(&reader, "a pancake", &pancake, error)) {
                return false;
            }
            if (pancake < 0 || pancake >= height || seen[pancake]) {
                return sb_text_unexpected(&reader, "each pancake once", error);
            }
            seen[pancake] = true;
            stack->cells[i] = (uint8_t)pancake;
        }
    } while (!sb_text_at_end(&reader));
    return true;
}

static void draw(FILE *out, const sb_instance *stack, const uint8_t *board) {
    for (int i = 0; i < stack->size; i++) {
        fprintf(out, " %d", board[i]);
    }
    fputc('\n', out);
}

static void write_corpus(FILE *out, const sb_instance *stacks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%d ", stacks[i].size);
        draw(out, &stacks[i], stacks[i].cells);
    }
}

static void write_move(FILE *out, const sb_instance *stack, sb_move move) {
    (void)stack;
    fprintf(out, "flip %d", move);
}

// The plain rules judge the solvers, so write them for clarity. A move is how many to flip.
static bool play(const sb_instance *stack, uint8_t *board, sb_move move) {
    if (move < 2 || move > stack->size) {
        return false;
    }
    for (size_t i = 0; i < move / 2U; i++) {
        swap_cells(board, i, move - 1U - i);
    }
    return true;
}

static bool is_goal(const sb_instance *stack, const uint8_t *board) {
    int sorted = 0;
    while (sorted < stack->size && board[sorted] == sorted) {
        sorted++;
    }
    return sorted == stack->size;
}

static size_t candidate_moves(const sb_instance *stack, const uint8_t *board, sb_move *moves) {
    (void)board;
    for (int flipped = 2; flipped <= stack->size; flipped++) {
        moves[flipped - 2] = (sb_move)flipped;
    }
    return (size_t)stack->size - 1;
}

static size_t cell_count(int height) {
    return (size_t)height;
}

static void generate(sb_random *random, sb_shape shape, uint8_t *cells) {
    for (int i = 0; i < shape.size; i++) {
        cells[i] = (uint8_t)i;
    }
    sb_shuffle(random, cells, (size_t)shape.size);
}

// A small change, for `generate --climb` and `stress`.
static void mutate(sb_random *random, sb_instance *stack) {
    swap_cells(stack->cells, 0, sb_random_below(random, stack->cell_count));
}

// The kernel gets a heuristic's position in this list.
static const sb_heuristic_spec heuristics[] = {
    {.name = "breaks", .summary = "neighbours that are not next in size"}};

static int best_heuristic(const sb_instance *stack) {
    (void)stack;
    return 0;
}

// What `solve` runs by default.
static solver_stage auto_stage(const sb_instance *stack, int step) {
    (void)stack;
    (void)step;
    return (solver_stage){"astar", 0};
}

static const sb_guidance guidance = {.heuristics = heuristics,
                                     .heuristic_count = SB_COUNT_OF(heuristics),
                                     .best_heuristic = best_heuristic,
                                     .auto_stage = auto_stage};

// The sizes that `stress` goes through.
static const sb_shape ladder[] = {{7, -1}, {9, -1}, {11, -1}, {13, -1}, {15, -1}};

const sb_domain sb_pancake = {
    .name = "pancake",
    .summary = "sort a stack by turning over its top",
    .size_unit = "pancakes",
    .min_size = LOWEST,
    .max_size = HIGHEST,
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
