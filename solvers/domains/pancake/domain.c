// Pancakes as the library sees them: plain rules, generator and entry in the table of puzzles.
#include "domains/pancake/pancake.h"

#include "base/compiler.h"
#include "base/random.h"
#include "base/text.h"
#include "base/variants.h"
#include "kernel/guidance.h"
#include <pthread.h>
#include <strings.h>

enum { LONGEST_WALK = 10000 };

static size_t cell_count(int height) {
    return (size_t)height;
}

static bool play(const sb_instance *stack, uint8_t *board, sb_move flip) {
    if (flip < PANCAKE_LEAST_FLIP || flip > stack->size) {
        return false;
    }
    for (size_t upper = 0, lower = flip - 1U; upper < lower; upper++, lower--) {
        swap_cells(board, upper, lower);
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
    size_t count = 0;
    for (int flip = PANCAKE_LEAST_FLIP; flip <= stack->size; flip++) {
        moves[count++] = (sb_move)flip;
    }
    return count;
}

static int max_pieces(int height) {
    (void)height;
    return LONGEST_WALK;
}

// Undoes the flip before only where there is no other.
static void walk(sb_random *random, sb_instance *stack, int flips) {
    for (sb_move last = 0; flips > 0;) {
        sb_move flip =
            (sb_move)(PANCAKE_LEAST_FLIP + sb_random_below(random, stack->cell_count - 1));
        if (flip != last || stack->size == PANCAKE_MIN_HEIGHT) {
            play(stack, stack->cells, flip);
            last = flip;
            flips--;
        }
    }
}

static void generate(sb_random *random, sb_shape shape, uint8_t *cells) {
    sb_instance stack = {&sb_pancake, shape.size, 0, cell_count(shape.size), cells};
    for (size_t i = 0; i < stack.cell_count; i++) {
        cells[i] = (uint8_t)i;
    }
    if (shape.pieces >= 0) {
        walk(random, &stack, shape.pieces);
    } else {
        sb_shuffle(random, cells, stack.cell_count);
    }
}

static void mutate(sb_random *random, sb_instance *stack) {
    walk(random, stack, 1);
}

static int best_heuristic(const sb_instance *stack) {
    (void)stack;
    return 0;
}

static solver_stage auto_stage(const sb_instance *stack, int step) {
    bool tries_astar = step == 0 && sb_domain_has_costs(stack->domain);
    return tries_astar ? (solver_stage){"astar", INT64_MAX} : (solver_stage){"idastar", 0};
}

static const sb_parameter gaps_parameters[] = {
    [PANCAKE_IGNORE] =
        {.key = "ignore",
         .summary = "leave out the pairs that hold one of the target's top K pancakes (GAP-K)",
         .type = SB_INTEGER,
         .most = PANCAKE_MAX_HEIGHT},
    {0},
};

static const sb_heuristic_spec heuristics[] = {
    {.name = "gaps",
     .summary = "neighbours whose sizes differ by more than 1, with the plate (GAP)",
     .traits = SB_CONSISTENT | SB_TWO_WAY,
     .parameters = gaps_parameters},
};

static const char *deepening(const sb_domain *domain, int heuristic) {
    (void)domain, (void)heuristic;
    return DEEPENING_IN_A_TREE;
}

static void describe(const sb_instance *stack, sb_board *board) {
    board->has_goal = true;
    for (size_t place = 0; place < stack->cell_count; place++) {
        board->goal[place] = (uint8_t)place;
        board->piece_costs[place] = sb_domain_has_costs(stack->domain) ? (sb_cost)place + 1 : 1;
    }
}

static int heavy_cost(const sb_instance *stack, const uint8_t *board, sb_move flip) {
    (void)stack;
    return board[flip - 1] + 1;
}

static bool parse(const char *text, size_t length, sb_corpus *corpus, sb_error *error) {
    return sb_pancake_parse(&sb_pancake, text, length, corpus, error);
}

static void scramble(sb_random *random, sb_shape shape, sb_instance *stack) {
    generate(random, shape, stack->cells);
}

static const sb_domain *domain_of_size(const sb_domain *domain, int size, sb_error *error) {
    (void)size, (void)error;
    return domain;
}

static const sb_variants variants = {.vary = sb_pancake_vary,
                                     .parse = sb_pancake_parse,
                                     .generate = scramble,
                                     .domain_of_size = domain_of_size};

static const sb_guidance guidance = {
    .heuristics = heuristics,
    .heuristic_count = SB_COUNT_OF(heuristics),
    .best_heuristic = best_heuristic,
    .auto_stage = auto_stage,
    .rank = sb_pancake_rank,
    .deepening = deepening,
    .describe = describe,
};

// Blind search ends near 12 high, so the steps are small until there.
static const sb_shape ladder[] = {{7, -1},  {8, -1},  {9, -1},  {10, -1}, {11, -1}, {12, -1},
                                  {14, -1}, {16, -1}, {24, -1}, {32, -1}, {48, -1}, {64, -1}};

const sb_domain sb_pancake = {
    .name = "pancake",
    .summary = "pancakes: sort a stack by turning over its top",
    .size_unit = "pancakes",
    .min_size = PANCAKE_MIN_HEIGHT,
    .max_size = PANCAKE_MAX_HEIGHT,
    .parse = parse,
    .write_corpus = sb_pancake_write_corpus,
    .write_answer = sb_write_length,
    .parse_answer = sb_parse_length,
    .write_move = sb_pancake_write_move,
    .draw = sb_pancake_draw,
    .cell_count = cell_count,
    .play = play,
    .is_goal = is_goal,
    .candidate_moves = candidate_moves,
    .max_pieces = max_pieces,
    .generate = generate,
    .mutate = mutate,
    .ladder = ladder,
    .ladder_length = SB_COUNT_OF(ladder),
    .guidance = &guidance,
    .variants = &variants,
    .max_successors = PANCAKE_MAX_HEIGHT - 1,
};

static sb_domain heavy;

static void make_heavy(void) {
    heavy = sb_pancake;
    heavy.family = &sb_pancake;
    heavy.parse = NULL;
    heavy.generate = NULL;
    heavy.move_cost = heavy_cost;
    heavy.cost_name = "heavy";
}

const sb_domain *sb_pancake_vary(const sb_domain *domain, const char *key, const char *value,
                                 sb_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_heavy);
    bool is_heavy = strcasecmp(value, "heavy") == 0;
    if (strcasecmp(key, "cost") != 0) {
        sb_fail(error, 0, "pancake has no %.40s to choose", key);
    } else if (!is_heavy && strcasecmp(value, "unit") != 0) {
        sb_fail(error, 0, "the cost of pancakes is unit or heavy, not \"%.40s\"", value);
    } else if (!is_heavy && domain == &heavy) {
        sb_fail(error, 0, "\"cost unit\" contradicts the cost already chosen, heavy");
    } else {
        return is_heavy ? &heavy : domain;
    }
    return NULL;
}
